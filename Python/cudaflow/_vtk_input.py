"""An output port of the application's VTK, as the input of a filter."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from typing import Any

from vtkmodules import vtkCommonDataModel as model
from vtkmodules.util.vtkConstants import VTK_IMAGE_DATA, VTK_RECTILINEAR_GRID
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline
from vtkmodules.vtkCommonExecutionModel import vtkTrivialProducer

from ._library import Json
from ._vtk_data import describe, fill, kind_of

# Those that cross the border, as in Python/Native/HostSource.cxx.
KEYS = {
    key.GetName(): key
    for key in (
        Pipeline.WHOLE_EXTENT(),
        Pipeline.TIME_STEPS(),
        Pipeline.TIME_RANGE(),
        model.vtkDataObject.ORIGIN(),
        model.vtkDataObject.SPACING(),
        model.vtkDataObject.DIRECTION(),
    )
}


def requested_time(port: Any) -> float | None:
    return port.Get(Pipeline.UPDATE_TIME_STEP()) if port.Has(Pipeline.UPDATE_TIME_STEP()) else None


def request_whole_grid(port: Any) -> None:
    port.Remove(Pipeline.UPDATE_EXTENT())
    if port.Has(Pipeline.WHOLE_EXTENT()):
        port.Set(Pipeline.UPDATE_EXTENT(), port.Get(Pipeline.WHOLE_EXTENT()), 6)


def _announced(port: Any) -> Json:
    return {name: port.Get(key) for name, key in KEYS.items() if port.Has(key) and port.Length(key)}


def _connections_of(algorithm: Any) -> Iterator[Any]:
    for port in range(algorithm.GetNumberOfInputPorts()):
        for number in range(algorithm.GetNumberOfInputConnections(port)):
            yield algorithm.GetInputConnection(port, number)


def _netcdf_readers(algorithm: Any) -> list[Any]:
    readers, queue = [], [algorithm]
    for one in queue:
        if one.IsA("vtkNetCDFReader") and one.GetFileName():
            readers.append(one)
        more = [connection.GetProducer() for connection in _connections_of(one)]
        if one.IsA("vtkMetaReader"):
            more.append(one.GetReader())
        queue += [other for other in more if other is not None and other not in queue]
    return readers


def _reads_onto_globe(reader: Any) -> bool:
    is_spherical = reader.IsA("vtkNetCDFCFReader") and reader.GetSphericalCoordinates()
    grids = VTK_IMAGE_DATA, VTK_RECTILINEAR_GRID
    return bool(is_spherical) and reader.GetOutputType() not in grids


def _time_scale(algorithm: Any) -> float:
    own = algorithm.GetScale() if algorithm.IsA("vtkTemporalShiftScale") else 1.0
    first = next(_connections_of(algorithm), None)
    return own if first is None else own * _time_scale(first.GetProducer())


def _hidden_steps(algorithm: Any, information: Json) -> Json:
    """Filters such as Temporal Interpolator give only a range, and have their steps upstream."""
    connection = next(_connections_of(algorithm), None)
    if "TIME_STEPS" in information or "TIME_RANGE" not in information or connection is None:
        return {}
    producer = connection.GetProducer()
    announced = _announced(producer.GetOutputInformation(connection.GetIndex()))
    times = {name: values for name, values in announced.items() if name.startswith("TIME")}
    return {
        "upstream": {
            "kind": "vtkDataObject",
            "information": times,
            **_hidden_steps(producer, times),
        }
    }


class VtkInput:
    def __init__(self, connection: Any, keeps_structure: bool, is_updated: bool) -> None:
        self.producer, self.index = connection.GetProducer(), connection.GetIndex()
        self.port = self.producer.GetOutputInformation(self.index)
        self.keeps_structure, self.is_updated = keeps_structure, is_updated
        self.first_time = requested_time(self.port)
        self.wrap: Any = None

    @classmethod
    def of(cls, data: Any, keeps_structure: bool) -> VtkInput:
        """Of a data set or an algorithm."""
        producer = data
        if not data.IsA("vtkAlgorithm"):
            producer = vtkTrivialProducer()
            producer.SetOutput(data)
        producer.UpdateInformation()
        result = cls(producer.GetOutputPort(), keeps_structure, producer is not data)
        if any(kind.__module__.startswith("pyvista") for kind in type(data).__mro__):
            result.wrap = sys.modules["pyvista"].wrap
        return result

    @property
    def data(self) -> Any:
        return self.port.Get(model.vtkDataObject.DATA_OBJECT())

    def about(self) -> Json:
        information = _announced(self.port)
        kind = "vtkDataObject" if self.data is None else kind_of(self.data, self.keeps_structure)
        about = {
            "kind": kind,
            "information": information,
            "time_scale": _time_scale(self.producer),
            **_hidden_steps(self.producer, information),
        }
        if readers := _netcdf_readers(self.producer):
            from vtkmodules import vtkIONetCDF

            about |= {
                "netcdf_files": [os.fsdecode(one.GetFileName()) for one in readers],
                "netcdf_library": vtkIONetCDF.__file__,
                "on_globe": any(map(_reads_onto_globe, readers)),
            }
        return about

    def describe(self, time: float | None) -> Json:
        if not self.is_updated or time not in (None, requested_time(self.port)):
            if not self.is_updated:
                request_whole_grid(self.port)
            if time is not None:
                self.port.Set(Pipeline.UPDATE_TIME_STEP(), time)
            self.is_updated = True
            succeeded = self.producer.GetExecutive().Update(self.index)
            if self.port.Get(self.producer.ABORTED()):
                return {"aborted": True}
            if not succeeded:
                return {"failed": True}
        return describe(self.data, self.keeps_structure)

    def restore(self) -> None:
        """The library has gone back to any time that was asked for, but cannot ask for none."""
        if self.first_time is None:
            self.port.Remove(Pipeline.UPDATE_TIME_STEP())

    def result(self, description: Json, kind: str | None) -> Any:
        output = getattr(model, kind)() if kind else self.data.NewInstance()
        fill(output, description, None if kind else self.data)
        return self.wrap(output) if self.wrap else output
