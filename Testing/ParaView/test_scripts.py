"""The examples, the demo and the benchmark, each run as a user would run it."""

import json
import re
import shlex

import pytest

from processes import PLUGIN, PVPYTHON, SCREEN, launch, parallel_program, succeed
from support import CPU, ROOT, analytic, image, read, write


def example(name, *arguments):
    return succeed(*PVPYTHON, ROOT / "Examples" / name, *arguments, PV_PLUGIN_PATH=PLUGIN.parent)


def demo(folder, *file, screen=()):
    return launch(*screen, *PVPYTHON, "--dr", ROOT / "Utilities/demo.py", PLUGIN, folder, *file)


EXPECTED = {
    "clean_and_trace.py": "resampling: 2097152 points",
    "double_gyre.py": "3 streaklines",
    "dye.py": "41 frames; dye from 0.0 to 1.0",
    "even_spacing.py": "span 2.0 along x",
    "flow.py": "speeds of up to 0.31",
    "globe.py": "reach 6400 km",
    "helmholtz.py": "CurlFree 24%, DivergenceFree 24%, Harmonic 51%",  # 1e4 pi to 4 x 128^2
    "pathlines.py": "50 pathlines, up to an age of 20",
    "periodic_end_points.py": "10000 particles, times 5 to 5",
    "plain_vtk.py": "100 lines, the longest of which takes 5.000",
    "smoke.py": "below 1e-6",
    "stream_surface.py": "rises to 2.0",
    "sunspots.py": "from 2.0 on",
    "tokamak.py": "from 0.33 to 0.83",
}


@pytest.mark.parametrize("script", sorted(path.name for path in ROOT.glob("Examples/*.py")))
def test_example(script):
    assert EXPECTED[script] in example(script)


SCRIPTS_IN_THE_MANUAL = {
    page.stem: re.findall(r"(?s)```python\n(from paraview.simple.*?)```", page.read_text())
    for page in ROOT.glob("docs/*.md")
}
COUNT_POINTS = """
for source in GetSources().values():
    if source.GetXMLName().startswith("GPU"):
        source.UpdatePipeline(source.GetDataInformation().GetTime())
        about = source.GetDataInformation()
        assert about.GetNumberOfPoints() > 100 or about.GetNumberOfRows() > 0
    print("checked", source.GetXMLName())
ResetSession()
"""


def test_the_scripts_in_the_manual_run_on_real_files(shared, tmp_path):
    scripts = [script for page in SCRIPTS_IN_THE_MANUAL.values() for script in page]
    script = tmp_path / "manual.py"
    script.write_text(
        f"import os\nos.chdir({str(shared / 'data')!r})\n"
        + "".join(script + COUNT_POINTS for script in scripts)
    )
    text = succeed(*SCREEN, *PVPYTHON, script, PV_PLUGIN_PATH=PLUGIN.parent)
    assert text.count("checked GPU") >= len(scripts) >= 8
    assert "ERR|" not in text


def test_carotid_goes_through_all_three_filters(shared, device):
    text = example(
        "clean_and_trace.py", shared / "data/carotid.vtk", "CPU" if device == CPU else "GPU"
    )
    assert text.count(" points, on ") == 3
    assert text.count(" on CPU") == (3 if device == CPU else 0)
    assert "streamlines: 0 " not in text


def test_demo_leaves_a_picture_and_files_that_can_be_read(tmp_path):
    result = demo(tmp_path, screen=SCREEN)
    assert result.returncode == 0, result.stdout
    assert "RMS divergence" in result.stdout
    assert "WARN|" not in result.stdout
    assert read(tmp_path / "field.vti").GetDimensions() == (128, 128, 128)
    assert (tmp_path / "streamlines.vtp").stat().st_size > 10**6
    assert (tmp_path / "streamlines.png").stat().st_size > 10**5  # a blank one takes 10 kB
    assert 'type="PlaneGrid"' in (tmp_path / "scene.pvsm").read_text()


@pytest.mark.parametrize(
    "name",
    [
        "aorta_mri_noisy.vti",
        "piv_cavity.pvd",
        "RectGrid2.vtk",
        "meshes/StaticMixer.cgns",
        "meshes/cylinder/cylinder_Re35.case",
    ],
)
def test_demo_takes_the_users_file(shared, tmp_path, name):
    result = demo(tmp_path, shared / "data" / name)
    assert result.returncode == 0, result.stdout
    assert (tmp_path / "streamlines.vtp").stat().st_size > 10**5


def test_demo_names_what_is_wrong_with_a_file(tmp_path):
    (tmp_path / "notes.unknown").write_text("text")
    write(image((3, 3, 3)), tmp_path / "bare.vti")
    write(analytic(), tmp_path / "appended.vti", appended=True)
    with (tmp_path / "appended.vti").open("r+b") as file:
        file.truncate(file.read().index(b"<AppendedData"))  # unreadable with any expat
    for name, cause in {
        "notes.unknown": "format is unknown",
        "bare.vti": "no vector field",
        "appended.vti": "appended mode",
    }.items():
        result = demo(tmp_path / "out", tmp_path / name)
        assert result.returncode == 1
        assert cause in result.stdout


def test_every_row_of_the_benchmark_runs_and_passes_its_check(tmp_path):
    pvpython = shlex.join(PVPYTHON)
    result = launch(
        "python3",
        ROOT / "Testing/Benchmarks/run.py",
        "--plugin",
        PLUGIN,
        "--pvpython",
        pvpython,
        "--pvbatch",
        parallel_program("pvbatch"),
        "--vtk-python",
        pvpython,
        "--scale",
        0.001,
        "--json",
        tmp_path / "results.json",
        CUDAFLOW_BENCHMARK_ON_CPU="1",
    )
    assert result.returncode == 0, result.stdout
    saved = json.loads((tmp_path / "results.json").read_text())
    assert len(saved["on_ranks"]) == 3 * (1 + 2 + 4)
    assert all((row["sent_bytes"] > 0) == (row["ranks"] > 1) for row in saved["on_ranks"])
    rows = saved["results"]
    assert all(row["points"] > 0 for row in rows)
    assert any("ratio" in row for row in rows)


def test_the_benchmark_of_auto_runs():
    options = ["--plugin", PLUGIN, "--pvpython", shlex.join(PVPYTHON), "--auto", "--scale", 0.01]
    run = ["python3", ROOT / "Testing/Benchmarks/run.py", *options, "--only", "lines", "probe"]
    assert succeed(*run, CUDAFLOW_BENCHMARK_ON_CPU=1).count("| probe ") == 3


def test_the_benchmark_of_frames_runs():
    text = succeed(
        *SCREEN,
        *PVPYTHON,
        ROOT / "Testing/Benchmarks/measure_frames.py",
        0.001,
        CUDAFLOW_BENCHMARK_ON_CPU=1,
    )
    assert text.count("RESULT") == 11
