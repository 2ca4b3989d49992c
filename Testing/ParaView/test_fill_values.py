"""Fill values count as NaN in every filter, with no setting changed, and true data never does."""

import os

import numpy as np
import pytest
from paraview import simple

from support import *

simple.LoadPlugin(os.environ["CUDAFLOW_PLUGIN"], ns=vars(simple))

F4, I2 = np.float32, np.int16
# What is stored for u = 1 and on land, the attributes, and what the reader makes of land.
SPELLINGS = {
    "huge": (F4(1), F4(1e20), {"_FillValue": F4(1e20)}, "1e+20"),
    "small": (F4(1), F4(-9999), {"_FillValue": F4(-9999)}, "-9999"),
    "packed": (
        I2(1000),
        I2(-30000),
        {"_FillValue": I2(-30000), "scale_factor": np.array(1e-3)},
        "-30",
    ),
    "whole": (I2(1), I2(-32767), {"_FillValue": I2(-32767)}, "-32767"),
    "missing_value": (F4(1), F4(-99.9), {"missing_value": np.array(-99.9)}, "-99.9"),
    "text": (F4(1), F4(-999), {"Missing_Value": "-999."}, "-999"),
    "never written": (F4(1), F4(9.9692099683868690e36), {}, "9.96921e+36"),
}


def sea(path, one, land, attributes):
    """9 by 5 points and 3 times, with u = 1, v = 0, and land from x = 6 on."""
    axes = {
        "time": (np.arange(3.0) * 4, "seconds since 2000-01-01"),
        "lat": (np.arange(5.0), "degrees_north"),
        "lon": (np.arange(9.0), "degrees_east"),
    }
    u, v = (np.full((3, 5, 9), value, one.dtype) for value in (one, 0))
    u[..., 6:] = v[..., 6:] = land
    file = write_netcdf(path, axes, u=(u, attributes), v=(v, attributes))
    return simple.NetCDFReader(FileName=[file], SphericalCoordinates=0)


WINDS = {"ComponentX": "u", "ComponentY": "v"}
# A filter's settings, and the arrays that it makes.
FILTERS = {
    "GPUStreamTracerWithCustomSource": (WINDS, ["IntegrationTime", "u"]),
    "GPUPathlines": (WINDS, ["IntegrationTime", "ReasonForTermination", "u"]),
    "GPUEvenlySpacedStreamlines": (WINDS, ["IntegrationTime", "u"]),
    "GPUStreamSurface": (WINDS, ["IntegrationTime", "u"]),
    "GPUPoincareMap": (WINDS | {"PlaneOrigin": [3, 0, 0], "PlaneNormal": [1, 0, 0]}, ["Crossing"]),
    "GPUFTLE": (WINDS, ["FTLE", "FlowMap"]),
    "GPUResampleToImage": ({"SamplingDimensions": [17, 5, 1]}, ["u", "v"]),
    "GPUResampleWithDataset": ({}, ["u", "v"]),
    "GPUDivergenceFreeProjection": (WINDS, ["DivergenceFree"]),
    "GPUHelmholtzDecomposition": (WINDS, ["Harmonic", "Potential"]),
    "GPUDenoiseFlow": (WINDS, ["Denoised", "Outlier"]),
    "GPUPressure": (WINDS, ["Pressure"]),
    "GPUAdvect": (WINDS | {"Arrays": ["u"]}, ["Dye", "u"]),
    "GPUSmoke": (WINDS | {"EndTime": 4, "NumberOfTimeSteps": 3}, ["Velocity", "Density"]),
}


def apply(kind, data, **properties):
    inputs = {"Input": data}
    if kind == "GPUResampleWithDataset":
        inputs = {
            "SourceDataArrays": data,
            "DestinationMesh": simple.Line(Point1=[0, 2, 0], Point2=[8, 2, 0]),
        }
    elif kind in ("GPUStreamTracerWithCustomSource", "GPUPathlines"):
        inputs["SeedSource"] = simple.PointSource(Center=[0.5, 2, 0])
    elif kind in ("GPUStreamSurface", "GPUPoincareMap"):
        inputs["SeedSource"] = simple.Line(Point1=[0.5, 1, 0], Point2=[0.5, 3, 0])
    proxy = getattr(simple, kind)(**inputs, **properties)
    if "Coordinates" in proxy.ListProperties():
        proxy.Coordinates = "Cartesian"
    proxy.UpdatePipeline(4)
    algorithm = proxy.GetClientSideObject()
    return algorithm.GetOutputDataObject(0), algorithm.GetLastRun()


def end_of_line(data, **properties):
    return apply("GPUStreamTracerWithCustomSource", data, **properties)[0].GetBounds()[1]


def test_land_has_no_flow_rate(tmp_path):
    filled = sea(tmp_path / "a.nc", *SPELLINGS["small"][:3])
    table, _ = apply("GPUFlowRate", filled, PlaneNormal=[0, 1, 0], ComponentY="u")
    assert table.GetColumnByName("FlowRate").GetValue(1) == pytest.approx(5.5, rel=0.01)


