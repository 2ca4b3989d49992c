"""Awkward readers and failures on one rank, in plain VTK. Run it with pvbatch --symmetric."""

import itertools
import os
import sys
import traceback
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

import cudaflow
import numpy as np
from vtkmodules.util.vtkAlgorithm import VTKPythonAlgorithmBase
from vtkmodules.vtkCommonCore import vtkLogger, vtkOutputWindow, vtkStringOutputWindow
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline
from vtkmodules.vtkParallelCore import vtkMultiProcessController

from support import *

CONTROLLER = vtkMultiProcessController.GetGlobalController()
RANK, RANKS = CONTROLLER.GetLocalProcessId(), CONTROLLER.GetNumberOfProcesses()
WHOLE = analytic(Dimensions=(16, 14, 15), Noise=0.03, DoubleOutput=True)
SEEDS = cloud(scatter(WHOLE, 3 * RANKS))
SLABS = [(0, 15, 0, 13, 0, 6), None, (0, 15, 0, 13, 6, 14)]
window, read_so_far = vtkStringOutputWindow(), 0
vtkOutputWindow.SetInstance(window)
vtkLogger.SetStderrVerbosity(vtkLogger.VERBOSITY_OFF)


class Reader(VTKPythonAlgorithmBase):
    """Gives rank 1 nothing, and no rank any ghost cells. `spoil(piece, time)` may break a piece."""

    def __init__(self, spoil=lambda *_: True):
        super().__init__(nInputPorts=0, outputType="vtkImageData")
        self.spoil = spoil

    def RequestInformation(self, request, inputs, outputs):
        info = outputs.GetInformationObject(0)
        info.Set(Pipeline.WHOLE_EXTENT(), WHOLE.GetExtent(), 6)
        info.Set(Pipeline.TIME_STEPS(), [0, 1, 2], 3)
        info.Set(Pipeline.TIME_RANGE(), [0, 2], 2)
        info.Set(self.CAN_HANDLE_PIECE_REQUEST(), 1)
        return 1

    def RequestData(self, request, inputs, outputs):
        piece = self.GetOutputData(outputs, 0)
        if SLABS[RANK]:
            piece.ShallowCopy(crop(WHOLE, SLABS[RANK]))
        time = outputs.GetInformationObject(0).Get(Pipeline.UPDATE_TIME_STEP())
        return int(RANK != 2 or self.spoil(piece, time))


def messages():
    global read_so_far
    text, read_so_far = window.GetOutput()[read_so_far:], len(window.GetOutput())
    return text


def make(kind, reader, **options):
    algorithm = configure(kind(), **options)
    algorithm.SetInputConnection(reader.GetOutputPort())
    algorithm.reader = reader
    if algorithm.GetNumberOfInputPorts() > 1:
        algorithm.SetSourceData(SEEDS)  # the same on every rank, so each counts once
    return algorithm


def update(algorithm):
    algorithm.UpdatePiece(RANK, RANKS, 0)
    return algorithm.GetOutputDataObject(0)


def assert_fails_once(algorithm, words):
    output = update(algorithm)
    assert output.GetNumberOfElements(output.ROW if output.IsA("vtkTable") else output.POINT) == 0
    text = messages()
    assert text.count(words.strip()) == (RANK == 0), text
    assert RANK == 0 or algorithm.GetClassName() not in text, text
    assert words in algorithm.GetLastRun(), algorithm.GetLastRun()


