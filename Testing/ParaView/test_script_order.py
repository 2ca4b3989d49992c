"""Defaults that come from the input are right however a script orders its calls."""

import os

import pytest
from paraview import simple

from processes import PLUGIN, PVPYTHON, SITE, launch
from support import *

simple.LoadPlugin(os.environ["CUDAFLOW_PLUGIN"], ns=vars(simple))

KINDS = sorted(name for name in vars(simple) if name.startswith("GPU"))


def inputs_for(kind, data):
    if kind == "GPUResampleWithDataset":
        return {"SourceDataArrays": data, "DestinationMesh": simple.Sphere()}
    takes_seeds = kind.endswith(("Pathlines", "CustomSource", "Map", "Surface"))
    return {"Input": data} | ({"SeedSource": simple.Sphere()} if takes_seeds else {})


def settings_of(proxy):
    found = {}
    for label in proxy.ListProperties():
        stored = proxy.GetProperty(label).SMProperty
        if label == "SeedType":
            for seeds in proxy.GetProperty(label).Available:
                proxy.SeedType = seeds
                found[seeds] = settings_of(proxy.SeedType)
        elif stored.IsA("vtkSMVectorProperty") and not stored.GetInformationOnly():
            found[label] = str(getattr(proxy, label))
    return found


def gyre():
    return simple.AnalyticFlow(Flow="Double Gyre", Dimensions=[9, 5, 1])


@pytest.mark.parametrize("order", ["not updated", "another is active", "input comes later"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_defaults_are_those_of_an_updated_input(kind, order, messages):
    make, updated = getattr(simple, kind), gyre()
    inputs = inputs_for(kind, updated)
    updated.UpdatePipeline()
    simple.SetActiveSource(updated)
    expected = settings_of(make(**inputs))

    inputs = inputs_for(kind, gyre())
    if order == "another is active":
        simple.GPUDivergenceFreeProjection(simple.AnalyticFlow(Dimensions=[5] * 3)).UpdatePipeline()
        next(iter(inputs.values())).UpdatePipeline()
    if order == "input comes later":
        simple.SetActiveSource(None)
        proxy = make()
        assert "There is no input" in messages()
        for port, source in reversed(inputs.items()):
            setattr(proxy, port, source)
    else:
        proxy = make(**inputs)
    assert settings_of(proxy) == expected


def test_smoke_rises_from_a_wavelet_that_was_never_updated():
    assert simple.GPUSmoke(simple.Wavelet()).Buoyancy == 2


def test_what_is_set_before_the_input_stays(messages):
    simple.SetActiveSource(None)
    tracer = simple.GPUStreamTracer(MaximumStreamlineLength=7)
    messages()
    tracer.SeedType.Point2 = [0.5, 0.5, 0]
    tracer.Input = gyre()
    assert (tracer.MaximumStreamlineLength, list(tracer.SeedType.Point2)) == (7, [0.5, 0.5, 0])


def test_vectors_given_by_name_alone_stay_on_their_cells():
    data = image((5, 5, 5))
    add(data.GetCellData(), v=np.ones((64, 3)))
    source = simple.TrivialProducer()
    source.GetClientSideObject().SetOutput(data)
    assert simple.GPUStreamTracer(Input=source, Vectors="v").Vectors[:] == ["CELLS", "v"]


def in_its_own_process(folder, script):
    (folder / "job.py").write_text(
        "from paraview.simple import *\nfrom support import *\n" + script
    )
    path = os.pathsep.join([str(ROOT / "Testing"), str(SITE)])
    result = launch(
        *PVPYTHON, "--dr", folder / "job.py", PV_PLUGIN_PATH=PLUGIN.parent, PYTHONPATH=path
    )
    assert result.returncode == 0, result.stdout
    return result.stdout


def test_no_input_is_an_error_and_no_crash(tmp_path):
    script = "".join(f"SetActiveSource(None)\n{kind}().UpdatePipeline()\n" for kind in KINDS)
    assert "vtkCudaFTLE" in in_its_own_process(tmp_path, script)


UNNAMED = """
for place in "first", "last", "cells":
    data = image((5, 5, 5))
    if place == "last":
        with_field(data, lambda x, y, z: (1, 0, 0))
    count = 64 if place == "cells" else 125
    data.GetAttributes(place == "cells").AddArray(numpy_to_vtk(np.ones(count), deep=True))
    source = TrivialProducer()
    source.GetClientSideObject().SetOutput(with_field(data, lambda x, y, z: (1, 0, 0)))
    for kind in GPUStreamTracer, GPUResampleToImage, GPUDivergenceFreeProjection, GPUAdvect:
        proxy = kind(source)
        if kind is GPUStreamTracer:
            proxy.SeedType = "Random Points"
        proxy.UpdatePipeline()
        assert proxy.PointData["v"].GetRange(0) == (1, 1)
"""


def test_an_array_with_no_name_is_ignored(tmp_path):
    assert "ERR" not in in_its_own_process(tmp_path, UNNAMED)


def test_a_refused_size_leaves_no_trace(messages):
    samples = simple.GPUResampleToImage(gyre(), SamplingDimensions=[100_000] * 3)
    samples.UpdatePipeline()
    assert "PiB of memory" in messages()
    samples.SamplingDimensions = [3, 3, 1]
    samples.UpdatePipeline()
    assert samples.GetDataInformation().GetNumberOfPoints() == 9
    assert messages() == ""
