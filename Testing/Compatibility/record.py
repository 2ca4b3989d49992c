"""What users' programs rely on, written down so that later builds can be held against it.

Each release runs this once, and its files are never edited or written again:

    export PV_PLUGIN_PATH=build/lib/plugins PYTHONPATH=Testing:build/lib/plugins/CudaFlow
    xvfb-run pvpython Testing/Compatibility/record.py <version>

<version>.pvsm and <version>.py hold the scene, <version>.names.json the public names, and
<version>.results.json a sample of each of the scene's outputs. Both of those map a path to a value.
"""

import json
import re
import sys
from pathlib import Path

import cudaflow
import numpy as np
from paraview import servermanager, simple
from vtkmodules.util.numpy_support import vtk_to_numpy

from Compatibility import scene

KEPT = Path(__file__).resolve().parent
ROOT = KEPT.parents[1]
# What VTK adds to every class, and what the manual leaves out.
PRIVATE = re.compile(
    r"_|InjectGpuFaults|ModifyRequest|IsA|IsTypeOf|\w*New\w*|SafeDown|\w*Generations"
)
# These differ from run to run.
TIMINGS = {"CudaFlowDevice", "CudaFlowSeconds", "CudaFlowUploadedBytes"}
SAMPLES = 24
# Results that were wrong in a release, and the reason. CHANGELOG.md tells users of each.
CORRECTED = {"0.1.0": {}}


def plain(value):
    """As JSON holds it."""
    if isinstance(value, float) and not np.isfinite(value):
        return str(value)
    if value is None or isinstance(value, (bool, int, float, str)):
        return value
    return [plain(item) for item in value[:]]


def properties_of(path, proxy):
    """Each property's name in Python and in state files, with its default and its choices."""
    names = {}
    for label in proxy.ListProperties():
        wrapped = proxy.GetProperty(label)
        stored = wrapped.SMProperty
        names[f"{path}/{label}/stored as"] = proxy.SMProxy.GetPropertyName(stored)
        if stored.IsA("vtkSMVectorProperty") and not stored.GetInformationOnly():
            names[f"{path}/{label}/default"] = plain(getattr(proxy, label))
        if choices := stored.FindDomain("vtkSMEnumerationDomain"):
            for i in range(choices.GetNumberOfEntries()):
                names[f"{path}/{label}/{choices.GetEntryText(i)}"] = choices.GetEntryValue(i)
    return names


def proxy_names():
    """The defaults are those on Hill's vortex."""
    flow = simple.AnalyticFlow(Flow="Hill's Vortex", Dimensions=[5, 5, 5])
    flow.UpdatePipeline()
    proxies = {"AnalyticFlow": simple.AnalyticFlow()}
    for kind in sorted(name for name in vars(simple) if name.startswith("GPU")):
        inputs = next(inputs for name, inputs, *_ in scene.SCENE.values() if name == kind)
        simple.SetActiveSource(flow)
        proxies[kind] = getattr(simple, kind)(**dict.fromkeys(inputs, flow))
    for seeds in "Plane Grid", "Random Points":
        proxies["GPUStreamTracer"].SeedType = seeds
        proxies[seeds] = proxies["GPUStreamTracer"].SeedType
    controller = servermanager.ParaViewPipelineController()
    controller.UpdateSettingsProxies(servermanager.ActiveConnection.Session)
    proxies["settings"] = simple.GetSettingsProxy("CudaFlowSettings")

    names = {}
    for path, proxy in proxies.items():
        names[f"{path}/stored as"] = f"{proxy.GetXMLGroup()}/{proxy.GetXMLName()}"
        names |= properties_of(path, proxy)
    return names


def class_names():
    """The methods and constants of the VTK classes, and what their getters give at first."""
    names = {}
    for name in dir(cudaflow):
        if not name.startswith("vtkCuda") or name == "vtkCudaAlgorithm":
            continue
        kind = getattr(cudaflow, name)
        if not isinstance(kind, type):
            continue
        instance = kind()
        ours = [base for base in kind.__mro__ if base.__name__.startswith("vtkCuda")]
        members = sorted({member for base in ours for member in vars(base)})
        for member in members:
            if PRIVATE.match(member) or member[0].islower():
                continue
            value = getattr(instance, member)
            if isinstance(value, type):
                continue
            has_default = member.startswith("Get") and "S" + member[1:] in members
            if not callable(value):
                names[f"{name}/{member}"] = int(value)
            elif not re.search("(Min|Max)Value$", member):
                names[f"{name}/{member}"] = plain(value()) if has_default else "method"
    return names


