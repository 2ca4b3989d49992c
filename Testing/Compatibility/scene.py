"""A scene that uses every filter, with settings that are not the defaults.

Each release keeps it here as <version>.pvsm and <version>.py, never to be edited. To write them:
PV_PLUGIN_PATH=build/lib/plugins xvfb-run pvpython Testing/Compatibility/scene.py <version>
"""

import sys
from pathlib import Path

import numpy as np
from paraview import servermanager, simple, smstate
from vtkmodules.util.numpy_support import vtk_to_numpy

PERIODIC = "Periodic With Repeated End"
# name: (filter, its inputs, its settings, its seeds' settings)
SCENE = {
    "flow": ("AnalyticFlow", {}, {"Dimensions": [12, 13, 14], "Noise": 0.02, "NoiseSeed": 3}),
    "ball": ("Sphere", {}, {"Center": [3, 3, 3], "Radius": 1.5}),
    "masked": (
        "Calculator",
        {"Input": "flow"},
        {"ResultArrayName": "inside", "Function": "coordsX < 5"},
    ),
    "clean": (
        "GPUDivergenceFreeProjection",
        {"Input": "masked"},
        {"Mask": ["POINTS", "inside"], "BoundaryY": PERIODIC, "ResultArrayName": "u"},
    ),
    "image": (
        "GPUResampleToImage",
        {"Input": "clean"},
        {"SamplingDimensions": [9, 10, 11], "FillValue": -1, "Device": "CPU"},
    ),
    "spaced": (
        "GPUResampleToImage",
        {"Input": "masked"},
        {"UseSamplingSpacing": 1, "SamplingSpacing": [1, 2, 0.7], "Mask": ["POINTS", "inside"]},
    ),
    "probe": (
        "GPUResampleWithDataset",
        {"SourceDataArrays": "clean", "DestinationMesh": "ball"},
        {"PassPointArrays": 1, "BoundaryZ": "Clamp", "Arrays": ["u"], "ComputeGradient": 1},
    ),
    "line": (
        "GPUStreamTracer",
        {"Input": "flow"},
        {"IntegratorType": "Runge-Kutta 2", "Precision": "Single", "SeedType": "Line"},
        {"Point1": [1, 2, 3], "Point2": [4, 4, 4], "Resolution": 5},
    ),
    "plane": (
        "GPUStreamTracer",
        {"Input": "flow"},
        {"MaximumStreamlineLength": 2, "Interpolation": "Cubic", "SeedType": "Plane Grid"},
        {"Origin": [1, 2, 3], "Normal": [0, 1, 0], "Resolution": [3, 4]},
    ),
    "random": (
        "GPUStreamTracer",
        {"Input": "clean"},
        {
            "Vectors": ["POINTS", "u"],
            "IntegrationDirection": "FORWARD",
            "SeedType": "Random Points",
        },
        {"NumberOfPoints": 17, "RandomSeed": 4, "Mask": ["POINTS", "inside"]},
    ),
    "gyre": ("AnalyticFlow", {}, {"Flow": "Double Gyre", "Dimensions": [21, 11, 1]}),
    "rake": ("Line", {}, {"Point1": [0.2, 0.3, 0], "Point2": [1.7, 0.6, 0]}),
    "paths": (
        "GPUPathlines",
        {"Input": "gyre", "SeedSource": "rake"},
        {"StartTime": 3, "EndTime": 1, "TimeStep": 0.2},
    ),
    "ridges": (
        "GPUFTLE",
        {"Input": "gyre"},
        {"IntegrationTime": 2.5, "SamplingDimensions": [9, 8, 1]},
    ),
    "parts": (
        "GPUHelmholtzDecomposition",
        {"Input": "masked"},
        {"Mask": ["POINTS", "inside"], "OutsideMask": "Solid", "BoundaryZ": "Wall"},
    ),
    "dye": (
        "GPUAdvect",
        {"Input": "masked"},
        {
            "Vectors": ["POINTS", "Velocity"],
            "Arrays": ["inside"],
            "StartTime": -1,
            "Decay": 0.2,
            "Scheme": "Semi-Lagrangian",
            "SourceShape": "Sphere",
            "SourceCenter": [2, 3, 4],
        },
    ),
    "smoke": (
        "GPUSmoke",
        {"Input": "masked"},
        {
            "Vectors": ["POINTS", "Velocity"],
            "SourceShape": "Array",
            "SourceArray": ["POINTS", "inside"],
            "BoundaryX": "Wall",
        },
    ),
    "ends": (
        "GPUStreamTracerWithCustomSource",
        {"Input": "flow", "SeedSource": "ball"},
        {
            "EndPointsOnly": 1,
            "IntegrationStepUnit": "Time",
            "BoundaryX": PERIODIC,
            "WrapPeriodicLines": 0,
        },
    ),
}


def build(names, prefix=""):
    made = {}
    for name in names:
        kind, inputs, settings, *seeds = SCENE[name]
        inputs = {port: made[source] for port, source in inputs.items()}
        simple.SetActiveSource(next(iter(inputs.values()), None))
        made[name] = getattr(simple, kind)(registrationName=prefix + name, **inputs)
        for label, value in settings.items():
            setattr(made[name], label, value)
        for label, value in (seeds[0] if seeds else {}).items():
            setattr(made[name].SeedType, label, value)
        made[name].UpdatePipeline()
    return made


def check():
    """Every output of the loaded scene equals that of the scene made afresh."""
    loaded = {name: source for (name, _), source in simple.GetSources().items()}
    assert len(loaded) >= 10
    for name, fresh in build([name for name in SCENE if name in loaded], "fresh ").items():
        for source in loaded[name], fresh:
            source.UpdatePipeline(0)
        old, new = servermanager.Fetch(loaded[name]), servermanager.Fetch(fresh)
        assert old.GetNumberOfPoints() == new.GetNumberOfPoints() > 0, name
        # A Python state has 16 digits of the bounds that defaults come from.
        np.testing.assert_allclose(old.GetBounds(), new.GetBounds(), atol=1e-6, err_msg=name)
        assert old.GetPointData().GetNumberOfArrays() == new.GetPointData().GetNumberOfArrays()
        for array in map(
            new.GetPointData().GetArray, range(new.GetPointData().GetNumberOfArrays())
        ):
            kept = vtk_to_numpy(old.GetPointData().GetArray(array.GetName()))
            np.testing.assert_allclose(kept, vtk_to_numpy(array), atol=1e-6, err_msg=name)


def save(stem):
    simple.SaveState(f"{stem}.pvsm")
    Path(f"{stem}.py").write_text(smstate.get_state())


if __name__ == "__main__":
    build(SCENE)
    save(Path(__file__).with_name(sys.argv[1]))
