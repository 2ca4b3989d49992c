"""The filters of the rows for maps, surfaces and coordinates, each with the check of its result."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import cudaflow
import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy

import workloads as w

Check = Callable[[Any], None]
# A filter, and what changes its request for a run and gives the check.
Workload = tuple[Any, Callable[[int], Check]]
FLOWS = cudaflow.vtkCudaAnalyticFlow


def with_flow(algorithm: Any, kind: int, size: list[int]) -> Any:
    source = FLOWS()
    source.SetFlow(kind)
    source.SetDimensions(size)
    source.SetPerturbation(0)
    source.Update()
    algorithm.SetInputDataObject(source.GetOutput())
    return algorithm


def points_of(output: Any) -> w.Array:
    return np.asarray(vtk_to_numpy(output.GetPoints().GetData()))


def array_of(output: Any, name: str) -> w.Array:
    return np.asarray(vtk_to_numpy(output.GetPointData().GetArray(name)))


def minor_radii(points: w.Array) -> w.Array:
    return np.asarray(np.hypot(np.hypot(*points.T[:2]) - 3, points[:, 2]))


def on_midplane(radii: w.Array) -> Any:
    return w.cloud_of(np.stack([3 + radii, 0 * radii, 0 * radii], 1))


def poincare_map() -> Workload:
    algorithm = with_flow(cudaflow.vtkCudaPoincareMap(), FLOWS.TOKAMAK, [w.side(256)] * 3)
    algorithm.SetIntegratorType(algorithm.RUNGE_KUTTA4)
    algorithm.SetIntegrationStepUnit(algorithm.LENGTH_UNIT)
    algorithm.SetInitialIntegrationStep(2 * np.pi * 3 / 100)
    crossings = 1000 if w.SCALE >= 1 else 20
    algorithm.SetNumberOfCrossings(crossings)

    def prepare(run: int) -> Check:
        radii = np.random.default_rng(run).uniform(0.1, 0.8, w.count(10_000))
        algorithm.SetSourceData(on_midplane(radii))

        def check(output: Any) -> None:
            assert output.GetNumberOfPoints() == crossings * len(radii)
            exact = np.sqrt(9 - radii**2) / (3 * (1.2 + 2 * radii**2))
            found = array_of(output, "RotationalTransform")[::crossings]
            assert np.median(abs(found - exact)) < (1e-3 if w.SCALE >= 1 else 0.1)

        return check

    return algorithm, prepare


def squashing_factor() -> Workload:
    algorithm = with_flow(cudaflow.vtkCudaFieldLineMap(), FLOWS.DIPOLE, [w.side(256)] * 3)
    algorithm.SetIntegratorType(algorithm.RUNGE_KUTTA4)
    algorithm.SetInitialIntegrationStep(0.22)  # for about 500 steps a line

    def prepare(run: int) -> Check:
        side = np.linspace(-0.9, 0.9 + 1e-3 * run, round(w.count(1024**2) ** 0.5))
        seeds = np.stack([*np.meshgrid(side, side), np.zeros((len(side),) * 2)], -1).reshape(-1, 3)
        algorithm.SetSourceData(w.cloud_of(seeds))

        def check(output: Any) -> None:  # a closed line ends at its seed's mirror image
            closed = array_of(output, "Topology") == 1
            assert np.median(array_of(output, "SquashingFactor")[closed]) < 2.1

        return check

    return algorithm, prepare


def stream_surface() -> Workload:
    algorithm = with_flow(cudaflow.vtkCudaStreamSurface(), FLOWS.TOKAMAK, [w.side(256)] * 3)
    algorithm.SetMaximumPropagation(20)
    algorithm.SetEdgeLength(0.01 if w.SCALE >= 1 else 0.1)

    def prepare(run: int) -> Check:
        algorithm.SetSourceData(on_midplane(np.array([0.2, 0.7 + 1e-3 * run])))

        def check(output: Any) -> None:
            exact = 0.2 + 0.5 * array_of(output, "SeedParameter")
            assert np.median(abs(minor_radii(points_of(output)) - exact)) < 0.05

        return check

    return algorithm, prepare


def evenly_spaced() -> Workload:
    size = [w.side(1024), w.side(512), 1]
    algorithm = with_flow(cudaflow.vtkCudaEvenlySpacedStreamlines(), FLOWS.DOUBLE_GYRE, size)

    def prepare(run: int) -> Check:
        distance = (0.01 if w.SCALE >= 1 else 0.1) * (1 + 1e-3 * run)
        algorithm.SetSeparatingDistance(distance)

        def check(output: Any) -> None:
            assert 0.5 / distance < output.GetNumberOfLines() < 9 / distance

        return check

    return algorithm, prepare


def paths_on_the_globe() -> Workload:
    size = [w.side(1441), w.side(721), 1]
    algorithm = with_flow(cudaflow.vtkCudaPathlines(), FLOWS.GLOBE_ROTATION, size)
    algorithm.SetOutputType(algorithm.PARTICLES)
    algorithm.SetEndTime(12 * 86400)
    algorithm.SetTimeStep(12 * 86400 / 1000)

    def prepare(run: int) -> Check:
        seeds = np.random.default_rng(run).uniform(
            (-180, -90, 0), (180, 90, 0), (w.count(100_000), 3)
        )
        algorithm.SetSourceData(w.cloud_of(seeds))

        def check(output: Any) -> None:
            assert abs(points_of(output) - seeds)[:, 1].max() < (0.01 if w.SCALE >= 1 else 1)

        return check

    return algorithm, prepare


ANALYSES = {
    "poincare map": poincare_map,
    "squashing factor": squashing_factor,
    "stream surface": stream_surface,
    "evenly spaced": evenly_spaced,
    "paths on the globe": paths_on_the_globe,
}