def no_ghosts_and_an_empty_rank():
    tracer = make(
        cudaflow.vtkCudaStreamTracer, Reader(), MaximumPropagation=100, IntegrationDirection=FORWARD
    )
    own = points_of(SEEDS)[3 * RANK : 3 * RANK + 3]
    np.testing.assert_array_equal(points_of(update(tracer)), points_of(trace(WHOLE, own, CPU)))
    with_halos = figure(update(tracer), "Sent")[0]
    tracer.Modified()
    assert figure(update(tracer), "Sent")[0] < with_halos - 10**4 or RANK == 1

    projector = make(cudaflow.vtkCudaDivergenceFreeProjection, Reader())
    piece = update(projector)
    assert update(projector) is piece  # which must not run again on some ranks only
    if SLABS[RANK]:
        expected = point_array(crop(project(WHOLE, CPU), SLABS[RANK]), "DivergenceFree")
        np.testing.assert_allclose(point_array(piece, "DivergenceFree"), expected, atol=1e-9)
    threads = max(1, len(os.sched_getaffinity(0)) // RANKS)
    assert figure(update(configure(projector, Device=CPU)), "Device").startswith(f"CPU ({threads} ")


def errors():
    def shorten(piece, _time):
        piece.GetPointData().GetVectors().SetNumberOfTuples(5)
        return True

    for kind in (
        cudaflow.vtkCudaStreamTracer,
        cudaflow.vtkCudaResampleToImage,
        cudaflow.vtkCudaHelmholtzDecomposition,
        cudaflow.vtkCudaPathlines,
    ):
        assert_fails_once(make(kind, Reader(shorten)), "On rank 2: ")
        assert_fails_once(make(kind, Reader(lambda *_: False)), "On rank 2: The input could not")
    late = make(cudaflow.vtkCudaPathlines, Reader(lambda _, time: time < 2))
    assert_fails_once(late, "On rank 2: The step at time 2")
    assert_fails_once(make(cudaflow.vtkCudaFTLE, Reader(), IntegrationTime=0), "\tIntegration Time")
    for name in "Advect", "Smoke", "PoincareMap", "FieldLineMap", "DenoiseFlow", "FlowRate":
        kind = getattr(cudaflow, "vtkCuda" + name)
        assert_fails_once(make(kind, Reader()), "split among 3 MPI ranks")


def a_source_fails():
    kind = cudaflow.vtkCudaAnalyticFlow
    assert_fails_once(configure(kind(), Noise=np.inf), "\tNoise must be")
    cudaflow.vtkCudaFlowSettings.SetGpuIndex(99)
    source = configure(kind(), Device=GPU if RANK == 2 else CPU)
    assert_fails_once(source, "On rank 2: ")
    cudaflow.vtkCudaFlowSettings.SetGpuIndex(0)
    source.Modified()  # on all ranks
    assert update(configure(source, Device=CPU)).GetNumberOfPoints() > 0


def one_gpu_fails():
    cudaflow.vtkCudaFlowSettings.SetGpuIndex(99)
    cudaflow.vtkCudaFlowSettings.SetDefaultDevice(GPU if RANK == 2 else CPU)
    tracer = make(cudaflow.vtkCudaStreamTracer, Reader())
    assert update(tracer).GetNumberOfPoints() > 0
    assert messages().count("runs on the CPU instead") == (RANK == 0)
    cudaflow.vtkCudaFlowSettings.SetDefaultDevice(AUTO)
    cudaflow.vtkCudaFlowSettings.SetGpuIndex(0)


def one_rank_aborts():
    for kind in (
        cudaflow.vtkCudaStreamTracer,
        cudaflow.vtkCudaDivergenceFreeProjection,
        cudaflow.vtkCudaFTLE,
    ):
        algorithm = make(kind, Reader())
        if kind is cudaflow.vtkCudaFTLE:
            configure(algorithm, SamplingDimensions=(9, 9, 9), IntegrationTime=0.2)

        def abort(caller, _):
            if RANK == 2 and 0 < caller.GetProgress() < 1:
                caller.SetAbortExecuteAndUpdateTime()

        observer = algorithm.AddObserver("ProgressEvent", abort)
        assert update(algorithm).GetNumberOfPoints() == 0
        assert "Aborted" in algorithm.GetLastRun()
        algorithm.RemoveObserver(observer)
        algorithm.SetAbortExecute(0)
        assert update(algorithm).GetNumberOfPoints() > 0 or RANK == 1


def one_link_of_a_chain_aborts():
    """Pathlines update the other two in the middle of their own update."""
    gyre = configure(cudaflow.vtkCudaAnalyticFlow(), Dimensions=(13, 7, 1), NumberOfTimeSteps=3)
    gyre.SetFlow(gyre.DOUBLE_GYRE)
    clean = make(cudaflow.vtkCudaDivergenceFreeProjection, gyre)
    paths = make(cudaflow.vtkCudaPathlines, clean, EndTime=20)
    paths.SetSourceData(cloud([(0.3 + 0.5 * rank, 0.4, 0) for rank in range(RANKS)]))
    expected = points_of(update(paths)).copy()
    assert len(expected) > 10
    for link, when in itertools.product((gyre, clean, paths), ("at once", 10)):

        def abort(caller, _, when=when):
            time = gyre.GetOutputInformation(0).Get(Pipeline.UPDATE_TIME_STEP())
            if RANK == 2 and when in ("at once", time) and caller.GetProgress() < 1:
                caller.SetAbortExecuteAndUpdateTime()

        observer = link.AddObserver("ProgressEvent", abort)
        gyre.Modified()
        assert update(paths).GetNumberOfPoints() == 0, (link.GetClassName(), when)
        assert "Aborted" in paths.GetLastRun(), paths.GetLastRun()
        link.RemoveObserver(observer)
        link.SetAbortExecute(0)
        np.testing.assert_array_equal(points_of(update(paths)), expected)


try:
    for check in (
        no_ghosts_and_an_empty_rank,
        errors,
        a_source_fails,
        one_gpu_fails,
        one_rank_aborts,
        one_link_of_a_chain_aborts,
    ):
        check()
        assert messages() == ""
    print(f"rank {RANK} passed", file=sys.__stdout__, flush=True)
except BaseException:
    traceback.print_exc(file=sys.__stderr__)
    os._exit(1)  # the others would wait for this rank
