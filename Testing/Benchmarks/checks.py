"""Checks of the results that are timed, on a sample of each, against VTK or NumPy."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkFiltersFlowPaths import vtkStreamTracer

import workloads as w
from mesh_workloads import CELLS_A_SIDE, flow_at

Flow = Callable[[float, w.Array], w.Array]


def point_array(data: Any, name: str) -> w.Array:
    return vtk_to_numpy(data.GetPointData().GetArray(name))


def figure(data: Any, name: str) -> w.Array:
    return vtk_to_numpy(data.GetFieldData().GetArray("CudaFlow" + name))


def spread(total: int, wanted: int) -> w.Array:
    return np.unique(np.linspace(0, total - 1, wanted).astype(int))


def trilinear(values: w.Array, xyz: w.Array) -> w.Array:
    """The field repeats its ends, so this is right inside the box and beyond it."""
    cells = len(values) - 1
    index = np.asarray(xyz, float) / w.LENGTH * cells
    low = np.floor(index).astype(int)
    weight, low = index - low, low % cells
    result = np.zeros(index.shape)
    for corner in itertools.product((0, 1), repeat=3):
        x, y, z = (low + corner).T
        result += np.where(corner, weight, 1 - weight).prod(1)[:, None] * values[z, y, x]
    return result


def advect(flow: Flow, start: w.Array, duration: float, steps: int) -> w.Array:
    x, h = start.astype(float), duration / steps
    for t in h * np.arange(steps):
        k1 = flow(t, x)
        k2 = flow(t + h / 2, x + h / 2 * k1)
        k3 = flow(t + h / 2, x + h / 2 * k2)
        x = x + h / 6 * (k1 + 2 * k2 + 2 * k3 + flow(t + h, x + h * k3))
    return x


def double_gyre(time: float, xyz: w.Array) -> w.Array:
    """Linear in time between steps half a unit apart, as the filter sees it."""

    def at(t: float) -> w.Array:
        x, y, z = xyz.T
        a = 0.25 * np.sin(2 * np.pi * t / 10)
        f, slope = np.pi * (a * x + 1 - 2 * a) * x, 2 * a * x + 1 - 2 * a
        u, v = -np.sin(f) * np.cos(np.pi * y), np.cos(f) * np.sin(np.pi * y) * slope
        return 0.1 * np.pi * np.stack([u, v, 0 * z], 1)

    step, share = divmod(2 * time, 1)
    return (1 - share) * at(step / 2) + share * at(step / 2 + 0.5)


def check_samples(values: w.Array, output: Any, name: str = "v") -> None:
    chosen = spread(output.GetNumberOfPoints(), 1000)
    expected = trilinear(values, np.array([output.GetPoint(i) for i in chosen]))
    # Lines' points are rounded to float32 after their values are sampled.
    np.testing.assert_allclose(point_array(output, name)[chosen], expected, rtol=0, atol=2e-6)


def check_lines(values: w.Array, seeds: w.Array, output: Any, cells: float = 1e-4) -> None:
    check_samples(values, output)
    ids = vtk_to_numpy(output.GetCellData().GetArray("SeedIds"))
    offsets = vtk_to_numpy(output.GetLines().GetOffsetsArray())
    connectivity = vtk_to_numpy(output.GetLines().GetConnectivityArray())
    points = vtk_to_numpy(output.GetPoints().GetData())
    assert len(ids) >= 0.99 * len(seeds)
    stock = w.use_fixed_steps(vtkStreamTracer())
    stock.SetInputData(w.image_of(values))
    for line in spread(len(ids), 8):
        stock.SetSourceData(w.cloud_of(seeds[ids[line] : ids[line] + 1]))
        stock.Update()
        expected = vtk_to_numpy(stock.GetOutput().GetPoints().GetData())
        ours = points[connectivity[offsets[line] : offsets[line + 1]]]
        # Stock may end with a point just outside, and ours ends with one on the boundary.
        outside = np.flatnonzero(((expected < 0) | (expected > w.LENGTH)).any(1))
        inside = outside[0] if len(outside) else len(expected)
        assert inside <= len(ours) <= inside + 1
        np.testing.assert_allclose(
            ours[:inside], expected[:inside], rtol=0, atol=cells * w.LENGTH / len(values)
        )


def check_mesh_samples(kind: str, output: Any) -> None:
    """A linear interpolant of this flow errs by under twice a cell's side squared."""
    chosen = spread(output.GetNumberOfPoints(), 1000)
    expected = flow_at(np.array([output.GetPoint(i) for i in chosen]))
    side = w.LENGTH / w.side(CELLS_A_SIDE[kind])
    np.testing.assert_allclose(point_array(output, "v")[chosen], expected, rtol=0, atol=2 * side**2)


