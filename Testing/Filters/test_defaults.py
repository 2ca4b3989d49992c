"""Ordinary data that must come out right with no setting changed."""

import ctypes

import cudaflow
import numpy as np
import pytest
from vtkmodules.vtkCommonCore import vtkSOADataArrayTemplate
from vtkmodules.vtkCommonDataModel import vtkDataSetAttributes, vtkMultiBlockDataSet
from vtkmodules.vtkFiltersAMR import vtkAMRGaussianPulseSource
from vtkmodules.vtkFiltersExtraction import vtkExtractLevel
from vtkmodules.vtkFiltersHybrid import vtkTemporalSnapToTimeStep
from vtkmodules.vtkIONetCDF import vtkNetCDFCFReader

from series import Continuous, Series, at_time, connect
from support import *


def eastward(size=5):
    return with_field(image((size, size, size)), lambda x, y, z: (1, 0, 0))


def reasons(lines):
    return list(cell_array(lines, "ReasonForTermination"))


def on_cells(data, field):
    centres = image([max(1, n - 1) for n in data.GetDimensions()], origin=(0.5, 0.5, 0))
    add(data.GetCellData(), v=point_array(with_field(centres, field), "v"))
    return data


def test_flags_that_mark_the_bad(device):
    data = eastward()
    add(data.GetPointData(), flags=(points_of(data)[:, 0] == 3).astype("u1"))
    flagged = {"Mask": "flags", "InvertMask": True}
    lines = trace(data, [(0.5, 2, 2)], device, **flagged)
    assert 1.5 < lines.GetBounds()[1] <= 2
    assert reasons(lines) == [7]
    clean = point_array(project(data, device, **flagged), "DivergenceFree")
    np.testing.assert_array_equal(np.isnan(clean[:, 0]), point_array(data, "flags"))
    seeds = configure(cudaflow.vtkCudaRandomSeeds(), data, Vectors="flags", InvertMask=True)
    assert 1.9 < run(seeds).GetBounds()[1] <= 2


def with_a_bad_plane(kind, planes=(2,)):
    data = with_field(image((5, 5, 5)), lambda x, y, z: (0, 1 + x, 0))
    bad = np.isin(points_of(data)[:, 0], planes)
    point_array(data, "v")[bad] = np.nan if kind == "nan" else 77
    add(data.GetPointData(), good=(~bad | (kind == "nan")).astype("u1"))
    return data, {"Mask": "good"} if kind == "mask" else {}


@pytest.mark.parametrize("method", [LINEAR, NEAREST, TEXTURE_UNIT, CUBIC])
@pytest.mark.parametrize("planes", [(2,), (0, 2)])
@pytest.mark.parametrize("kind", ["mask", "nan"])
def test_a_good_point_beside_a_bad_one_has_its_value(device, kind, planes, method):
    data, settings = with_a_bad_plane(kind, planes)
    settings["Interpolation"] = method
    sample = probe(data, [(1, 2, 2)], device, **settings)
    assert list(point_array(sample, "vtkValidPointMask")) == [1]
    np.testing.assert_allclose(point_array(sample, "v"), [(0, 2, 0)])

    samples = resample(data, device, SamplingDimensions=(5, 5, 5), **settings)
    values = point_array(samples, "v")[:, 1]
    valid = (point_array(samples, "vtkValidPointMask") == 1) & np.isfinite(values)
    assert valid.sum() == 125 - 25 * len(planes)
    np.testing.assert_allclose(values[valid], point_array(data, "v")[valid, 1], rtol=1e-5)

    lines = trace(data, [(1, 0.5, 2)], device, **settings)
    np.testing.assert_allclose(points_of(lines)[-1], (1, 4, 2))
    np.testing.assert_allclose(point_array(lines, "IntegrationTime")[-1], 3.5 / 2)
    assert np.isfinite(point_array(lines, "Normals")).all()
    paths = run(cudaflow.vtkCudaPathlines(), data, cloud([(1, 0.5, 2)]), Device=device, **settings)
    np.testing.assert_allclose(points_of(paths)[-1], (1, 2.5, 2))


