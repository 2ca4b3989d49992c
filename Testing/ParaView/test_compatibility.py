"""Today's build against the names, results and state files that each release left."""

import os
import runpy

import pytest
from paraview import simple

from Compatibility import record, scene
from Compatibility.record import KEPT, broken, kept

simple.LoadPlugin(os.environ["CUDAFLOW_PLUGIN"], ns=vars(simple))

RELEASES = [path.stem for path in sorted(KEPT.glob("*.pvsm"))]


def clear():
    for _, source in sorted(simple.GetSources().items(), key=lambda item: -int(item[0][1])):
        simple.Delete(source)  # the newest first, since it may use older ones


def load(path):
    clear()
    if path.suffix == ".py":
        runpy.run_path(str(path))
    else:
        simple.LoadState(str(path))
    return {name: source for (name, _), source in simple.GetSources().items()}


def test_the_scene_uses_every_filter():
    ours = {name for name in vars(simple) if name.startswith("GPU")} | {"AnalyticFlow"}
    assert ours <= {kind for kind, *_ in scene.SCENE.values()}


@pytest.mark.parametrize("release", RELEASES)
def test_every_public_name_is_still_there(release):
    assert broken(kept(release, "names"), record.public_names()) == set()


def test_a_renamed_property_is_noticed():
    old = kept(RELEASES[0], "names")
    renamed = {path.replace("/Buoyancy/", "/Lift/"): value for path, value in old.items()}
    assert broken(old, renamed) == {"GPUSmoke/Buoyancy/stored as", "GPUSmoke/Buoyancy/default"}


@pytest.mark.parametrize("suffix", [".pvsm", ".py"])
@pytest.mark.parametrize("release", RELEASES)
def test_a_kept_state_gives_its_releases_results(release, suffix, messages):
    sources = load(KEPT / (release + suffix))
    # A newer ParaView remarks on the age of a Python state.
    assert all("Compatibility version" in line for line in messages().splitlines() if line)
    record.check_results(release, record.results_of_scene(sources))


@pytest.mark.parametrize("release", RELEASES)
def test_the_scenes_script_gives_its_releases_results(release):
    clear()
    record.check_results(release, record.results_of_scene(scene.build(scene.SCENE)))


@pytest.mark.parametrize("suffix", [".pvsm", ".py"])
def test_a_new_state_opens_whole(tmp_path, suffix):
    clear()
    saved = record.results_of_scene(scene.build(scene.SCENE))
    scene.save(tmp_path / "state")
    assert broken(saved, record.results_of_scene(load(tmp_path / f"state{suffix}"))) == set()
