"""Inputs that trip up other tools. The usual one is 5 x 5 x 5 points with v = (1, 0, 0)."""

import os
import signal

import cudaflow
import numpy as np
import pytest
from vtkmodules.vtkCommonCore import vtkBitArray, vtkSOADataArrayTemplate, vtkStringArray
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet, vtkPartitionedDataSet

from support import *

DOUBLE, SINGLE = range(2)


def usual(velocity=(1, 0, 0), dtype=float, **geometry):
    return with_field(image((5, 5, 5), **geometry), lambda x, y, z: velocity, dtype)


def assert_runs_to_the_far_face(lines):
    assert lines.GetNumberOfLines() == 1
    assert tuple(points_of(lines)[-1]) == (4, 2, 2)


def assert_closed_circle(lines, centre, radius):
    points = points_of(lines)
    np.testing.assert_allclose(np.linalg.norm(points - centre, axis=1), radius, rtol=1e-4)
    np.testing.assert_allclose(points[-1], points[0], atol=1e-3 * radius)


def test_vectors_on_cells(device):
    data = image((5, 5, 5))
    add(data.GetCellData(), v=np.tile(np.array([1, 0, 0], "f4"), (64, 1)))
    lines = trace(data, [(0.5, 2, 2)], device)
    assert_runs_to_the_far_face(lines)
    assert point_array(lines, "v").dtype == float


def test_components_apart_and_other_layouts(device):
    data = image((5, 5, 5))
    add(
        data.GetPointData(),
        u=np.ones(125, "f4"),
        w=np.zeros(125),
        pair=np.tile([1.0, 0], (125, 1)),
        whole=np.tile([1, 0, 0], (125, 1)),
    )
    planes = vtkSOADataArrayTemplate["float32"]()
    planes.DeepCopy(usual().GetPointData().GetArray("v"))
    planes.SetName("planes")
    data.GetPointData().AddArray(planes)
    for choice in (
        {"ComponentX": "u"},
        {"ComponentX": "u", "ComponentY": "w"},
        *({"Vectors": name} for name in ("pair", "whole", "planes")),
    ):
        assert_runs_to_the_far_face(trace(data, [(0.5, 2, 2)], device, **choice))


def test_no_vectors_or_a_lost_array_is_an_error_that_lists_the_arrays(device, messages):
    data = image((5, 5, 5))
    add(data.GetPointData(), pressure=np.zeros(125))
    for choice, cause in (
        ({}, "no vector field"),
        ({"Vectors": "v"}, '"v" chosen under Vectors'),
        ({"Vectors": "pressure"}, "3 or 2"),
    ):
        assert trace(data, [(2, 2, 2)], device, **choice).GetNumberOfPoints() == 0
        text = messages()
        assert cause in text
        assert 'This input has "pressure" (1 component)' in text


def test_seeds_that_give_no_line_are_explained(device, messages):
    assert trace(usual(), [(10, 10, 10)], device).GetNumberOfPoints() == 0
    assert "1 of 1 seeds is outside the data, which spans x 0 to 4, y 0 to 4" in messages()
    trace(usual((0, 0, 0)), [(2, 2, 2)], device, IntegrationDirection=BOTH)
    assert "1 of 1 seeds is at rest" in messages()
    trace(usual(), [(4, 2, 2)], device)
    assert "1 by leaving the data" in messages()
    trace(usual(), [], device)
    assert "no points" in messages()


def test_missing_data(device, messages):
    data = with_field(image((5, 5, 5)), lambda x, y, z: (np.where(x == 4, np.nan, 1), 0, 0))
    lines = trace(data, [(0.5, 2, 2), (3.5, 2, 2)], device)
    assert "1 of 2 seeds is in missing data" in messages()
    assert 2 < points_of(lines)[:, 0].max() <= 3
    assert list(cell_array(lines, "ReasonForTermination")) == [7]