@pytest.mark.parametrize("bit", [vtkDataSetAttributes.HIDDENCELL, vtkDataSetAttributes.REFINEDCELL])
def test_a_cell_that_vtk_hides_has_no_data_but_its_faces_have(device, bit):
    data = eastward()
    column = np.arange(64) % 4
    add(data.GetCellData(), vtkGhostType=(bit * (column == 2)).astype("u1"), column=column)
    samples = probe(data, [(x, 2, 2) for x in (2, 2.5, 3)], device)
    assert list(point_array(samples, "vtkValidPointMask")) == [1, 0, 1]
    assert list(point_array(samples, "column")) == [1, 0, 3]
    assert reasons(trace(data, [(0.5, 2, 2)], device)) == [7]


@pytest.mark.parametrize("count", [3600, 21600])
def test_even_axes_that_were_stored_as_float(tmp_path, device, count):
    longitudes = (np.arange(count) * (360 / count)).astype("f4")
    axes = {
        "lat": (np.linspace(60, 59.7, 4).astype("f4"), "degrees_north"),
        "lon": (longitudes, "degrees_east"),
    }
    reader = vtkNetCDFCFReader()
    reader.SetFileName(write_netcdf(tmp_path / "a.nc", axes, u=(np.ones((4, count), "f4"), {})))
    reader.SphericalCoordinatesOff()
    data = run(reader)
    assert data.IsA("vtkRectilinearGrid")
    # Periodic takes only even axes, which are the ones that need no search.
    periodic = {"BoundaryX": PERIODIC, "BoundaryY": PERIODIC}
    lines = trace(data, [(359, 59.8, 0)], device, ComponentX="u", MaximumPropagation=2, **periodic)
    np.testing.assert_allclose(points_of(lines)[-1], (1, 59.8, 0), atol=1e-4)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"IntegratorType": RK2},
        {"IntegratorType": RK4},
        {"Precision": 1},
        {"Interpolation": CUBIC},
        {"IntegratorType": RK4, "IntegrationStepUnit": TIME, "InitialIntegrationStep": 0.5},
    ],
    ids=str,
)
@pytest.mark.parametrize("swirl", [0, 2])
def test_a_line_ends_at_a_sink(device, settings, swirl):
    def sink(x, y, z):
        return 2.1 - x - swirl * (y - 2.2), 2.2 - y + swirl * (x - 2.1), 0

    data = with_field(image((5, 5, 1)), sink, "f4")
    lines = trace(
        data,
        [(1.5 if swirl else 0.5, 0.5 + swirl / 2, 0)],
        device,
        MaximumPropagation=20,
        **settings,
    )
    assert reasons(lines) == [6]
    assert lines.GetNumberOfPoints() < 48
    np.testing.assert_allclose(points_of(lines)[-1], (2.1, 2.2, 0), atol=1e-3)


@pytest.mark.parametrize("integrator", [RK2, RK4, RK45])
def test_cell_vectors_trap_a_line_at_a_sink_but_not_along_a_face(device, integrator):
    def traced(field):
        data = on_cells(image((5, 5, 1)), field)
        return trace(data, [(1.1, 1.2, 0)], device, IntegratorType=integrator)

    lines = traced(lambda x, y, z: (2.1 - x, 2.2 - y, 0))
    assert reasons(lines) == [6]
    np.testing.assert_allclose(points_of(lines)[-1], (2, 2, 0), atol=0.3)
    assert reasons(traced(lambda x, y, z: (2.1 - x, 0.3, 0))) == [1]


@pytest.mark.parametrize("integrator", [RK2, RK4, RK45])
@pytest.mark.parametrize("onward", [lambda y: y - 1.1999, lambda y: 0.01], ids=["saddle", "sheet"])
def test_a_line_goes_on_where_the_flow_only_turns(device, integrator, onward):
    data = with_field(image((5, 5, 1)), lambda x, y, z: (2.1 - x, onward(y), 0))
    lines = trace(data, [(1.1, 1.2, 0)], device, IntegratorType=integrator)
    np.testing.assert_allclose(points_of(lines)[-1], (2.1, 4, 0), atol=0.03)


