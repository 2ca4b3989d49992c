"""Every real file, from its reader straight into each filter."""

import os

import numpy as np
import pytest
from paraview import simple
from scipy.interpolate import RegularGridInterpolator
from vtkmodules.util.numpy_support import vtk_to_numpy

from support import figure, lines_of, point_array, points_of, rms, stock_divergence

simple.LoadPlugin(os.environ["CUDAFLOW_PLUGIN"], ns=vars(simple))

# The vectors or their components, the mask, a line of seeds, and the length to trace.
AORTA = (["velocity"], "mask", (28.5, 29, 21.4), (28.5, 37, 21.4), 60)
FILES = {
    "carotid.vtk": (["vectors"], None, (131.6, 116.3, 5), (134.6, 116.3, 5), 100),
    "aorta_mri_noisy.vti": AORTA,
    "aorta_cfd_fine.vti": AORTA,
    "RectGrid2.vtk": (["vectors"], None, (-1.1, -1, 0.3), (-1.1, 1, 0.3), 5),
    "orszag_tang_3d.vtk": (["BX1", "BX2", "BX3"], None, (0.1,) * 3, (0.9,) * 3, 3),
    "field_loop.vtk": (["Bx1", "Bx2", "Bx3"], None, (0.05, 0, 0), (0.25, 0, 0), 2),
    "piv_cavity.pvd": (["velocity"], "CHC", (2180, 300, 0), (2180, 1450, 0), 2000),
    "Ustorm.cdf": (["u", "v"], None, (-100, 25, 48), (-100, 55, 48), 100),
}


def output_of(proxy):
    proxy.UpdatePipeline()
    return proxy.GetClientSideObject().GetOutputDataObject(0)


def open_file(path, with_nan=False):
    if path.suffix != ".cdf":
        return simple.OpenDataFile(str(path))
    halves = [simple.NetCDFReader(FileName=[str(path.with_name(f"{c}storm.cdf"))]) for c in "UV"]
    for reader in halves:
        reader.Dimensions, reader.SphericalCoordinates = "(timestep, lat, lon)", 0
    both = simple.AppendAttributes(Input=halves)  # each file has one component
    if not with_nan:
        return both
    data = output_of(both).NewInstance()
    data.DeepCopy(output_of(both))
    for wind in point_array(data, "u"), point_array(data, "v"):
        wind[wind == -9999] = np.nan
    reference = simple.TrivialProducer()
    reference.GetClientSideObject().SetOutput(data)
    return reference


class Case:
    """A file, and its field as SciPy interpolates it."""

    def __init__(self, path):
        self.arrays, self.mask, *self.seeds, self.length = FILES[path.name]
        self.reader = open_file(path)
        self.data = output_of(open_file(path, with_nan=True))
        self.on_cells = not self.data.GetPointData().HasArray(self.arrays[0])
        size = self.data.GetDimensions()
        points = points_of(self.data).reshape(*size[::-1], 3)
        self.axes = [points[0, 0, :, 0], points[0, :, 0, 1], points[:, 0, 0, 2]]
        self.solid = [a for a in range(3) if size[a] > 1]

    def values(self, data, arrays=None):
        attributes = data.GetAttributes(
            self.on_cells and data.GetNumberOfCells() == self.data.GetNumberOfCells()
        )
        columns = [vtk_to_numpy(attributes.GetArray(name)) for name in arrays or self.arrays]
        table = np.column_stack(columns).astype(float)
        return np.pad(table, [(0, 0), (0, 3 - table.shape[1])])

    def velocity_at(self, where):
        axes = [self.axes[a] for a in self.solid][::-1]
        where = np.clip(where[:, self.solid[::-1]], [a[0] for a in axes], [a[-1] for a in axes])
        table = self.values(self.data).reshape(*[len(a) - self.on_cells for a in axes], 3)
        if not self.on_cells:
            return RegularGridInterpolator(axes, table)(where)
        return table[tuple(np.searchsorted(a[1:-1], x, "right") for a, x in zip(axes, where.T))]

    def apply(self, kind, **properties):
        proxy = kind(Input=self.reader, **properties)
        if self.arrays[0] == "u" and "Coordinates" in proxy.ListProperties():
            proxy.Coordinates = "Cartesian"  # the storm has time along z
        if len(self.arrays) > 1:
            for axis, name in zip("XYZ", self.arrays):
                setattr(proxy, "Component" + axis, ["CELLS" if self.on_cells else "POINTS", name])
        return proxy


@pytest.fixture(params=FILES)
def case(request, shared):
    return Case(shared / "data" / request.param)


def test_no_file_is_left_out(shared):
    files = {path.name for path in (shared / "data").glob("*.*")}
    assert files - set(FILES) == {"LICENSES.txt", "README.md", "Vstorm.cdf"}


def test_lines_run_along_the_field(case, device, messages):
    tracer = case.apply(simple.GPUStreamTracer, Device=device, MaximumStreamlineLength=case.length)
    tracer.SeedType.Point1, tracer.SeedType.Point2 = case.seeds
    tracer.SeedType.Resolution = 19
    tracer.IntegratorType, tracer.InitialStepLength = "Runge-Kutta 4", 0.05
    lines = output_of(tracer)
    assert lines.GetNumberOfLines() == 40
    points, time = points_of(lines), point_array(lines, "IntegrationTime")
    assert np.isfinite(points).all()
    starts = np.concatenate([ids[:-1] for ids in lines_of(lines)])
    moves = (points[starts + 1] - points[starts]) * np.sign(np.diff(time))[starts, None]
    flow = case.velocity_at((points[starts + 1] + points[starts]) / 2)
    speed = np.linalg.norm(flow, axis=1)
    # Near a sink the direction changes within a step.
    moving = speed > 0.2 * np.median(speed[time[starts] == 0])
    cosines = (moves * flow).sum(1)[moving] / (np.linalg.norm(moves, axis=1) * speed)[moving]
    assert moving.sum() > 2000
    assert np.median(cosines) > 0.99999


