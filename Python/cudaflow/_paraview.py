"""What the compiled plugin does in ParaView's client, and a Python plugin has no hook for.

Defaults that come from the input are right however a script orders its calls, as with
vtkSMCudaFlowInitializationHelper, and the panel's Last Run follows each update.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

# A reader upstream shows its file's name only if its module was loaded before the reader was made.
import vtkmodules.vtkIONetCDF  # noqa: F401


def _update_input(proxy: Any) -> bool:
    """Returns False if there is none."""
    port = proxy.GetProperty("Input") or proxy.GetProperty("SourceDataArrays")
    source = port.GetProxy(0) if port.GetNumberOfProxies() else None
    if source is not None:
        source.UpdatePipeline()
    return source is not None


def _settable(proxy: Any) -> Iterator[Any]:
    """The properties that take a default from the input, with those of the seed types."""
    place = proxy.NewPropertyIterator()
    place.UnRegister(None)
    place.Begin()
    while not place.IsAtEnd():
        one, hints = place.GetProperty(), place.GetProperty().GetHints()
        if choices := one.FindDomain("vtkSMProxyListDomain"):
            for number in range(choices.GetNumberOfProxies()):
                yield from _settable(choices.GetProxy(number))
        elif one.IsA("vtkSMVectorProperty") and not one.GetInformationOnly():
            yield from [] if hints and hints.FindNestedElementByName("NoDefault") else [one]
        place.Next()


def _find_association_of_vectors(proxy: Any) -> None:
    """A script may give Vectors as a name alone. VectorInput.xml explains the "00"."""
    vectors = proxy.GetProperty("SelectInputVectors")
    if vectors is not None and vectors.GetElement(3) == "00":
        arrays = vectors.FindDomain("vtkSMArrayListDomain")
        names = [arrays.GetString(number) for number in range(arrays.GetNumberOfStrings())]
        if vectors.GetElement(4) in names:
            association = arrays.GetFieldAssociation(names.index(vectors.GetElement(4)))
            vectors.SetElement(3, str(association))


def _prepare(proxy: Any) -> None:
    def set_defaults_once_there_is_input(caller: Any, _event: str) -> None:
        if not _update_input(caller):
            return
        caller.RemoveObserver(observer)
        caller.UpdatePipelineInformation()
        for one in _settable(caller):
            if one.IsValueDefault():
                one.ResetToDomainDefaults()
                one.GetParent().UpdateVTKObjects()
        _find_association_of_vectors(caller)
        caller.UpdateVTKObjects()

    proxy.UpdateVTKObjects()
    if _update_input(proxy):
        _find_association_of_vectors(proxy)
        return
    for one in _settable(proxy):
        one.Modified()  # so that ParaView leaves it alone for now
    observer = proxy.AddObserver("UpdateEvent", set_defaults_once_there_is_input)


def _is_ours(proxy: Any) -> bool:
    return (proxy.GetVTKClassName() or "").startswith("cudaflow.")


def _refresh_last_run(proxy: Any, _event: str) -> None:
    proxy.UpdatePropertyInformation(proxy.GetProperty("LastRun"))


def watch_new_proxies() -> None:
    from paraview import servermanager

    watched = set()

    def on_register(manager: Any, _event: str) -> None:
        if manager.GetActiveSessionProxyManager() is None:
            return
        place = servermanager.vtkSMProxyIterator()
        place.SetSessionProxyManager(manager.GetActiveSessionProxyManager())
        place.SetModeToOneGroup()
        place.Begin("sources")
        while not place.IsAtEnd():
            proxy = place.GetProxy()
            if _is_ours(proxy) and (key := (proxy.__this__, proxy.GetGlobalID())) not in watched:
                watched.add(key)
                proxy.AddObserver("UpdateDataEvent", _refresh_last_run)
            place.Next()

    def initialize(controller: Any, proxy: Any) -> Any:
        proxy = getattr(proxy, "SMProxy", proxy)
        if _is_ours(proxy) and proxy.GetXMLGroup() == "filters":
            _prepare(proxy)
        return controller.SMController.PostInitializeProxy(proxy)

    servermanager.ParaViewPipelineController.PostInitializeProxy = initialize
    servermanager.vtkSMProxyManager.GetProxyManager().AddObserver("RegisterEvent", on_register)