def test_every_filter_is_listed():
    assert {name for name in vars(simple) if name.startswith("GPU")} == {
        *FILTERS,
        "GPUStreamTracer",
        "GPUFieldLineMap",  # which needs three dimensions
        "GPUFlowRate",  # whose output is a table
    }


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_filter_gives_what_it_gives_with_nan(tmp_path, device, spelling):
    *stored, shown = SPELLINGS[spelling]
    filled, clean = sea(tmp_path / "a.nc", *stored), sea(tmp_path / "b.nc", F4(1), np.nan, {})
    for kind, (settings, arrays) in FILTERS.items():
        found, last_run = apply(kind, filled, Device=device, **settings)
        expected, _ = apply(kind, clean, Device=device, **settings)
        assert f"Missing value\t{shown}\n" in last_run, kind
        np.testing.assert_allclose(points_of(found), points_of(expected), err_msg=kind)
        for name in arrays:
            np.testing.assert_allclose(
                point_array(found, name), point_array(expected, name), atol=1e-6, err_msg=kind
            )
    assert 4.2 < end_of_line(filled, Device=device, **WINDS) <= 5.001


@pytest.mark.parametrize("spelling", ["huge", "small", "packed"])
def test_vectors_made_by_a_calculator_keep_the_files_fill_value(tmp_path, device, spelling):
    vectors = simple.Calculator(
        sea(tmp_path / "a.nc", *SPELLINGS[spelling][:3]), Function="u*iHat+v*jHat"
    )
    for data in vectors, simple.PassArrays(vectors, PointDataArrays=["Result"]):
        assert 4.2 < end_of_line(data, Device=device) <= 5.001


def test_a_computed_array_may_pass_through_that_value(tmp_path):
    data = simple.Calculator(
        sea(tmp_path / "a.nc", *SPELLINGS["packed"][:3]), Function="-10*coordsX"
    )
    samples, _ = apply("GPUResampleToImage", data, SamplingDimensions=[9, 5, 1])
    np.testing.assert_allclose(point_array(samples, "Result")[:9], np.arange(9) * -10, atol=1e-4)


def test_missing_value_names_another_value_or_none(tmp_path, device):
    undeclared = sea(tmp_path / "a.nc", F4(1), F4(77.7), {})
    assert end_of_line(undeclared, Device=device, **WINDS) > 6
    assert end_of_line(undeclared, Device=device, MissingValue=77.7, **WINDS) <= 5.001
    declared = sea(tmp_path / "b.nc", F4(1), F4(77.7), {"_FillValue": F4(77.7)})
    assert end_of_line(declared, Device=device, **WINDS) <= 5.001
    assert end_of_line(declared, Device=device, MissingValue=[], **WINDS) > 6


def test_no_seed_goes_where_the_mask_has_its_fill_value(tmp_path):
    tracer = simple.GPUStreamTracer(
        sea(tmp_path / "a.nc", *SPELLINGS["huge"][:3]),
        SeedType="Random Points",
        Coordinates="Cartesian",
        **WINDS,
    )
    tracer.SeedType.Mask = "u"
    tracer.UpdatePipeline()
    assert 4.9 < tracer.SeedType.GetClientSideObject().GetOutput().GetBounds()[1] <= 5


def speeds(size, sea, land):
    data = image((size, size, size))
    return with_field(
        data, lambda x, y, z: [np.where(x > 2, *pair) for pair in zip(land, sea)], "f4"
    )


@pytest.mark.parametrize("fill", [1e20, -1e34, 9.96921e36])
def test_with_no_file_what_cannot_be_a_velocity_is_missing(device, fill):
    lines = trace(speeds(5, (1, 0, 0), (fill, fill, 0)), [(0.5, 2, 2)], device)
    assert list(cell_array(lines, "ReasonForTermination")) == [7]
    apart = image((2, 1, 1))
    add(apart.GetPointData(), u=np.array([1, fill]), v=np.array([0, fill]))
    assert np.isnan(point_array(probe(apart, [(0.5, 0, 0)], device), "v")).all()


def test_one_fill_value_in_a_large_field_is_found(device):
    data = speeds(50, (1, 0, 0), (1, 0, 0))
    point_array(data, "v")[7 + 50 * (2 + 50 * 2)] = 1e20
    lines = trace(data, [(0.5, 2, 2)], device)
    assert list(cell_array(lines, "ReasonForTermination")) == [7]
    assert 5 < lines.GetBounds()[1] <= 6.001


@pytest.mark.parametrize(
    "rest, lid",
    [(0, (1000, 1000, 0)), (0, (-9999, -9999, 0)), (1e20, (1e20, 0, 0)), (1e19, (1e22, 0, 0))],
)
def test_true_data_is_never_dropped(device, rest, lid):
    data = speeds(5, (rest, 0, 0), lid)
    add(data.GetPointData(), density=1e21 * (points_of(data)[:, 0] > 2))
    samples = probe(data, data, device)
    for name in "v", "density":
        np.testing.assert_array_equal(point_array(samples, name), point_array(data, name))


def test_zero_is_missing_only_where_the_whole_vector_is(device):
    lines = trace(speeds(5, (1, 0, 0), (0, 0, 0)), [(0.5, 2, 2)], device, MissingValue=0)
    assert list(cell_array(lines, "ReasonForTermination")) == [7]
    assert lines.GetBounds()[1] > 1.5
