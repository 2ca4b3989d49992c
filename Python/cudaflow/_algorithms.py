"""The filters as algorithms of the application's VTK, with the compiled classes' methods."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from vtkmodules import vtkCommonDataModel as model
from vtkmodules.util.vtkAlgorithm import VTKPythonAlgorithmBase
from vtkmodules.vtkCommonCore import vtkOutputWindow
from vtkmodules.vtkCommonExecutionModel import vtkAlgorithm
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline

from ._filter import Filter
from ._functions import DECLARATIONS, Declaration
from ._library import Json, call_settings
from ._properties import plain
from ._vtk_data import fill
from ._vtk_input import KEYS, VtkInput, request_whole_grid, requested_time
from ._vtk_objects import text_of

_NO_MPI = (
    "This is CudaFlow's Python plugin, which needs all of the data in one process. Under MPI, load "
    "the compiled plugin, CudaFlow.so, which Utilities/install builds from CudaFlow's source."
)


def _has_ranks() -> bool:
    from vtkmodules.vtkParallelCore import vtkMultiProcessController

    controller = vtkMultiProcessController.GetGlobalController()
    return controller is not None and controller.GetNumberOfProcesses() > 1


class vtkCudaAlgorithm(VTKPythonAlgorithmBase):
    """Takes a compiled filter through the passes of the application's pipeline."""

    _declared: Declaration

    def __init__(self) -> None:
        self._filter = Filter(self._declared.name)
        self._refusal = ""
        self._choices: dict[int, Any] = {}
        output = self._declared.output or "vtkDataObject"
        super().__init__(self._declared.ports, "vtkDataObject", 1, output)

    def FillInputPortInformation(self, port: int, information: Any) -> int:
        # The library has its own message for a first input that is missing.
        is_required = 0 < port < self._declared.required_ports
        information.Set(self.INPUT_IS_OPTIONAL(), int(not is_required))
        return super().FillInputPortInformation(port, information)

    def SetInputArrayToProcess(self, *arguments: Any) -> None:
        parser = vtkAlgorithm()  # which knows every form of the arguments
        parser.SetInputArrayToProcess(*("" if value is None else value for value in arguments))
        index = arguments[0] if isinstance(arguments[0], int) else 0
        choice, keys = parser.GetInputArrayInformation(index), model.vtkDataObject
        has_role = choice.Has(keys.FIELD_ATTRIBUTE_TYPE())
        array = (
            choice.Get(keys.FIELD_ATTRIBUTE_TYPE())
            if has_role
            else text_of(choice.Get(keys.FIELD_NAME())) or ""
        )
        chosen = index, choice.Get(keys.FIELD_ASSOCIATION()), array
        if self._choices.get(index) != chosen:
            self._choices[index] = chosen
            self._filter.choose_array(*chosen)
            self.Modified()

    def SetInputData(self, *arguments: Any) -> None:
        self.SetInputDataObject(*arguments)

    def GetOutput(self) -> Any:
        return self.GetOutputDataObject(0)

    def GetLastRun(self) -> str:
        return self._refusal or self._filter.invoke("GetLastRun")["value"]

    def _inputs(self, are_updated: bool) -> list[VtkInput | None]:
        return [
            VtkInput(
                self.GetInputConnection(port, 0),
                port == self._declared.like and not self._declared.output,
                are_updated,
            )
            if self.GetNumberOfInputConnections(port)
            else None
            for port in range(self._declared.ports)
        ]

    def _progress(self, fraction: float) -> bool:
        self.UpdateProgress(fraction)
        return not self.CheckAbort()

    def _say(self, level: str, text: str) -> None:
        text = f"{level.upper()}: {type(self).__name__}: {text}\n\n"
        if self.HasObserver(f"{level}Event"):
            self.InvokeEvent(f"{level}Event", text)
        elif self.GetGlobalWarningDisplay():
            getattr(vtkOutputWindow.GetInstance(), f"Display{level}Text")(text)

    def _pass_on(self, outcome: Json) -> int:
        for text in outcome["warnings"]:
            self._say("Warning", text)
        if "error" in outcome:
            self._say("Error", outcome["error"])
        port = self.GetOutputInformation(0)
        for name, key in KEYS.items():
            values = outcome["information"].get(name)
            port.Set(key, values, len(values)) if values else port.Remove(key)
        return int(outcome["succeeded"])

    def RequestDataObject(self, request: Any, inputs: Any, outputs: Any) -> int:
        if self._declared.required_ports and not self.GetNumberOfInputConnections(0):
            return self.RequestInformation(request, inputs, outputs)
        if not self._declared.output:
            data, output = (
                self.GetInputData(inputs, self._declared.like, 0),
                self.GetOutputData(outputs, 0),
            )
            if data is None:
                return 0
            if output is None or output.GetDataObjectType() != data.GetDataObjectType():
                outputs.GetInformationObject(0).Set(data.DATA_OBJECT(), data.NewInstance())
        return 1

    def RequestInformation(self, _request: Any, _inputs: Any, _outputs: Any) -> int:
        return self._pass_on(self._filter.inform(self._inputs(False), self._progress))

    def RequestUpdateExtent(self, _request: Any, _inputs: Any, _outputs: Any) -> int:
        for one in filter(None, self._inputs(False)):
            request_whole_grid(one.port)
        return 1

    def RequestData(self, _request: Any, _inputs: Any, outputs: Any) -> int:
        port, output = outputs.GetInformationObject(0), self.GetOutputData(outputs, 0)
        piece, pieces = (
            port.Get(Pipeline.UPDATE_PIECE_NUMBER()),
            max(1, port.Get(Pipeline.UPDATE_NUMBER_OF_PIECES())),
        )
        self._refusal = f"Error\t{_NO_MPI}\n" if pieces > 1 and _has_ranks() else ""
        if self._refusal:
            output.Initialize()
            if piece == 0:
                self._say("Error", _NO_MPI)
            return 1  # so that all ranks go on alike
        inputs = self._inputs(True)
        request = {
            "time": requested_time(port),
            "extent": port.Get(Pipeline.UPDATE_EXTENT())
            if port.Has(Pipeline.WHOLE_EXTENT())
            else None,
            "piece": piece,
            "pieces": pieces,
            "ghosts": port.Get(Pipeline.UPDATE_NUMBER_OF_GHOST_LEVELS()),
        }
        with self._filter.update(inputs, self._progress, **request) as outcome:
            for one in filter(None, inputs):
                one.restore()
            if "output" in outcome:
                like = (
                    None
                    if self._declared.output
                    else self.GetInputDataObject(self._declared.like, 0)
                )
                fill(output, outcome["output"], like)
            else:
                output.Initialize()
                self.SetAbortOutput(outcome["aborted"])
            # After a failure VTK's consumers would ask for the refused extent for ever, and Python
            # cannot reach them to clear it.
            return self._pass_on(outcome) or port.Has(Pipeline.WHOLE_EXTENT())


