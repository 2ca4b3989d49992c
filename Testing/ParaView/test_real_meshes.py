"""Every real mesh, straight from its reader, beside ParaView's own probe and tracer."""

import os

import numpy as np
import pytest
from paraview import simple
from vtkmodules.vtkFiltersCore import vtkImplicitPolyDataDistance

from support import cell_array, lines_of, point_array, points_of

simple.LoadPlugin(os.environ["CUDAFLOW_PLUGIN"], ns=vars(simple))

# The vectors, a line of seeds, and the length to trace.
MESHES = {
    "combxyz.bin": (("POINTS", "Momentum"), (3, -3, 28), (3, 3, 28), 40),
    "bluntfinxyz.bin": (("POINTS", "Momentum"), (-3, 0.05, 0.02), (-3, 0.05, 1), 30),
    "sqnz_s.adf.cgns": (("CELLS", "Momentum"), (-1.1, 0.1, 0.11), (-1.1, 0.9, 0.92), 5),
    "StaticMixer.cgns": (("POINTS", "Velocity"), (-1.5, 0.1, 0.5), (1.5, 0.1, 0.5), 40),
    "heating_coil.vtu": (("POINTS", "Velocity"), (0.55, 0.05, 0.1), (0.95, 0.05, 0.1), 5),
    "disk_out_ref.ex2": (("POINTS", "V"), (-4, 0.1, 5), (4, 0.1, 5), 60),
    "disk_out_ref_surface.vtp": (("POINTS", "V"), (0.3, 0.1, 0), (3, 0.1, 0), 20),
    "cylinder/cylinder_Re35.case": (("POINTS", "velocity"), (1, -2, 0), (1, 2, 0), 20),
    "cavity/case.foam": (("POINTS", "U"), (0.061, 0.01, 0.005), (0.061, 0.095, 0.005), 0.5),
    "enzo/moving7_0010.hierarchy": (("CELLS", "v"), (0.6, 0.61, 0.62), (0.9, 0.89, 0.88), 1),
    "wcofs.pvd": (("POINTS", "velocity"), (-124.4, 44, 0), (-124.9, 45.6, 0), 3),
}


def open_mesh(path):
    if path.suffix == ".bin":
        return simple.PLOT3DReader(FileName=str(path), QFileName=str(path).replace("xyz.", "q."))
    if path.suffix == ".hierarchy":
        reader = simple.EnzoReader(FileNames=[str(path)], Level=8)
        reader.CellArrayStatus = [f"{axis}-velocity" for axis in "xyz"]
        vector = '"x-velocity"*iHat+"y-velocity"*jHat+"z-velocity"*kHat'
        reader.UpdatePipeline()
        return simple.Calculator(
            Input=reader, AttributeType="Cell Data", ResultArrayName="v", Function=vector
        )
    reader = simple.OpenDataFile(str(path))
    if path.suffix == ".cgns":
        reader.PointArrayStatus = reader.PointArrayStatus.Available
        reader.CellArrayStatus = reader.CellArrayStatus.Available
    return reader


def output_of(proxy, time=None):
    proxy.UpdatePipeline(time)
    output = proxy.GetClientSideObject().GetOutputDataObject(0)
    copy = output.NewInstance()
    copy.DeepCopy(output)
    return copy


def source_of(positions):
    return simple.PolyPointSource(Points=list(np.ravel(positions)))


class Case:
    def __init__(self, folder, name):
        self.vectors, *ends, self.length = MESHES[name]
        self.seeds = np.linspace(*ends, 20)
        self.reader = open_mesh(folder / "data/meshes" / name)
        self.time = 2.5 if "cavity" in name else 0
        self.reader.UpdatePipeline(self.time)
        self.is_surface = "surface" in name

    def lines(self, make, seeds, step=None, **options):
        """With no step, one of a fifth of the cell's length."""
        tracer = make(Input=self.reader, SeedSource=source_of(seeds), Vectors=list(self.vectors))
        options |= {
            "IntegratorType": "Runge-Kutta 4",
            "IntegrationStepUnit": "Length" if step else "Cell Length",
            "InitialStepLength": step or 0.2,
            "MaximumStreamlineLength": self.length,
            "SurfaceStreamlines": self.is_surface,
        }
        for label, value in options.items():
            setattr(tracer, label, value)
        output = output_of(tracer, self.time)
        points, times = points_of(output), point_array(output, "IntegrationTime")
        keys = [
            (seed, times[line[-1]] > 0)
            for seed, line in zip(cell_array(output, "SeedIds"), lines_of(output))
        ]
        return {key: points[line] for key, line in zip(keys, lines_of(output))}

    def stock_lines(self, seeds, step=None):
        return self.lines(
            simple.StreamTracerWithCustomSource,
            seeds,
            step,
            InterpolatorType="Interpolator with Cell Locator",
        )


@pytest.fixture(scope="module", params=MESHES)
def case(request, shared):
    return Case(shared, request.param)


def gaps(line, other):
    """The last step of either may be cut short."""
    count = min(len(line), len(other)) - 1
    return np.linalg.norm(line[:count] - other[:count], axis=1)


def steps_of(line):
    return np.linalg.norm(np.diff(line, axis=0), axis=1)


