"""GPU Flow Rate, on flows whose flux is known."""

import cudaflow
import numpy as np
import pytest
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkPlane
from vtkmodules.vtkFiltersCore import vtkCutter
from vtkmodules.vtkFiltersGeneral import vtkDataSetTriangleFilter
from vtkmodules.vtkFiltersSources import vtkLineSource, vtkSphereSource

import pipe_flow
from series import Series
from support import *


def flow_rate(data, device, surface=None, **properties):
    algorithm = configure(cudaflow.vtkCudaFlowRate(), None, surface, Device=device, **properties)
    if isinstance(data, Series):
        algorithm.SetInputConnection(data.GetOutputPort())
    else:
        algorithm.SetInputDataObject(0, data)
    columns = run(algorithm).GetRowData()
    return {name: vtk_to_numpy(columns.GetArray(name)) for name in names(columns)}


@pytest.mark.parametrize("normal", [pipe_flow.AXIS, (1, 0, 0), (-1, -1, 0)])
@pytest.mark.parametrize(
    ("outside", "mask"),
    [(np.nan, {}), (0.0, {"Mask": "share"}), (np.nan, {"Mask": "share"}), (9, {"Mask": "inside"})],
)
def test_poiseuille_flow_through_any_plane(device, normal, outside, mask):
    table = flow_rate(
        pipe_flow.pipe(outside=outside),
        device,
        PlaneOrigin=pipe_flow.CENTRE,
        PlaneNormal=normal,
        **mask,
    )
    cosine = pipe_flow.AXIS @ normal / np.linalg.norm(normal)
    assert table["FlowRate"] == pytest.approx([np.sign(cosine) * pipe_flow.flow_rate()], rel=0.02)
    assert table["Area"] == pytest.approx([np.pi * pipe_flow.RADIUS**2 / abs(cosine)], rel=0.02)
    assert table["MeanSpeed"] == pytest.approx([cosine * pipe_flow.speed(0) / 2], rel=0.03)
    assert table["PeakSpeed"] == pytest.approx([pipe_flow.speed(0)], rel=0.02)
    assert [table["Centre" + a][0] for a in "XYZ"] == pytest.approx(pipe_flow.CENTRE, abs=0.05)


def test_pulsating_flow_has_a_row_for_each_step(device):
    times = np.arange(8) * 2.0
    table = flow_rate(Series(times, pipe_flow.pipe), device, PlaneNormal=pipe_flow.AXIS)
    exact = np.array([pipe_flow.flow_rate(time) for time in times])
    assert list(table["Time"]) == list(times)
    assert table["FlowRate"] == pytest.approx(exact, abs=0.02 * abs(exact).max())


def test_each_section_keeps_its_number_as_the_vessels_change():
    def vessels(widths):
        data = image((5, 30, 9))
        _, y, z = points_of(data).T
        inside = [
            (y > 2 + 9 * i) & (y <= 2 + 9 * i + width) & (abs(z - 4) < 3)
            for i, width in enumerate(widths)
        ]
        add(data.GetPointData(), v=np.outer(np.select(inside, [1, -2, 3], np.nan), (1, 0, 0)))
        return data

    table = flow_rate(Series([0, 1], lambda time: vessels((6, 2, 4) if time else (3, 5, 0))), CPU)
    areas = 5 * np.array([(5, 3, 0), (2, 6, 4)])
    assert table["Area"] == pytest.approx(areas, rel=0.01)
    assert table["FlowRate"] == pytest.approx(areas * (-2, 1, 3), rel=0.01)


@pytest.mark.parametrize("is_mesh", [False, True])
def test_a_sphere_has_the_divergence_within_it_and_a_slice_is_its_plane(device, is_mesh):
    data = with_field(image((9, 9, 9), (0.5,) * 3, (-2,) * 3), lambda x, y, z: (1 + x, 2 * y, -z))
    data = run(vtkDataSetTriangleFilter(), data) if is_mesh else data
    sphere = run(vtkSphereSource(), Radius=1.5, ThetaResolution=90, PhiResolution=90)
    assert flow_rate(data, device, sphere)["FlowRate"] == pytest.approx(
        [2 * 4 / 3 * np.pi * 1.5**3], rel=3e-3
    )
    cut = run(
        vtkCutter(), data, CutFunction=configure(vtkPlane(), Origin=(0.7, 0, 0), Normal=(1, 0, 0))
    )
    assert flow_rate(data, device, cut)["FlowRate"] == pytest.approx([1.7 * 16], rel=1e-5)
    assert flow_rate(data, device, PlaneOrigin=(2, 0, 0))["FlowRate"] == pytest.approx(
        [3 * 16], rel=1e-5
    )


def test_sections_that_have_touched_part_again():
    def bands(time):
        data = image((3, 12, 3))
        is_wall = np.isin(points_of(data)[:, 1], [0, 11] if time == 1 else [0, 5, 6, 7, 11])
        add(data.GetPointData(), v=np.outer(np.where(is_wall, np.nan, 1), (1, 0, 0)))
        return data

    found = flow_rate(Series(range(3), bands), CPU)["FlowRate"]
    assert found == pytest.approx(np.array([(8, 6), (20, 0), (8, 6)]), rel=0.01)


def test_long_cells_a_growing_grid_and_a_seam_lose_nothing():
    growing = Series(
        [1, 2],
        lambda t: with_field(
            image((3, 5, 5), (30, t, t)), lambda _x, y, z: ((y == t) * (z == t), 0, 0)
        ),
    )
    assert flow_rate(growing, CPU, PlaneOrigin=(9, 0, 0))["FlowRate"] == pytest.approx(
        [1, 4], rel=0.03
    )
    box = with_field(image((4, 4, 4)), lambda *_: (1, 0, 0))
    assert flow_rate(box, CPU, BoundaryY=1)["FlowRate"] == pytest.approx([12], rel=1e-4)


def test_flat_data_has_a_flux_for_each_unit_of_depth(device):
    data = with_field(image((9, 5, 1), origin=(0, 0, 3)), lambda x, y, _z: (y, 0, 5))
    line = run(vtkLineSource(), Point1=(1, -1, 3), Point2=(7, 2, 3))
    for table, flux, length in (
        (flow_rate(data, device), 8, 4),
        (flow_rate(data, device, line), -2, 20**0.5),
    ):
        assert [*table["FlowRate"], *table["Area"]] == pytest.approx([flux, length], rel=1e-5)


@pytest.mark.parametrize(
    ("surface", "settings", "words"),
    [
        (None, {"PlaneOrigin": (99, 0, 0)}, "plane cuts no fluid"),
        (None, {"PlaneNormal": (0, 0, 0)}, "Plane Normal that is not 0"),
        (image((2, 2, 2)), {}, "3-D cells"),
        (cloud([(1, 1, 1)]), {}, "surface cuts no fluid"),
    ],
)
def test_no_flow_rate_is_explained(messages, surface, settings, words):
    flow_rate(with_field(image((4, 4, 4)), abc), CPU, surface, **settings)
    assert words in messages()
