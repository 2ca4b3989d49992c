"""A scene that uses every filter, with settings that are not the defaults."""

from pathlib import Path

from paraview import simple, smstate

PERIODIC = "Periodic With Repeated End"
TIME = 0.5  # at which results are taken, so that dye and smoke have moved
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
    "denoised": (
        "GPUDenoiseFlow",
        {"Input": "masked"},
        {"Confidence": ["POINTS", "inside"], "Smoothing": 2},
    ),
    "pressure": ("GPUPressure", {"Input": "denoised"}, {"Density": 3, "Viscosity": 0.1}),
    "rate": ("GPUFlowRate", {"Input": "denoised"}, {"PlaneNormal": [0, 1, 1]}),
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
    "torus": (
        "AnalyticFlow",
        {},
        {"Flow": "Tokamak", "Dimensions": [33, 33, 9], "Perturbation": 0},
    ),
    "radius": ("Line", {}, {"Point1": [3.1, 0, 0], "Point2": [3.5, 0, 0], "Resolution": 2}),
    "section": (
        "GPUPoincareMap",
        {"Input": "torus", "SeedSource": "radius"},
        {"NumberOfCrossings": 9},
    ),
    "sheet": (
        "GPUStreamSurface",
        {"Input": "torus", "SeedSource": "radius"},
        {"EdgeLength": 0.2, "MaximumStreamlineLength": 2},
    ),
    "map": ("GPUFieldLineMap", {"Input": "flow", "SeedSource": "ball"}, {"Interpolation": "Cubic"}),
    "globe": (
        "AnalyticFlow",
        {},
        {"Flow": "Globe Rotation", "Dimensions": [25, 13, 1], "Tilt": 70},
    ),
    "spaced lines": (
        "GPUEvenlySpacedStreamlines",
        {"Input": "globe"},
        {"SeparatingDistance": 30, "OutputCoordinates": "Cartesian", "PlanetRadius": 2},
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


def save(stem):
    simple.SaveState(f"{stem}.pvsm")
    Path(f"{stem}.py").write_text(smstate.get_state())
