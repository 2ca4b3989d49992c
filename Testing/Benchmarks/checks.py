"""Checks of the results that are timed, on a sample of each, against VTK or NumPy."""

from __future__ import annotations

import itertools
from typing import Any

import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkFiltersFlowPaths import vtkStreamTracer

import workloads as w


def point_array(data: Any, name: str) -> w.Array:
    return vtk_to_numpy(data.GetPointData().GetArray(name))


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


def check_end_points(
    values: w.Array, seeds: w.Array, step: float, output: Any, cells: float
) -> None:
    assert (point_array(output, "NumberOfSteps") == 1000).all()
    chosen = spread(len(seeds), 20)
    x = seeds[chosen].astype(float)
    for _ in range(1000):
        k1 = trilinear(values, x)
        k2 = trilinear(values, x + step / 2 * k1)
        k3 = trilinear(values, x + step / 2 * k2)
        x = x + step / 6 * (k1 + 2 * k2 + 2 * k3 + trilinear(values, x + step * k3))
    ends = vtk_to_numpy(output.GetPoints().GetData())[chosen]
    miss = (ends - x + w.LENGTH / 2) % w.LENGTH - w.LENGTH / 2
    assert abs(miss).max() < cells * w.LENGTH / len(values)


def check_projection(values: w.Array, output: Any) -> None:
    def divergence_of_first_planes(field: w.Array) -> float:
        slab = field[:6].astype(float)
        terms = [np.gradient(slab[..., c], axis=2 - c)[:5] for c in range(3)]
        return float(np.linalg.norm(np.sum(terms, axis=0)))

    projected = point_array(output, "DivergenceFree").reshape(values.shape)
    assert divergence_of_first_planes(projected) < 1e-5 * divergence_of_first_planes(values)
    assert np.linalg.norm(projected[:6] - values[:6]) < 0.15 * np.linalg.norm(values[:6])
