"""A source with time steps, for the tests of unsteady flow."""

from vtkmodules.util.vtkAlgorithm import VTKPythonAlgorithmBase
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline


class Series(VTKPythonAlgorithmBase):
    """Gives `make(time)`, and lists the times that it has been asked for."""

    def __init__(self, times, make):
        self.times, self.make, self.asked = [float(time) for time in times], make, []
        self.first = make(self.times[0])
        super().__init__(nInputPorts=0, outputType=self.first.GetClassName())

    def RequestInformation(self, request, inputs, outputs):
        info = outputs.GetInformationObject(0)
        if hasattr(self.first, "GetExtent"):
            info.Set(Pipeline.WHOLE_EXTENT(), self.first.GetExtent(), 6)
        info.Set(Pipeline.TIME_STEPS(), self.times, len(self.times))
        info.Set(Pipeline.TIME_RANGE(), [self.times[0], self.times[-1]], 2)
        return 1

    def RequestData(self, request, inputs, outputs):
        time = outputs.GetInformationObject(0).Get(Pipeline.UPDATE_TIME_STEP())
        self.asked.append(time)
        output = self.GetOutputData(outputs, 0)
        output.ShallowCopy(self.make(time))
        output.GetInformation().Set(output.DATA_TIME_STEP(), time)
        return 1


class Continuous(Series):
    """Offers any time between the two that it is given, and no steps."""

    def RequestInformation(self, request, inputs, outputs):
        super().RequestInformation(request, inputs, outputs)
        outputs.GetInformationObject(0).Remove(Pipeline.TIME_STEPS())
        return 1


def connect(algorithm, source):
    algorithm.SetInputConnection(source.GetOutputPort())
    algorithm.source = source  # keeps its Python half alive
    return algorithm


def at_time(algorithm, time):
    algorithm.UpdateTimeStep(time)
    return algorithm.GetOutputDataObject(0)
