"""Arrays of the application's VTK, as the library reads them and as it gives them."""

from __future__ import annotations

import ctypes
import functools
import weakref
from collections.abc import Callable, MutableMapping
from typing import Any, ClassVar

import numpy as np
from vtkmodules import vtkCommonCore as core

from ._arrays import view_of
from ._library import DTYPES, Json, held, hold, library, new_token

_USER_DEFINED = 3  # among VTK's ways to free an array
_NEVER_FIRED = core.vtkCommand.UserEvent + 23767
# By VTK's number, the name of each type in its array's class, and its letter in a C++ symbol.
_TYPES = {
    2: ("Char", "c"),
    3: ("UnsignedChar", "h"),
    4: ("Short", "s"),
    5: ("UnsignedShort", "t"),
    6: ("Int", "i"),
    7: ("UnsignedInt", "j"),
    8: ("Long", "l"),
    9: ("UnsignedLong", "m"),
    10: ("Float", "f"),
    11: ("Double", "d"),
    12: ("IdType", "x"),
    15: ("SignedChar", "a"),
    16: ("LongLong", "x"),
    17: ("UnsignedLongLong", "y"),
}


class Original:
    """What is kept for one of the application's objects, until that is deleted."""

    _known: ClassVar[MutableMapping[str, Original]] = weakref.WeakValueDictionary()

    def __init__(self, owner: Any) -> None:
        self.token, self._forget = new_token(), library().cudaflow_forget
        self._made: tuple[Any, Any] = None, None
        # The object holds its observers until it goes. One that ran then, on DeleteEvent, would
        # swallow an exception that is under way, and end the process on Ctrl-C.
        owner.AddObserver(_NEVER_FIRED, self)

    def __call__(self, *_event: Any) -> None:
        pass

    def __del__(self) -> None:
        self._forget(self.token)

    @classmethod
    def of(cls, owner: Any) -> Original:
        original = cls._known.get(owner.__this__)
        if original is None:
            original = cls._known[owner.__this__] = cls(owner)
        return original

    def made(self, version: Any, make: Callable[[], Any]) -> Any:
        """Something that is made from the object, once for each version of it."""
        if self._made[0] != version:
            self._made = version, make()
        return self._made[1]


def text_of(name: str | bytes | None) -> str | None:
    return name.decode(errors="replace") if isinstance(name, bytes) else name


def _new_array(vtk_type: int) -> Any:
    return getattr(core, f"vtk{_TYPES[vtk_type][0]}Array")()


def packed(array: Any, may_be_written: bool = False) -> Any:
    """The array, or a copy of one of bits, of separate components or of computed values."""
    is_bits = array.IsA("vtkBitArray")
    if not is_bits and array.GetArrayType() == _packed_type():
        return array
    vtk_type = core.VTK_UNSIGNED_CHAR if is_bits else array.GetDataType()
    version = array.GetMTime(), array.GetNumberOfValues()
    copy = Original.of(array).made(version, lambda: _new_array(vtk_type))
    if may_be_written or copy.GetNumberOfValues() == 0:
        copy.DeepCopy(array)
    return copy


def values_of(array: Any) -> Any:
    """A NumPy view of a packed array."""
    return np.frombuffer(array if array.GetNumberOfValues() else b"", DTYPES[array.GetDataType()])


@functools.cache
def _packed_type() -> int:
    return core.vtkFloatArray().GetArrayType()


def _version_of(array: Any, address: int) -> int:
    return hash((array.GetMTime(), array.GetNumberOfValues(), address))


def describe_array(array: Any, may_be_written: bool = True) -> Json | None:
    """With `may_be_written`, values that have changed with no word of it are seen too."""
    if array is None:
        return None
    components = array.GetNumberOfComponents()
    numbers = packed(array, may_be_written) if array.IsA("vtkDataArray") else None
    description = {
        "name": text_of(array.GetName()),
        "components": components,
        "token": hold((array, numbers)),
    }
    if numbers is not None:
        address = values_of(numbers).__array_interface__["data"][0]
        description |= {
            "address": address,
            "type": numbers.GetDataType(),
            "tuples": array.GetNumberOfTuples(),
            "original": (Original.of(array).token, _version_of(array, address)),
        }
    elif array.IsA("vtkStringArray") and array.GetNumberOfValues() == 1:
        description["text"] = text_of(array.GetValue(0))
    if array.HasAComponentName():
        names = {c: text_of(array.GetComponentName(c)) for c in range(components)}
        description["component_names"] = {c: name for c, name in names.items() if name is not None}
    return description


@functools.cache
def _free_function_setter(vtk_type: int) -> Any:
    """SetArrayFreeFunction, which VTK does not wrap. Memory that hung on the array's Python object
    instead would go while a shallow copy of the array still used it."""
    symbol = f"_ZN23vtkAOSDataArrayTemplateI{_TYPES[vtk_type][1]}E20SetArrayFreeFunctionEPFvPvE"
    prototype = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)
    return prototype((symbol, ctypes.CDLL(core.__file__)))


def plant_ranges(array: Any, ranges: list[list[float]] | None) -> None:
    """Where VTK keeps them, so that it need not scan the array."""
    if not ranges:
        return
    information = array.GetInformation()
    *components, magnitude = ranges
    for key in array.PER_COMPONENT(), array.PER_FINITE_COMPONENT():
        listed = core.vtkInformationVector()
        listed.SetNumberOfInformationObjects(len(components))
        for c, ends in enumerate(components):
            listed.GetInformationObject(c).Set(array.COMPONENT_RANGE(), ends, 2)
        information.Set(key, listed)
    for key in array.L2_NORM_RANGE(), array.L2_NORM_FINITE_RANGE():
        information.Set(key, magnitude, 2)


def take_array(description: Json) -> Any:
    """One of an output's arrays, over the library's memory."""
    if "token" in description:  # it was an input
        return held(description["token"])[0]
    if "text" in description:
        array = core.vtkStringArray()
        array.InsertNextValue(description["text"])
        array.SetName(description["name"])
        return array
    array = _new_array(description["type"])
    array.SetName(description["name"])
    array.SetNumberOfComponents(description["components"])
    for component, name in description.get("component_names", {}).items():
        array.SetComponentName(int(component), name)
    if description["tuples"] > 0:
        values = view_of(description)
        set_free_function = _free_function_setter(description["type"])
        array.SetVoidArray(values, len(values), 0, _USER_DEFINED)
        address = int(array.__this__.split("_")[1], 16)
        set_free_function(address, ctypes.cast(library().cudaflow_free, ctypes.c_void_p))
        version = _version_of(array, description["address"])
        library().cudaflow_lend(description["array"], Original.of(array).token, version)
        plant_ranges(array, description["ranges"])
    return array
