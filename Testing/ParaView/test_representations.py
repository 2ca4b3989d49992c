"""Pictures of GPU Lines and Flow, from one process, from MPI ranks and from a remote server."""

import re

import numpy as np
import pytest
from conftest import require_gpu
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOImage import vtkPNGReader

from processes import PLUGIN, PVPYTHON, SCREEN, launch, parallel_program
from support import ROOT

SCENES = ROOT / "Testing/ParaView/Views/scenes.py"


@pytest.fixture(
    scope="module",
    params=["one OpenGL", "one CPU", "one CUDA", "ranks CPU", "server Auto"],
)
def folder(request, tmp_path_factory):
    processes, rasterizer = request.param.split()
    if rasterizer == "CUDA":
        require_gpu()
    folder, command = tmp_path_factory.mktemp("pictures"), PVPYTHON
    if processes == "ranks":
        command = ["mpiexec", "--bind-to", "none", "-n", 2, parallel_program("pvbatch")]
    elif processes == "server":
        command = ["python3", ROOT / "Testing/server.py", 2, parallel_program("pvserver"), *command]
    result = launch(*SCREEN, *command, SCENES, folder, rasterizer, PV_PLUGIN_PATH=PLUGIN.parent)
    if result.returncode == 77:
        pytest.skip(result.stdout)
    assert result.returncode == 0, result.stdout
    assert not re.search(r"(ERR|WARN)\|", result.stdout), result.stdout
    return folder


@pytest.fixture
def picture(folder):
    def read(name):
        reader = vtkPNGReader()
        reader.SetFileName(str(folder / f"{name}.png"))
        reader.Update()
        values = vtk_to_numpy(reader.GetOutput().GetPointData().GetScalars())
        return values.reshape(400, 400, -1)[..., :3].astype(int)

    return read


def test_lines_start_as_gpu_lines(folder):
    assert (folder / "default.txt").read_text() == "'GPU Lines'"


@pytest.mark.parametrize(
    "scene",
    [
        "magnitude",
        "component",
        "other map",
        "mapped opacity",
        "out of range",
        "logarithms",
        "past the eye",
        "cells",
        "solid",
        "translucent",
        "moved",
        "vertices",
        "between solids",
        "translucent between solids",
    ],
)
def test_lines_have_the_place_and_the_colours_of_surface(picture, scene):
    ours, stock = (picture(f"{scene}, {kind}") for kind in ("GPU Lines", "Surface"))
    for one, other in (ours, stock), (stock, ours):
        shown = one.any(axis=2) & (one != (0, 255, 0)).any(axis=2)
        assert shown.sum() > (20 if scene in ("vertices", "past the eye") else 1000)
        # The two need not choose the same one of two pixels.
        near = [np.roll(other, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)]
        difference = abs(np.array(near) - one).max(axis=3).min(axis=0)
        assert (difference[shown] > 12).mean() < 0.03


@pytest.mark.parametrize("opacity", [0, 1])
def test_nan_and_what_has_no_logarithm_look_alike_whatever_draws_them(picture, opacity):
    found, wanted = (
        picture(f"NaN opacity {opacity} {by}")[197] for by in ("as chosen", "by OpenGL")
    )
    assert wanted[10:70].any() == bool(opacity)
    assert (abs(found - wanted).max(axis=1) > 12).mean() < 0.02


def test_lines_can_be_selected(folder):
    assert (folder / "selected.txt").read_text() == "(0.0, 0.0)"


def test_a_solid_hides_the_lines_behind_it_only(picture):
    found = picture("between solids, GPU Lines")[102:298]
    assert (found[:, 2:98] == (0, 255, 0)).all()
    assert (found[:, 302:398, 0] > 0).sum() > 500


def test_a_line_has_its_width_and_is_lit_as_a_cylinder(picture):
    across = picture("touching")[250, 190:210, 0]
    assert ((across > 0).sum(), (across > 100).sum()) == (14, 6)
    assert across[9] > 245 > 200 > across[7]
    # It is 14 degrees from the line of sight.
    assert picture("steep")[250, 199, 0] == pytest.approx(255 * (0.3 + 0.7 / 17**0.5), abs=4)


def test_a_halo_cuts_only_a_line_that_is_well_behind(picture):
    beside = np.s_[199, [194, 205], 0]
    assert (picture("far apart")[beside] < 100).all()
    assert (picture("touching")[beside] > 245).all()


def test_a_particle_moves_with_the_flow_and_its_trail_fades(picture):
    earlier, later = (picture(f"particle at {phase}")[..., 0].max(axis=0) for phase in (0.4, 0.5))
    life = 200 * 0.15 * 5**0.5  # in pixels
    head, tail = np.flatnonzero(later)[[0, -1]]
    assert np.flatnonzero(earlier)[0] - head == pytest.approx(0.1 * 1.5 * life, abs=1.5)
    assert tail - head == pytest.approx(0.5 * life, abs=2.5)
    assert later[head : tail + 1] == pytest.approx(np.linspace(255, 0, tail + 1 - head), abs=20)


def test_a_trail_fades_alike_whatever_draws_it(picture):
    blended, found = (
        picture(name)[..., 0].reshape(400, 50, 8).sum(axis=(0, 2)) / (60 * 8)
        for name in ("wide particle by OpenGL", "wide particle")
    )
    assert blended.max() > 150
    assert found == pytest.approx(blended, abs=20)  # 3.5 standard deviations of a half cover


def test_particles_fill_the_data_and_move_by_themselves_only_at_a_speed(picture):
    shown = picture("particles").any(axis=2)
    assert shown[100:300].reshape(5, 40, 10, 40).any(axis=(1, 3)).all()
    assert not shown[:98].any()
    assert (picture("particles") == picture("particles again")).all()
    assert (picture("moving") != picture("moving again")).mean() > 0.05


def test_particles_follow_the_time_and_come_back_from_a_state_file(picture):
    def changed(name):
        return (abs(picture(name) - picture("gyre")).max(axis=2) > 12).mean()

    assert changed("gyre later") > 0.1
    assert changed("gyre again") == 0
    assert changed("gyre loaded") < 0.001
