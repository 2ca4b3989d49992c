"""Arrays of NumPy on the host, and through DLPack those of any library on the GPU."""

from __future__ import annotations

import ctypes
import sys
from typing import Any

import numpy as np

from ._library import DTYPES, Json, call, call_settings, hold, library

_CUDA, _CUDA_MANAGED = 2, 13  # among DLPack's devices
_VTK_TYPES = {dtype: number for number, dtype in reversed(DTYPES.items())}


class _Tensor(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_size_t),
        ("device", ctypes.c_int32 * 2),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    )


_tensor_in = ctypes.PYFUNCTYPE(ctypes.POINTER(_Tensor), ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
_new_capsule = ctypes.PYFUNCTYPE(ctypes.py_object, *[ctypes.c_void_p] * 3)(
    ("PyCapsule_New", ctypes.pythonapi)
)
_CAPSULE_NAME = b"dltensor"


def library_of(array: Any) -> Any:
    """NumPy, unless the array is on a GPU."""
    if isinstance(array, np.ndarray) or not hasattr(array, "__dlpack_device__"):
        return np
    if array.__dlpack_device__()[0] not in (_CUDA, _CUDA_MANAGED):
        return np
    for kind in type(array).__mro__:
        if (name := kind.__module__.split(".")[0]) in ("torch", "cupy"):
            return sys.modules[name]
    raise TypeError("On the GPU, arrays must be PyTorch's or CuPy's. Use their from_dlpack.")


def as_array(values: Any) -> Any:
    values = values.detach() if hasattr(values, "detach") else values  # PyTorch's gradients stay
    if library_of(values) is not np:
        return values
    if np.ma.is_masked(values):
        return values.astype(np.result_type(values.dtype, "f4")).filled(np.nan)
    return np.asarray(values)


def moved_to(arrays: Any, array: Any) -> Any:
    """The array, as one of that library's."""
    if library_of(array) is arrays:
        return array
    if arrays is np:
        return array.cpu().numpy() if hasattr(array, "cpu") else array.get()
    if library_of(array) is not np:
        return arrays.from_dlpack(array)
    if arrays.__name__ == "torch":
        return arrays.tensor(np.ascontiguousarray(array), device=f"cuda:{_gpu_index()}")
    with arrays.cuda.Device(_gpu_index()):
        return arrays.asarray(array)


def _gpu_index() -> int:
    return call_settings("GetGpuIndex")


def _tensor_of(array: Any) -> tuple[Any, _Tensor]:
    """The capsule keeps the tensor alive."""
    capsule = array.__dlpack__()
    return capsule, _tensor_in(capsule, _CAPSULE_NAME).contents


def flattened(array: Any) -> Any:
    """One row that the library can read. It is a view where the layout and the type allow."""
    row = array.reshape(-1)
    arrays = library_of(array)
    if arrays is np:
        if row.dtype.kind not in "biuf":
            raise TypeError(f"The arrays must hold real numbers, not {row.dtype}.")
        row = row.view("B") if row.dtype == bool else row
        native = row.dtype.newbyteorder("=")
        widened = "f" if native.itemsize < 4 else "d"
        return np.require(row, native if native in _VTK_TYPES else np.dtype(widened), ["C", "A"])
    _capsule, tensor = _tensor_of(row)
    if tensor.bits == 16 and tensor.code > 1:
        return arrays.asarray(row, dtype=arrays.float32)
    is_packed = not tensor.strides or tensor.strides[0] == 1
    # The checksum reads whole words.
    is_aligned = (tensor.data + tensor.byte_offset) % 8 == 0
    return row if is_packed and is_aligned else arrays.concatenate([row])


def describe_row(row: Any, components: int, original: int | None = None) -> Json:
    """Of an array from `flattened`. The original is a token that lasts as long as its owner."""
    if isinstance(row, np.ndarray):
        address, dtype = row.__array_interface__["data"][0], row.dtype
    else:
        _capsule, tensor = _tensor_of(row)
        if tensor.device[1] != _gpu_index():
            raise ValueError(
                f"The arrays are on GPU {tensor.device[1]}, and CudaFlow uses GPU {_gpu_index()}. "
                f"Call cudaflow.configure(gpu_index={tensor.device[1]})."
            )
        if tensor.code not in (0, 1, 2, 6):
            raise TypeError(f"The arrays must hold real numbers, not {row.dtype}.")
        address = tensor.data + tensor.byte_offset
        dtype = np.dtype(f"{'iuf...u'[tensor.code]}{tensor.bits // 8}")
        call("synchronize")
    return {
        "address": address,
        "gpu": not isinstance(row, np.ndarray),
        "type": _VTK_TYPES[dtype],
        "components": components,
        "tuples": len(row) // components,
        "token": hold(row),
        "original": original and (original, address),
    }


class _Lent:
    """An output's memory, as NumPy and DLPack's consumers take it."""

    def __init__(self, description: Json) -> None:
        self.description = description
        self.__array_interface__ = {
            "version": 3,
            "data": (description["address"], False),
            "shape": (description["tuples"] * description["components"],),
            "typestr": DTYPES[description["type"]].str,
        }
        self.free: Any = None

    def __dlpack__(self, **_options: Any) -> Any:
        call("synchronize")
        return _new_capsule(call("dlpack", array=self.description["array"]), _CAPSULE_NAME, None)

    def __dlpack_device__(self) -> tuple[int, int]:
        return _CUDA, _gpu_index()

    def __del__(self) -> None:
        if self.free:
            self.free(self.description["address"])


def view_of(description: Json) -> Any:
    """A NumPy row over an output on the host. It does not keep that alive."""
    return np.asarray(_Lent(description))


def take_row(description: Json, arrays: Any, original: int) -> Any:
    """One of an output's arrays, in that library. The caller must forget the original's token."""
    if description["tuples"] == 0:
        return moved_to(arrays, np.empty(0, DTYPES[description["type"]]))
    lent = _Lent(description)
    if description["gpu"]:
        return arrays.from_dlpack(lent)
    library().cudaflow_lend(description["array"], original, description["address"])
    lent.free = library().cudaflow_free
    return moved_to(arrays, np.asarray(lent))