def test_of_overlapping_blocks_the_finest_is_sampled(device):
    pulse = configure(vtkAMRGaussianPulseSource(), PulseAmplitude=0.5)  # as in ParaView
    extractor = connect(vtkExtractLevel(), pulse)
    for level in 0, 1:
        extractor.AddLevel(level)
    blocks = run(extractor)
    for data in blocks, without_ghosts(blocks):
        value = point_array(probe(data, [(-0.1, -0.1, 0.1)], device), "Gaussian-Pulse")
        assert value[0] == pytest.approx(0.4145, abs=1e-4)


def without_ghosts(blocks):
    copy = vtkMultiBlockDataSet()
    copy.DeepCopy(blocks)
    for number in range(copy.GetNumberOfBlocks()):
        copy.GetBlock(number).GetCellData().RemoveArray("vtkGhostType")
    return copy


@pytest.mark.parametrize("centre", [(16, 16, 0), (0, 0, 0)])
def test_a_wind_past_an_island_is_harmonic(device, centre):
    data = with_field(image((33, 33, 1)), lambda x, y, z: (1, 0, 0))
    land = np.linalg.norm(points_of(data) - centre, axis=1) <= 4
    point_array(data, "v")[land] = np.nan
    parts = run(cudaflow.vtkCudaHelmholtzDecomposition(), data, Device=device)
    np.testing.assert_allclose(point_array(parts, "Harmonic"), point_array(data, "v"), atol=1e-4)
    np.testing.assert_allclose(point_array(parts, "DivergenceFree")[~land], 0, atol=1e-4)


@pytest.mark.parametrize("x", [np.arange(9.0), np.array([8, 7.5, 6, 5.2, 4, 3.5, 2, 1, 0])])
def test_cell_vectors_have_a_vorticity(device, x):
    data = rectilinear(x, np.arange(9), [0])
    centres = rectilinear((x[1:] + x[:-1]) / 2, np.arange(8) + 0.5, [0])
    rotation = point_array(with_field(centres, lambda x, y, z: (4 - y, x - 4, 0)), "v")
    rotation[0] = np.nan
    add(data.GetCellData(), v=rotation)
    lines = trace(data, [(6.2, 4.1, 0), (1.2, 0.3, 0), (7.9, 6, 0)], device, MaximumPropagation=5)
    np.testing.assert_allclose(point_array(lines, "Vorticity") - (0, 0, 2), 0, atol=1e-12)


def as_separate_components(data):
    array = vtkSOADataArrayTemplate["float64"]()
    array.DeepCopy(data.GetPointData().GetVectors())
    array.SetName("v")
    data.GetPointData().SetVectors(array)
    return data


def as_blocks(data):
    blocks = vtkMultiBlockDataSet()
    size = data.GetDimensions()[0] - 1
    for number, (low, high) in enumerate([(0, 3), (3, size)]):
        blocks.SetBlock(number, crop(data, (low, high, 0, size, 0, size)))
    return blocks


@pytest.mark.parametrize("size", [5, 41])  # small arrays are checked first, large ones meanwhile
@pytest.mark.parametrize("told", ["the data set", "nothing"])
@pytest.mark.parametrize("form", ["plain", "scalars", "separate", "blocks", "our output"])
def test_one_value_written_in_place_is_seen(device, form, told, size):
    data, settings = eastward(size), {}
    if form == "scalars":
        add(data.GetPointData(), u=np.ones(size**3))
        settings = {"ComponentX": "u"}
    elif form == "our output":
        data, settings = project(data, device), {"Vectors": "DivergenceFree"}
    data = {"separate": as_separate_components, "blocks": as_blocks}.get(form, lambda d: d)(data)
    seeds = cloud([(0.5, 0, 0)])
    tracer = configure(
        cudaflow.vtkCudaStreamTracer(),
        data,
        seeds,
        Device=device,
        IntegrationDirection=FORWARD,
        MaximumPropagation=3,
        **settings,
    )
    if form != "our output":  # whose copy is on the GPU already
        assert reasons(run(tracer)) == [4]

    arrays = (data.GetBlock(0) if form == "blocks" else data).GetPointData()
    array = arrays.GetArray(next(iter(settings.values()), "v"))
    time = array.GetMTime()
    array.SetComponent(2, 0, np.nan)
    assert array.GetMTime() == time
    (data if told == "the data set" else seeds).Modified()
    assert reasons(run(tracer)) == [7]