@pytest.mark.parametrize(
    "name, value, cause",
    [
        ("InitialIntegrationStep", 0, "Initial Step Length must be finite and above 0, but is 0."),
        (
            "InitialIntegrationStep",
            np.nan,
            "Initial Step Length must be finite and above 0, but is nan",
        ),
        ("MaximumPropagation", -1, "Maximum Streamline Length must be above 0, but is -1."),
        (
            "MinimumIntegrationStep",
            9,
            "Minimum Step Length (9) must not exceed Maximum Step Length",
        ),
        ("TerminalSpeed", np.nan, "Terminal Speed must be 0 or more, but is nan"),
    ],
)
def test_impossible_settings_are_errors(messages, name, value, cause):
    assert trace(usual(), [(2, 2, 2)], CPU, **{name: value}).GetNumberOfPoints() == 0
    assert cause in messages()


@pytest.mark.parametrize("precision", [DOUBLE, SINGLE])
@pytest.mark.parametrize("scale", [1, 1e15, 1e-15, 1e25, 1e-25])
def test_the_scale_of_the_vectors_changes_only_the_time(device, scale, precision):
    lines = trace(
        usual((2 * scale, 0, 0), "f4"),
        [(0.5, 2, 2)],
        device,
        MaximumPropagation=3,
        Precision=precision,
    )
    assert points_of(lines)[-1, 0] == pytest.approx(3.5)
    assert point_array(lines, "IntegrationTime")[-1] * scale == pytest.approx(1.5)


@pytest.mark.parametrize("precision", [DOUBLE, SINGLE])
@pytest.mark.parametrize("kind", ["origin", "extent", "uneven"])
def test_far_from_the_origin(device, kind, precision):
    steps = np.arange(21)
    data = {
        "origin": image((21, 21, 1), (0.1, 0.1, 1), (5e6, 5e6, 0)),
        "extent": image((21, 21, 1), (0.1, 0.1, 1), start=(5 * 10**7, 5 * 10**7, 0)),
        "uneven": rectilinear(*[5e6 + 0.1 * steps + 0.01 * np.sin(steps)] * 2, [0]),
    }[kind]
    middle = 5e6 + 1
    with_field(data, lambda x, y, z: (middle - y, x - middle, 0), "f4")
    lines = trace(
        data, [(middle + 0.5, middle, 0)], device, MaximumPropagation=np.pi, Precision=precision
    )
    assert_closed_circle(lines, (middle, middle, 0), 0.5)


def test_a_rotated_image(device):
    data = with_field(image((5, 5, 5), direction=turn_about_z(90)), lambda x, y, z: (x, y, z))
    result = probe(data, [(-1.5, 2.5, 1), (1.5, 2.5, 1)], device)
    np.testing.assert_allclose(point_array(result, "v"), [(-1.5, 2.5, 1), (0, 0, 0)])
    data = with_field(
        image((9, 9, 9), direction=turn_about_z(30), start=(-4, -4, -4)), lambda x, y, z: (-y, x, 0)
    )
    assert_closed_circle(trace(data, [(2, 0, 0)], device, MaximumPropagation=4 * np.pi), 0, 2)


@pytest.mark.parametrize("order", [1, -1])
def test_uneven_axes(device, order):
    axis = [0, 0.125, 0.375, 0.625, 0.875, 1]
    data = with_field(rectilinear(axis, axis[::order], [0]), lambda x, y, z: (0.5 - y, x - 0.5, 0))
    assert_closed_circle(
        trace(data, [(0.9, 0.5, 0)], device, MaximumPropagation=0.8 * np.pi), (0.5, 0.5, 0), 0.4
    )


def test_a_line_ends_where_it_leaves_a_thin_layer(device):
    data = with_field(image((101, 3, 11), (1e4, 1e4, 1)), lambda x, y, z: (1, 0, 5e-5))
    np.testing.assert_allclose(
        points_of(trace(data, [(0, 1e4, 5)], device, MaximumPropagation=1e7))[-1], (1e5, 1e4, 10)
    )


@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_probes_on_the_edge(device, dtype):
    data = with_field(image((4, 4, 4), [0.1] * 3), lambda x, y, z: (x, y, z))
    result = probe(data, cloud([(0.3, 0.3, 0.3), (0.35, 0, 0)], dtype), device, FillValue=-9)
    np.testing.assert_allclose(point_array(result, "v"), [[0.3] * 3, [-9] * 3])


