"""Runs every filter as a user's script would, and has each rank save its piece of each result.

pipelines.py SHARED INPUTS OUTPUT [PORT]: run it with pvbatch, or with pvpython and a server's port.
"""

import sys
from pathlib import Path

from paraview import simple

SHARED, INPUTS, OUTPUT = map(Path, sys.argv[1:4])
if sys.argv[4:]:
    simple.Connect("localhost", int(sys.argv[4]))
SAVE = """
import sys
sys.path.insert(0, {folder!r})
from pieces import save
save(self.GetInputDataObject(0, 0), {path!r})
"""
REPEATED = "Periodic With Repeated End"


def keep(name, source, time=None):
    script = SAVE.format(folder=str(Path(__file__).parent), path=str(OUTPUT / name))
    saver = simple.ProgrammableFilter(Input=source, Script=script, OutputDataSetType="vtkPolyData")
    saver.UpdatePipeline(time)


def updated(source):
    source.UpdatePipeline()
    return source


def tracer(data, seed_type, seeds, **options):
    lines = simple.GPUStreamTracer(Input=data, SeedType=seed_type, **options)
    for name, value in seeds.items():
        setattr(lines.SeedType, name, value)
    return lines


flow = updated(simple.AnalyticFlow(Dimensions=[27, 24, 22], Noise=0.03, DoubleOutput=1))
ball = simple.Sphere(Center=[3, 3, 3], Radius=2.5)
keep("lines", tracer(flow, "Random Points", {"NumberOfPoints": 50}, MaximumStreamlineLength=20))
keep(
    "one line", tracer(flow, "Random Points", {"NumberOfPoints": 1}, IntegrationDirection="FORWARD")
)
periodic = {"BoundaryX": REPEATED, "BoundaryY": "Periodic", "BoundaryZ": REPEATED}
keep("periodic lines", tracer(flow, "Line", {"Resolution": 9}, Interpolation="Cubic", **periodic))
keep(
    "long steps",
    simple.GPUStreamTracerWithCustomSource(
        Input=flow, SeedSource=ball, IntegratorType="Runge-Kutta 4", InitialStepLength=3
    ),
)
keep("end points", tracer(flow, "Plane Grid", {}, EndPointsOnly=1))
keep(
    "image",
    simple.GPUResampleToImage(Input=flow, SamplingDimensions=[13, 9, 11], ComputeGradient=1),
)
keep(
    "by spacing",
    simple.GPUResampleToImage(Input=flow, UseSamplingSpacing=1, SamplingSpacing=[0.7] * 3),
)
keep(
    "probe",
    simple.GPUResampleWithDataset(
        SourceDataArrays=flow, DestinationMesh=ball, Interpolation="Cubic"
    ),
)
clean = simple.GPUDivergenceFreeProjection(Input=flow, Tolerance=1e-9, BoundaryZ=REPEATED)
keep("solved projection", clean)
keep("solved chain", simple.GPUResampleToImage(Input=clean, SamplingDimensions=[6, 7, 8]))
keep("solved parts", simple.GPUHelmholtzDecomposition(Input=flow, Tolerance=1e-9))
keep("solved pressure", simple.GPUPressure(Input=flow, Viscosity=0.1, Tolerance=1e-9))

# Some ranks get a piece with no cells: only a face of their neighbour's.
tiny = updated(simple.AnalyticFlow(Dimensions=[3, 3, 2], Noise=0.03, DoubleOutput=1))
keep("solved tiny", simple.GPUDivergenceFreeProjection(Input=tiny, Tolerance=1e-9))
half = updated(simple.ExtractSubset(Input=flow, VOI=[0, 13, 0, 23, 0, 21]))
keep("solved half", simple.GPUDivergenceFreeProjection(Input=half, Tolerance=1e-9))

gyre = updated(
    simple.AnalyticFlow(Flow="Double Gyre", Dimensions=[41, 21, 1], NumberOfTimeSteps=11)
)
row = simple.Line(Point1=[0.1, 0.3, 0], Point2=[1.9, 0.6, 0], Resolution=10)
keep("pathlines", simple.GPUPathlines(Input=gyre, SeedSource=row))
streaks = simple.GPUPathlines(Input=gyre, SeedSource=row, OutputType="Streaklines")
keep("early streaklines", streaks, 4)
keep("late streaklines", streaks, 10)
keep("ftle", simple.GPUFTLE(Input=gyre, SamplingDimensions=[15, 9, 1], IntegrationTime=5), 2)