def test_process_ids_are_not_blended(device):
    data = eastward()
    ranks = (3 * (points_of(data)[:, 0] > 1)).astype("i4")
    add(data.GetPointData(), ProcessId=ranks, owner=ranks)
    has_role = hasattr(data.GetPointData(), "SetProcessIds")
    if has_role:
        owners = numpy_to_vtk(ranks, deep=True, array_type=12)  # vtkIdType
        owners.SetName("owner")
        data.GetPointData().SetProcessIds(owners)
    for result in probe(data, scatter(data, 99), device), trace(data, [(0, 2, 2)], device):
        assert set(point_array(result, "ProcessId")) == {0, 3}
        assert result.GetPointData().HasArray("owner") != has_role


def tide(time):
    return with_field(image((5, 5, 1)), lambda x, y, z: (np.cos(2 * np.pi * time), 0, 0))


@pytest.mark.parametrize("start, end", [(0, 0.25), (3, 7.25), (50.25, 49)])
def test_an_input_with_only_a_time_range_is_followed_closely(device, start, end):
    paths = connect(cudaflow.vtkCudaPathlines(), Continuous([0, 100], tide))
    lines = run(paths, source=cloud([(2, 2, 0)]), Device=device, StartTime=start, EndTime=end)
    turns = 2 * np.pi * point_array(lines, "IntegrationTime")
    expected = 2 + (np.sin(turns) - np.sin(turns[0])) / (2 * np.pi)
    # The velocity is right to a thousandth, and its errors mostly cancel.
    np.testing.assert_allclose(points_of(lines)[:, 0], expected, atol=5e-4)
    assert turns[-1] == pytest.approx(2 * np.pi * end)


def test_such_an_input_gives_no_frames_of_its_own(device):
    dye = connect(cudaflow.vtkCudaAdvect(), Continuous([0, 100], tide))
    assert len(frames_of(configure(dye, Device=device, EndTime=0.5))) == 51
    measure = connect(cudaflow.vtkCudaFTLE(), Continuous([0, 100], tide))
    configure(measure, Device=device, SamplingDimensions=(5, 5, 1), IntegrationTime=0.25)
    ends = point_array(at_time(measure, 40), "FlowMap")
    assert ends[12, 0] == pytest.approx(2 + 1 / (2 * np.pi), abs=5e-4)


def test_the_steps_behind_temporal_snap_to_time_step_are_used(device):
    def speeding_up(time):
        return with_field(image((9, 5, 1)), lambda x, y, z: (time, 0, 0))

    snapped = connect(vtkTemporalSnapToTimeStep(), Series([0, 1, 3], speeding_up))
    paths = connect(cudaflow.vtkCudaPathlines(), snapped)
    lines = run(paths, source=cloud([(1, 2, 0)]), Device=device)
    np.testing.assert_allclose(points_of(lines)[-1], (5.5, 2, 0))


@pytest.mark.parametrize("method", [LINEAR, CUBIC])
def test_logarithmic_axes_give_the_same_bits_on_both_devices(gpu, method):
    axis = np.geomspace(1, 9, 17)
    data = with_field(rectilinear(axis, axis, axis), abc)
    settings = {"Logarithmic" + a: True for a in "XYZ"} | {"Interpolation": method}
    times = [
        point_array(trace(data, scatter(data, 200), d, **settings), "IntegrationTime")
        for d in (CPU, gpu)
    ]
    np.testing.assert_array_equal(*times)


def test_the_callers_cuda_context_is_put_back(gpu):
    driver, own, current = ctypes.CDLL("libcuda.so.1"), ctypes.c_void_p(), ctypes.c_void_p()
    assert driver.cuCtxCreate_v2(ctypes.byref(own), 0, 0) == 0
    try:
        project(analytic(gpu, Dimensions=(90, 90, 90)), gpu)
        trace(eastward(), [(1, 1, 1)], gpu)
        driver.cuCtxGetCurrent(ctypes.byref(current))
        assert current.value == own.value
    finally:
        driver.cuCtxDestroy_v2(own)