def test_probes_far_along_a_periodic_or_clamped_axis(device):
    data = with_field(image((5, 1, 1)), lambda x, y, z: (x, 0, 0))
    positions = [(x, 0, 0) for x in (-1e12 + 1, -0.5, 1e12 + 2, -np.inf, np.nan)]
    for ends, values in (PERIODIC, [1, 2, 2]), (CLAMP, [0, 0, 4]):
        result = probe(data, positions, device, BoundaryX=ends)
        assert list(point_array(result, "v")[:, 0]) == [*values, 0, 0]
        assert list(point_array(result, "vtkValidPointMask")) == [1, 1, 1, 0, 0]


def test_values_beside_a_fill_value_and_large_ids_survive(device):
    data = image((3, 1, 1))
    add(data.GetPointData(), s=np.array([1, 9.97e36, 7], "f4"))
    add(data.GetCellData(), ids=np.array([2**60 + 1, 2**60 + 3]))
    result = probe(data, [(0, 0, 0), (2, 0, 0)], device)
    assert list(point_array(result, "s")) == [1, 7]
    assert list(point_array(result, "ids")) == [2**60 + 1, 2**60 + 3]


def test_text_arrays_are_left_out_with_a_warning(device, messages):
    data, text = usual(), vtkStringArray()
    text.SetName("label")
    text.SetNumberOfValues(125)
    data.GetPointData().AddArray(text)
    assert names(probe(data, [(1, 1, 1)], device).GetPointData()) == ["v", "vtkValidPointMask"]
    assert 'left out: "label"' in messages()


@pytest.mark.parametrize("on_cells", [False, True])
def test_blanked_points_are_missing_to_the_tracer_and_the_projection(device, on_cells):
    data = image((5, 5, 5))
    v = np.tile([1.0, 0, 0], (*[5 - on_cells] * 3, 1))
    v[:, :, -1] = 1e3
    add(data.GetAttributes(on_cells), v=v.reshape(-1, 3))
    add(data.GetPointData(), vtkGhostType=(2 * (points_of(data)[:, 0] == 4)).astype("u1"))
    assert list(cell_array(trace(data, [(0.5, 2, 2)], device), "ReasonForTermination")) == [7]
    result = (cell_array if on_cells else point_array)(project(data, device), "DivergenceFree")
    np.testing.assert_array_equal(result.reshape(v.shape), np.where(v == 1e3, np.nan, v))


def test_cleaning_a_periodic_magnetic_field(device, messages):
    data = with_field(
        image((32, 32, 32), [np.pi / 16] * 3), lambda x, y, z: (np.sin(y) + np.sin(x), 0, 0)
    )
    periodic = {f"Boundary{axis}": PERIODIC for axis in "XYZ"}
    once = project(data, device, **periodic)
    assert "changed the field by 71%" in messages()
    np.testing.assert_allclose(
        point_array(once, "DivergenceFree"), np.sin(points_of(data)[:, 1:2]) * [1, 0, 0], atol=1e-6
    )
    assert figure(project(once, device, **periodic), "RelativeChange") < 1e-6


def test_a_forked_child_can_run_the_filters():
    resample(usual(), CPU)
    if (child := os.fork()) == 0:
        signal.alarm(20)
        os._exit(resample(usual(), CPU).GetNumberOfPoints() != 100**3)
    assert os.waitpid(child, 0)[1] == 0


def test_a_new_input_that_breaks_the_array_and_the_seeds_says_both(device, messages):
    tracer = configure(cudaflow.vtkCudaStreamTracer(), usual(), cloud([(2, 2, 2)]), Vectors="v")
    assert run(tracer, Device=device).GetNumberOfLines() == 2
    other = with_field(image((5, 5, 5), origin=[100] * 3), lambda x, y, z: (1, 0, 0), name="w")
    assert run(tracer, other).GetNumberOfPoints() == 0
    text = messages()
    assert '"v" chosen under Vectors' in text
    assert "seeds are also outside the data, which spans x 100 to 104" in text