keep("spaced lines", simple.GPUEvenlySpacedStreamlines(Input=gyre, SeparatingDistance=0.1))
keep(
    "surface",
    simple.GPUStreamSurface(
        Input=flow,
        SeedSource=simple.Line(Point1=[2, 3, 3], Point2=[4, 3, 3]),
        MaximumStreamlineLength=1,
    ),
)
globe = updated(simple.AnalyticFlow(Flow="Globe Rotation", Dimensions=[73, 37, 1], Tilt=85))
keep("lines on a globe", tracer(globe, "Random Points", {"NumberOfPoints": 30}))

# Only some ranks have fill values in their pieces.
land = simple.Calculator(
    Input=flow,
    ResultArrayName="wind",
    Function="Velocity + 1e20 * (coordsX > 5) * (iHat + jHat + kHat)",
)
keep("land lines", tracer(land, "Random Points", {"NumberOfPoints": 50}, Vectors="wind"))

# Real data, from readers that split it in their own ways or not at all.
aorta = updated(simple.OpenDataFile(str(SHARED / "data/aorta_mri_noisy.vti")))
in_mask = {"NumberOfPoints": 40, "Mask": ["POINTS", "mask"]}
keep("aorta lines", tracer(aorta, "Random Points", in_mask, Mask=["POINTS", "mask"]))
keep(
    "solved aorta",
    simple.GPUDivergenceFreeProjection(
        Input=aorta, Mask=["POINTS", "mask"], Tolerance=1e-9, DoubleOutput=1
    ),
)
for name in "carotid.vtk", "RectGrid2.vtk", "field_loop.vtk":
    data = updated(simple.OpenDataFile(str(SHARED / "data" / name)))
    field = {"ComponentX": "Bx1", "ComponentY": "Bx2"} if name == "field_loop.vtk" else {}
    keep(f"{name} lines", tracer(data, "Random Points", {"NumberOfPoints": 20}, **field))
    keep(f"{name} image", simple.GPUResampleToImage(Input=data, SamplingDimensions=[9, 8, 7]))
cavity = updated(simple.OpenDataFile(str(SHARED / "data/piv_cavity.pvd")))
keep(
    "cavity ftle",
    simple.GPUFTLE(
        Input=cavity,
        SamplingDimensions=[9, 9, 1],
        IntegrationTime=cavity.TimestepValues[2] - cavity.TimestepValues[0],
    ),
)

blocks = updated(simple.OpenDataFile(str(INPUTS / "blocks.vtm")))
keep("block lines", tracer(blocks, "Random Points", {"NumberOfPoints": 20}))
keep(
    "solved blocks",
    simple.GPUDivergenceFreeProjection(Input=blocks, Tolerance=1e-9, DoubleOutput=1),
)
keep("onto blocks", simple.GPUResampleWithDataset(SourceDataArrays=flow, DestinationMesh=blocks))

# Meshes: as their readers split them, with ghost cells, and in blocks.
for name, vectors in (
    ("disk_out_ref.ex2", "V"),
    ("heating_coil.vtu", "Velocity"),
    ("combxyz.bin", "Momentum"),
):
    path = str(SHARED / "data/meshes" / name)
    mesh = (
        simple.PLOT3DReader(FileName=path, QFileName=path.replace("xyz.", "q."))
        if "xyz" in name
        else simple.OpenDataFile(path)
    )
    mesh = updated(
        simple.GhostCellsGenerator(Input=simple.RedistributeDataSet(Input=mesh))
        if "coil" in name
        else mesh
    )
    keep(
        f"mesh {name} lines",
        tracer(mesh, "Random Points", {"NumberOfPoints": 20}, MaximumSteps=200, Vectors=vectors),
    )
    keep(
        f"mesh {name} image",
        simple.GPUResampleToImage(Input=mesh, SamplingDimensions=[9, 8, 7], Arrays=[vectors]),
    )
quads = updated(simple.AppendDatasets(Input=gyre))
keep("mesh pathlines", simple.GPUPathlines(Input=quads, SeedSource=row))
keep(
    "mesh ftle",
    simple.GPUFTLE(Input=quads, SamplingDimensions=[15, 9, 1], IntegrationTime=5),
    2,
)
