"""State files: those kept from each release, and those written now."""

import os
import runpy

import pytest
from paraview import simple

from Compatibility import scene
from support import ROOT

simple.LoadPlugin(os.environ["CUDAFLOW_PLUGIN"], ns=vars(simple))


def clear():
    for _, source in sorted(simple.GetSources().items(), key=lambda item: -int(item[0][1])):
        simple.Delete(source)  # the newest first, since it may use older ones


def load(path):
    clear()
    if path.suffix == ".py":
        runpy.run_path(str(path))
    else:
        simple.LoadState(str(path))


def test_the_scene_uses_every_filter():
    ours = {name for name in vars(simple) if name.startswith("GPU")} | {"AnalyticFlow"}
    assert ours <= {kind for kind, *_ in scene.SCENE.values()}


@pytest.mark.parametrize("path", sorted(ROOT.glob("Testing/Compatibility/[0-9]*")), ids=str)
def test_a_kept_state_opens_whole(path, messages):
    load(path)
    # A newer ParaView remarks on the age of a Python state.
    assert all("Compatibility version" in line for line in messages().splitlines() if line)
    scene.check()


@pytest.mark.parametrize("suffix", [".pvsm", ".py"])
def test_a_new_state_opens_whole(tmp_path, suffix):
    clear()
    scene.build(scene.SCENE)
    scene.save(tmp_path / "state")
    load(tmp_path / f"state{suffix}")
    scene.check()