def check_mesh_lines(kind: str, output: Any) -> None:
    """Lines follow their own vectors, and end on the box or at their last step."""
    check_mesh_samples(kind, output)
    offsets = vtk_to_numpy(output.GetLines().GetOffsetsArray())
    ids = vtk_to_numpy(output.GetLines().GetConnectivityArray())
    points = vtk_to_numpy(output.GetPoints().GetData())
    for line in spread(len(offsets) - 1, 200):
        own = ids[offsets[line] : offsets[line + 1]]
        assert len(own) == 1002 or np.abs(points[own[-1]] - np.pi).max() > np.pi - 1e-5
        vectors, times = point_array(output, "v")[own], point_array(output, "IntegrationTime")[own]
        moves = np.diff(times)[:, None] * (vectors[1:] + vectors[:-1]) / 2
        assert (
            np.linalg.norm(moves.sum(0) - (points[own[-1]] - points[own[0]]))
            < 0.02 * np.linalg.norm(moves, axis=1).sum() + 1e-5
        )


def check_end_points(
    values: w.Array, seeds: w.Array, step: float, output: Any, cells: float
) -> None:
    assert (point_array(output, "NumberOfSteps") == 1000).all()
    chosen = spread(len(seeds), 20)
    x = advect(lambda _, x: trilinear(values, x), seeds[chosen], 1000 * step, 1000)
    ends = vtk_to_numpy(output.GetPoints().GetData())[chosen]
    miss = (ends - x + w.LENGTH / 2) % w.LENGTH - w.LENGTH / 2
    assert abs(miss).max() < cells * w.LENGTH / len(values)


def divergence_of_first_planes(field: w.Array, first: int = 0) -> float:
    slab = field[:6].astype(float)
    terms = [np.gradient(slab[..., c], axis=2 - c)[first:5] for c in range(3)]
    return float(np.linalg.norm(np.sum(terms, axis=0)))


def check_projection(values: w.Array, output: Any) -> None:
    projected = point_array(output, "DivergenceFree").reshape(values.shape)
    assert divergence_of_first_planes(projected) < 1e-5 * divergence_of_first_planes(values)
    assert np.linalg.norm(projected[:6] - values[:6]) < 0.15 * np.linalg.norm(values[:6])


def check_vessels(mask: w.Array, values: w.Array, output: Any) -> None:
    projected = point_array(output, "DivergenceFree").reshape(values.shape)
    before = divergence_of_first_planes(values[:6] * mask[:6, ..., None])
    assert divergence_of_first_planes(projected) < 1e-5 * before
    assert (projected[:6].any(-1) == mask[:6]).all()


def check_parts(values: w.Array, output: Any) -> None:
    names = "CurlFree", "DivergenceFree", "Harmonic"
    parts = np.array([point_array(output, name).reshape(values.shape)[:6] for name in names])
    np.testing.assert_allclose(parts.sum(0), values[:6], atol=1e-5)
    assert max(map(divergence_of_first_planes, parts[1:])) < 1e-4 * divergence_of_first_planes(
        values
    )
    assert not parts[1, 0, ..., 2].any()


def check_denoised(values: w.Array, output: Any) -> None:
    truth = w.abc_values(len(values))[:6]
    found = point_array(output, "Denoised").reshape(values.shape)[:6]
    assert np.std(found - truth) < 0.5 * np.std(values[:6] - truth)


def check_pressure(values: w.Array, output: Any) -> None:
    exact = -(values[:6] ** 2).sum(axis=-1) / 2
    found = point_array(output, "Pressure").reshape(values.shape[:3])[:6]
    assert np.std(found - exact) < 30 / len(values) ** 2 * np.std(exact)


def check_smoke(output: Any) -> None:
    size = output.GetDimensions()[0]
    rising = point_array(output, "Velocity").reshape(size, size, size, 3)[size // 4 :]
    assert rising[0, size // 2, size // 2, 2] > 0.05 * w.LENGTH
    # What rounding to float32 leaves. The plane below the first is not in the slab.
    assert divergence_of_first_planes(rising, first=1) < 1e-7 * np.linalg.norm(rising[:6])


def check_pathlines(values: w.Array, seeds: w.Array, output: Any) -> None:
    end = w.Series.STEPS - 1
    last = np.flatnonzero(point_array(output, "IntegrationTime") == end)
    assert len(last) > 0.3 * len(seeds)  # the others have left
    last = last[spread(len(last), 20)]
    start = seeds[point_array(output, "ParticleId")[last]]
    expected = advect(lambda t, x: w.Series.speed(t) * trilinear(values, x), start, end, 200)
    ends = vtk_to_numpy(output.GetPoints().GetData())[last]
    assert abs(ends - expected).max() < 1e-2 * w.LENGTH / len(values)


def check_ftle(flow: Flow, duration: float, distance: float, output: Any) -> None:
    """By the median, since on a ridge the least difference grows without bound."""
    assert point_array(output, "vtkValidPointMask").all()
    chosen = np.random.default_rng(0).integers(output.GetNumberOfPoints(), size=40)
    start = np.array([output.GetPoint(i) for i in chosen])
    ends = advect(flow, start, duration, 200)
    assert np.median(abs(point_array(output, "FlowMap")[chosen] - ends).max(1)) < distance
    columns = [
        (advect(flow, start + h, duration, 200) - advect(flow, start - h, duration, 200))
        / (2 * h.sum())
        for h, points in zip(np.diag(output.GetSpacing()), output.GetDimensions())
        if points > 1
    ]
    expected = np.log(np.linalg.norm(np.stack(columns, 2), 2, axis=(1, 2))) / duration
    assert np.median(abs(point_array(output, "FTLE")[chosen] - expected)) < distance