def test_lines_are_stocks_for_as_long_as_those_are_stable(case, device):
    def our_lines(step=None):
        return case.lines(
            simple.GPUStreamTracerWithCustomSource, case.seeds, step, Device=device, EndOnBoundary=0
        )

    if case.vectors == ("CELLS", "v") and simple.GetParaViewVersion() >= (6, 0):
        pytest.skip("on AMR, ParaView 6's lines are 0.02 cell from those of 5.11, which are ours")
    stock, ours = case.stock_lines(case.seeds), our_lines()
    assert np.median(
        [steps_of(ours[key])[0] / steps_of(line)[0] for key, line in stock.items()]
    ) == pytest.approx(1, abs=1e-3)

    # Steps of one length, since on a face either cell's length would be right.
    cell = 5 * np.median(np.concatenate([steps_of(line) for line in stock.values()]))
    stock, ours = case.stock_lines(case.seeds, cell / 5), our_lines(cell / 5)
    along = (case.seeds[1] - case.seeds[0]) / np.linalg.norm(case.seeds[1] - case.seeds[0])
    nudged = case.stock_lines(case.seeds + 1e-3 * cell * along, cell / 5)
    compared = 0
    for key, line in stock.items():
        apart = gaps(line, nudged[key])
        goes_on = steps_of(line)[: len(apart)] > 0.8 * cell / 5  # and does not rattle round a sink
        moves = np.diff(line, axis=0, prepend=[2 * line[0] - line[1]])[: len(apart) + 1]
        goes_on &= np.sum(moves[1:] * moves[:-1], 1) > 0.5 * (cell / 5) ** 2  # or round a vortex
        stable = np.cumprod((apart < 1e-2 * cell) & goes_on).sum()
        assert len(ours[key]) >= stable
        assert gaps(line, ours[key])[:stable].max(initial=0) < 1e-2 * cell
        compared += stable
    assert compared > 1000


def test_probes_are_stocks(case, device):
    low, high = np.reshape(case.reader.GetDataInformation().GetBounds(), (3, 2)).T
    along_lines = np.vstack(list(case.stock_lines(case.seeds).values()))[::3]
    probes = source_of(
        np.vstack([np.random.default_rng(0).uniform(low, high, (2000, 3)), along_lines])
    )
    stock, ours = (
        output_of(make(SourceDataArrays=case.reader, DestinationMesh=probes, **options), case.time)
        for make, options in (
            (simple.ResampleWithDataset, {}),
            (simple.GPUResampleWithDataset, {"Device": device}),
        )
    )
    valid, our_valid = (point_array(output, "vtkValidPointMask") == 1 for output in (stock, ours))
    assert valid.sum() > 1000
    assert (our_valid >= valid).all()
    assert (our_valid != valid).mean() < 1e-3
    a, b = (point_array(output, case.vectors[1])[valid] for output in (stock, ours))
    # Stock takes a point a thousandth outside a cell for inside, and may so come to a NaN.
    assert (np.isnan(a) != np.isnan(b)).mean() < 1e-3
    assert np.nanmax(np.abs(a - b)) < 1e-3 * np.nanmax(np.abs(a))


def test_a_volume_beside_its_patches_gives_the_lines_of_the_volume_alone(shared, device):
    def lines_with(regions):
        reader = open_mesh(shared / "data/meshes/cavity/case.foam")
        reader.MeshRegions = regions(reader.MeshRegions.Available)
        reader.UpdatePipeline(2.5)
        seeds = source_of(np.linspace((0.005, 0.099, 0.005), (0.095, 0.097, 0.005), 20))
        tracer = simple.GPUStreamTracerWithCustomSource(
            Input=reader,
            SeedSource=seeds,
            Vectors=["POINTS", "U"],
            Device=device,
            MaximumStreamlineLength=0.5,
        )
        return points_of(output_of(tracer, 2.5)), reader.GetDataInformation().GetNumberOfCells()

    (alone, cells), (beside, more_cells) = lines_with(lambda _: ["internalMesh"]), lines_with(list)
    assert (cells, more_cells) == (400, 1280)
    assert len(alone) > 2000
    assert (alone == beside).all()
    assert alone.min() > -1e-9
    assert alone.max() < 0.1 + 1e-8


def test_lines_cut_no_corner_of_a_faceted_wall(shared, device):
    disk = open_mesh(shared / "data/meshes/disk_out_ref.ex2")
    angles = np.linspace(0, 6, 100)
    seeds = source_of(np.c_[3.83 * np.cos(angles), 3.83 * np.sin(angles), -1 - angles])
    lines = simple.GPUStreamTracerWithCustomSource(
        Input=disk, SeedSource=seeds, Vectors="V", Device=device
    )
    found = simple.GPUResampleWithDataset(
        SourceDataArrays=disk, DestinationMesh=lines, ComputeTolerance=0, Tolerance=1e-5
    )
    valid = point_array(output_of(found), "vtkValidPointMask")
    assert len(valid) > 2000
    assert valid.all()


def test_default_settings_lose_no_line_in_the_coil(shared, device):
    coil = open_mesh(shared / "data/meshes/heating_coil.vtu")
    tracer = simple.GPUStreamTracer(
        Input=coil, SeedType="Random Points", Device=device, MaximumStreamlineLength=50
    )
    tracer.SeedType.NumberOfPoints = 200
    lines = output_of(tracer)
    assert lines.GetNumberOfCells() == 400
    left = [
        line[-1]
        for line, reason in zip(lines_of(lines), cell_array(lines, "ReasonForTermination"))
        if reason == 1
    ]
    walls = vtkImplicitPolyDataDistance()
    walls.SetInput(output_of(simple.ExtractSurface(Input=coil)))
    gaps = np.abs([walls.EvaluateFunction(end) for end in points_of(lines)[left]])
    assert len(left) > 380
    assert np.quantile(gaps, 0.99) < 1e-7
    assert gaps.max() < 1e-4  # the distance is to triangles, and a few walls are warped quads