class _Seeded:
    def SetSourceConnection(self: Any, source: Any) -> None:
        self.SetInputConnection(1, source)

    def SetSourceData(self: Any, source: Any) -> None:
        self.SetInputDataObject(1, source)

    def SetSeedSource(self: Any, seeds: Any) -> None:
        port = None if seeds is None else seeds.GetOutputPort()
        self.SetInputConnection(self.GetNumberOfInputPorts() - 1, port)


def _flat(arguments: tuple[Any, ...]) -> list[Any]:
    values = plain(arguments)
    return values[0] if len(values) == 1 and isinstance(values[0], list) else values


def _method(name: str) -> Callable[..., Any]:
    def method(self: Any, *arguments: Any) -> Any:
        reply = self._filter.invoke(name, *_flat(arguments))
        if reply["modified"]:
            self.Modified()
        return tuple(reply["value"]) if isinstance(reply["value"], list) else reply["value"]

    method.__name__ = name
    return method


def _class_for(declared: Declaration) -> type:
    members: Json = {"__module__": "cudaflow"}
    if declared.name == "vtkCudaFlowSettings":  # ParaView makes only algorithms from Python classes
        members |= {name: staticmethod(partial(call_settings, name)) for name in declared.methods}
        members["__init__"] = lambda self: VTKPythonAlgorithmBase.__init__(self, 0, nOutputPorts=0)
        return type(declared.name, (VTKPythonAlgorithmBase,), members)
    members |= {name: _method(name) for name in declared.methods if name != "GetLastRun"}
    members |= {
        name: method
        for name, method in vars(_Seeded).items()
        if declared.ports > 1 and name.startswith("Set")
    }
    return type(
        declared.name, (vtkCudaAlgorithm,), members | declared.constants | {"_declared": declared}
    )


CLASSES = {name: _class_for(declared) for name, declared in DECLARATIONS.items()}