@pytest.mark.parametrize("direction, ends", [(FORWARD, [4]), (BACKWARD, [0]), (BOTH, [4, 0])])
def test_values_along_lines(device, direction, ends):
    data = usual()
    add(data.GetPointData(), s=points_of(data)[:, 0])
    steps = {"IntegratorType": RK4, "IntegrationStepUnit": LENGTH, "InitialIntegrationStep": 0.5}
    lines = trace(data, [(2, 2, 2)], device, IntegrationDirection=direction, **steps)
    expected = np.concatenate([np.linspace(2, end, 5) for end in ends])
    np.testing.assert_allclose(points_of(lines)[:, 0], expected, atol=1e-12)
    np.testing.assert_allclose(point_array(lines, "s"), expected, atol=1e-12)


@pytest.mark.parametrize("across", [0, 0.5])
@pytest.mark.parametrize("normal", range(3))
def test_a_flat_grid_in_any_plane(device, normal, across):
    def roll(triple):
        return np.roll(triple, normal, axis=0)

    data = image(roll((1, 9, 9)), origin=roll((0, -4, -4)))
    _, y, z = np.roll(points_of(data).T, -normal, axis=0)
    add(data.GetPointData(), v=roll([across + 0 * y, -z, y]).T)
    assert_closed_circle(trace(data, [roll((0, 2, 0))], device, MaximumPropagation=4 * np.pi), 0, 2)


def test_a_small_grid_far_from_the_origin_keeps_its_line_straight(device):
    data = usual(spacing=[0.01] * 3, origin=(5e5, 5e6, 0))
    points = points_of(trace(data, [(5e5 + 0.005, 5e6 + 0.02, 0.02)], device))
    assert (points[:, 1] == 5e6 + 0.02).all()
    assert (np.diff(points[:, 0]) > 0).all()
    assert points[-1, 0] == 5e5 + 0.04


def test_seeds_and_probes_from_nested_structured_blocks(device):
    parts, blocks = vtkPartitionedDataSet(), vtkMultiBlockDataSet()
    parts.SetPartition(0, image((2, 2, 1), origin=(1, 1, 1), start=(0, 1, 0)))
    parts.SetPartition(1, rectilinear([0.5], [1, 3], [2]))
    blocks.SetBlock(0, vtkMultiBlockDataSet())
    blocks.GetBlock(0).SetBlock(1, parts.GetPartition(1))
    blocks.SetBlock(2, cloud([]))
    data = with_field(image((5, 5, 5)), lambda x, y, z: (1, 0 * x, 0))
    add(data.GetPointData(), y=points_of(data)[:, 1])
    for source, heights in (parts, [2, 2, 3, 3, 1, 3]), (blocks, [1, 3]):
        assert list(points_of(trace(data, source, device, EndPointsOnly=True))[:, 1]) == heights
    assert list(point_array(probe(data, parts, device).GetPartition(0), "y")) == [2, 2, 3, 3]
    assert list(point_array(probe(data, blocks, device).GetBlock(0).GetBlock(1), "y")) == [1, 3]


def test_bits_are_numbers_too(device):
    data, bits = usual(), vtkBitArray()
    bits.SetName("left")
    for x in points_of(data)[:, 0]:
        bits.InsertNextValue(int(x < 3))
    data.GetPointData().AddArray(bits)
    assert list(point_array(probe(data, [(1, 1, 1), (4, 1, 1)], device), "left")) == [1, 0]
    assert 1 < points_of(trace(data, [(0.5, 2, 2)], device, Mask="left"))[-1, 0] <= 2


@pytest.mark.parametrize("side, dtype", [(1300, "i1"), (900, "f4")], ids=["points", "values"])
def test_more_than_two_to_the_31(device, side, dtype):
    values = np.zeros((side, side, side, 3), dtype)  # pages that are never written cost nothing
    values[-4:, -4:, -4:] = (1, 0, 0)
    data, array = image([side] * 3), numpy_to_vtk(values.reshape(-1, 3))
    array.SetName("v")
    data.GetPointData().SetVectors(array)
    near = side - 2.5
    for method in LINEAR, CUBIC:
        result = probe(data, [[near] * 3, [9] * 3], device, Interpolation=method)
        np.testing.assert_array_equal(point_array(result, "v"), [(1, 0, 0), (0, 0, 0)])
    assert tuple(points_of(trace(data, [[near] * 3], device))[-1]) == (side - 1, near, near)