def build_names():
    cmake = "".join(path.read_text() for path in [ROOT / "CMakeLists.txt", *ROOT.glob("CMake/*")])
    options = re.findall(r"option\((CUDAFLOW_\w+)|set\((CUDAFLOW_\w+) \w+ CACHE", cmake)
    presets = json.loads((ROOT / "CMakePresets.json").read_text())["configurePresets"]
    return (
        {f"CMake/{first or second}": "option" for first, second in options}
        | {f"CMake/{name}": "target" for name in re.findall(r"add_library\((\w+::\w+)", cmake)}
        | {f"CMake/{preset['name']}": preset["binaryDir"] for preset in presets}
        | {f"Utilities/{p.name}": "script" for p in ROOT.glob("Utilities/*") if not p.suffix}
    )


def public_names():
    return proxy_names() | class_names() | build_names()


def sample_of(array):
    values = vtk_to_numpy(array).reshape(array.GetNumberOfTuples(), -1)
    rows = np.unique(np.linspace(0, len(values) - 1, SAMPLES).astype(int))
    return [plain(float(f"{value:.9g}")) for value in values[rows].ravel().astype(float)]


def results_of(name, source):
    """Types and counts, and under "values" numbers that may differ by rounding."""
    source.UpdatePipeline(scene.TIME)
    data = servermanager.Fetch(source)
    results = {f"{name}/type": data.GetClassName()}
    if data.IsA("vtkTable"):
        places = {"rows": data.GetRowData()}
    else:
        results[f"{name}/size"] = [data.GetNumberOfPoints(), data.GetNumberOfCells()]
        results[f"{name}/bounds/values"] = plain(data.GetBounds())
        places = {"points": data.GetPointData(), "cells": data.GetCellData()}
    for place, arrays in (places | {"field data": data.GetFieldData()}).items():
        for array in map(arrays.GetAbstractArray, range(arrays.GetNumberOfArrays())):
            path = f"{name}/{place}/{array.GetName()}"
            results[f"{path}/type"] = [array.GetDataTypeAsString(), array.GetNumberOfComponents()]
            if array.GetName() not in TIMINGS and array.IsNumeric():
                results[f"{path}/values"] = sample_of(array)
    for role in "Scalars", "Vectors":
        if active := getattr(next(iter(places.values())), "Get" + role)():
            results[f"{name}/active {role}"] = active.GetName()
    return results


def results_of_scene(sources):
    ours = {name: s for name, s in sources.items() if "vtkCuda" in s.GetVTKClassName()}
    return {path: value for item in ours.items() for path, value in results_of(*item).items()}


def kept(release, kind):
    return json.loads((KEPT / f"{release}.{kind}.json").read_text())


def agree(path, old, new):
    if not path.endswith(("/values", "/default")) or not isinstance(old, (list, float)):
        return old == new
    try:
        old, new = np.array(old, float), np.array(new, float)
    except ValueError:  # a choice of array
        return old == new
    # The solvers stop at 1e-6, and the samples have nine digits.
    scale = max(1, np.abs(old[np.isfinite(old)]).max(initial=0))
    return old.shape == new.shape and np.allclose(old, new, 0, 1e-5 * scale, equal_nan=True)


def broken(old, new):
    """What a release had, and today's build lacks or gives differently. New names are welcome."""
    return {path for path in old if path not in new or not agree(path, old[path], new[path])}


def check_results(release, results):
    changed = broken(kept(release, "results"), results)
    assert changed == set(CORRECTED[release]), changed


def write(path, facts):
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in facts.items()]
    with path.open("x") as file:
        file.write("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    stem = KEPT / sys.argv[1]
    write(Path(f"{stem}.results.json"), results_of_scene(scene.build(scene.SCENE)))
    scene.save(stem)
    write(Path(f"{stem}.names.json"), public_names())