def test_samples_are_scipys(case, device):
    resampler = simple.GPUResampleToImage(Input=case.reader, Device=device)
    resampler.SamplingDimensions = [(18, 14, 12)[a] if a in case.solid else 1 for a in range(3)]
    result = output_of(resampler)
    expected = case.velocity_at(points_of(result))
    assert point_array(result, "vtkValidPointMask").all()
    np.testing.assert_allclose(case.values(result), expected, atol=1e-6 * np.nanmax(abs(expected)))


def test_the_projection_leaves_no_divergence(case, device, messages):
    clean = case.apply(simple.GPUDivergenceFreeProjection, Device=device, DoubleOutput=1)
    if case.mask:
        clean.Mask = ["POINTS", case.mask]
    result = output_of(clean)
    assert "converge" not in messages()  # it may remark on a large change
    before, after = case.values(case.data), case.values(result, ["DivergenceFree"])
    known = np.isfinite(after).all(1)
    assert known.mean() > 0.02
    # A projection is orthogonal, so it takes energy away; the weights are even on these grids.
    assert 0.7 < rms(after[known]) / rms(before[known]) < 1.001

    if case.on_cells:  # stock's gradient of cell data is another stencil
        shape = [len(case.axes[a]) - 1 for a in case.solid][::-1]

        def divergence(v):
            sides = [
                np.gradient(v[:, a].reshape(shape), np.diff(case.axes[a]).mean(), axis=-1 - a)
                for a in case.solid
            ]
            return sum(sides)[(slice(1, -1),) * len(shape)]

        assert rms(divergence(after)) < 1e-4 * rms(divergence(before))
    else:
        left = stock_divergence(result, "DivergenceFree")
        assert (
            rms(left[np.isfinite(left)])
            < 1e-4 * clean.FieldData["CudaFlowDivergenceBefore"].GetRange()[0]
        )


def test_a_readers_time_steps_pass_through_every_filter(shared, device, messages):
    case = Case(shared / "data/piv_cavity.pvd")
    spot = simple.PointSource(Center=[2180, 700, 0])
    filters = [
        simple.GPUResampleWithDataset(SourceDataArrays=case.reader, DestinationMesh=spot),
        simple.GPUStreamTracerWithCustomSource(
            Input=case.reader, SeedSource=spot, Vectors="velocity"
        ),
        simple.GPUResampleToImage(
            Input=case.reader, UseSamplingSpacing=1, SamplingSpacing=[32] * 3
        ),
        simple.GPUDivergenceFreeProjection(Input=case.reader, Vectors="velocity", Mask="CHC"),
    ]
    seen = set()
    for time in case.reader.TimestepValues:
        for proxy in filters:
            proxy.Device = device
            proxy.UpdatePipeline(time)
            output = proxy.GetClientSideObject().GetOutputDataObject(0)
            case.data = case.reader.GetClientSideObject().GetOutputDataObject(0)
            expected = case.velocity_at(points_of(output)[:1])
            np.testing.assert_allclose(point_array(output, "velocity")[:1], expected, atol=1e-4)
            seen.add(tuple(expected[0]))
    assert len(seen) == 2 * 6
    assert "ERR" not in messages()


def test_the_storm_gives_the_lines_that_it_gives_with_nan(shared, device, messages):
    storm = Case(shared / "data/Ustorm.cdf")
    assert point_array(output_of(storm.reader), "u").min() == -9999
    found = []
    for with_nan in False, True:
        storm.reader = open_file(shared / "data/Ustorm.cdf", with_nan)
        tracer = storm.apply(simple.GPUStreamTracer, Device=device, MaximumStreamlineLength=100)
        tracer.SeedType.Point1, tracer.SeedType.Point2 = (-70, 25, 48), (-70, 55, 48)
        found.append(output_of(tracer))
    assert figure(found[1], "LinesByReason")[7] > 100
    np.testing.assert_array_equal(*map(points_of, found))
    np.testing.assert_array_equal(*(point_array(lines, "u") for lines in found))
    assert "ERR" not in messages()


def test_the_storm_winds_decompose_with_their_missing_corners(shared, device):
    storm = Case(shared / "data/Ustorm.cdf")
    result = output_of(storm.apply(simple.GPUHelmholtzDecomposition, Device=device))
    winds = np.stack([point_array(storm.data, name) for name in "uv"], 1)
    known = np.isfinite(winds).all(1)
    assert 0.5 < known.mean() < 0.95
    total = sum(point_array(result, name) for name in ("CurlFree", "DivergenceFree", "Harmonic"))
    np.testing.assert_allclose(total[known, :2], winds[known], atol=1e-5)
    assert np.isnan(total[~known]).all()
    assert (np.isfinite(point_array(result, "Potential")) == known).all()
    assert figure(result, "EnergyShares").argmax() == 1  # weather is mostly rotation
