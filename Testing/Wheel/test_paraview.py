"""The one wheel in several ParaViews. CUDAFLOW_PARAVIEWS lists the folders of their programs."""

import json
import os
import subprocess
import sys
from pathlib import Path

import cudaflow
import pytest

TESTING = Path(__file__).resolve().parents[1]
sys.path.append(str(TESTING))

from Gui.play import play  # noqa: E402

FOLDERS = [Path(folder) for folder in os.environ.get("CUDAFLOW_PARAVIEWS", "/usr/bin").split(":")]
FILTER_TESTS = [
    TESTING / "Filters",
    *(
        TESTING / f"ParaView/test_{name}.py"
        for name in (
            "compatibility",
            "plugin",
            "script_order",
            "fill_values",
            "geographic_files",
            "unsteady",
            "real_data",
            "real_meshes",
        )
    ),
]
PANELS = [
    "AnalyticFlow",
    "StreamTracer",
    "StreamTracerWithCustomSource",
    "SeedTypes",
    "FTLE",
    "ResampleToImage",
    "ResampleWithDataset",
    "DivergenceFreeProjection",
    "HelmholtzDecomposition",
    "Pathlines",
    "Advect",
    "Smoke",
    "FieldLineMap",
    "AxisToTime",
    "DenoiseFlow",
    "Pressure",
    "StateFile",
    "PythonPlugin",
    "Settings",
]


def succeed(*command, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    result = subprocess.run(
        list(map(str, command)),
        env=environment,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    assert result.returncode == 0, result.stdout[-9000:]
    return result.stdout


def install(programs, home):
    """Gives the variables under which that ParaView has the plugin."""
    command = Path(sys.executable).with_name("cudaflow")
    succeed(
        command,
        "install",
        "--paraview",
        programs / "paraview",
        HOME=home,
        XDG_DATA_HOME="",
        XDG_CONFIG_HOME="",
    )
    (plugin,) = home.rglob("CudaFlow.py")
    return {"HOME": str(home), "PV_PLUGIN_PATH": str(plugin.parent)}


@pytest.fixture(params=FOLDERS, ids=str)
def programs(request):
    return request.param


def test_the_filters_tests_and_the_frozen_release(programs, tmp_path, data):
    variables = install(programs, tmp_path)
    (tmp_path / "cudaflow").symlink_to(
        Path(cudaflow.__file__).parent
    )  # as if it were unpacked there
    # ParaView 6.0 crashes at its exit once it has read both an Enzo and a CGNS file.
    for chosen in "not enzo", "enzo":
        text = succeed(
            *(programs / "pvpython", "--dr", TESTING / "run_pytest.py", *FILTER_TESTS),
            *("-m", "not long", "-k", chosen),
            HOME=variables["HOME"],
            PYTHONPATH=tmp_path,
            CUDAFLOW_PLUGIN=tmp_path / "cudaflow/plugin/CudaFlow.py",
            CUDAFLOW_PVPYTHON=programs / "pvpython",
        )
        print(text.splitlines()[-1])


def test_it_loads_at_start_and_its_panels_work(programs, tmp_path):
    home = tmp_path / "zoë & co"
    variables = install(programs, home) | {"PV_PLUGIN_PATH": ""}
    # ParaView 6.0 can deadlock as it prints a warning of Qt's about its own widgets in the shell.
    variables["QT_LOGGING_RULES"] = "default.warning=false;qt.core.*.warning=false"
    (settings,) = home.rglob("ParaView*.ini")
    settings.write_text(
        "[General]\nGeneralSettings.ShowWelcomeDialog=false\n" + settings.read_text()
    )
    if failure := play(
        PANELS, programs / "paraview", tmp_path / "run", [], has_widgets=False, **variables
    ):
        pytest.fail(failure)

    command = Path(sys.executable).with_name("cudaflow")
    succeed(command, "install", "--remove", "--paraview", programs / "paraview", HOME=home)
    assert "CudaFlow.py" not in settings.read_text()
    assert not [*home.rglob("*.so"), *home.rglob("*.pth")]


STATE = """
import json, sys
from paraview import simple
from Compatibility import record, scene
if sys.argv[1] == "save":
    sources = scene.build(scene.SCENE)
    simple.SaveState(sys.argv[2] + ".pvsm")
    json.dump(record.results_of_scene(sources), open(sys.argv[2] + ".json", "w"))
else:
    simple.LoadState(sys.argv[2] + ".pvsm")
    sources = {name: source for (name, _), source in simple.GetSources().items()}
    # As for any state: the two compilers fuse the CPU solvers' multiplications differently.
    saved = json.load(open(sys.argv[2] + ".json"))
    assert not record.broken(saved, record.results_of_scene(sources))
"""


def test_a_state_of_one_kind_of_plugin_opens_with_the_other(compiled, tmp_path):
    pvpython = Path((compiled.parents[3] / "pvpython-path.txt").read_text().strip())
    (tmp_path / "state.py").write_text(STATE)
    kinds = [
        install(pvpython.parent, tmp_path) | {"PYTHONPATH": TESTING},
        {"PV_PLUGIN_PATH": compiled.parent, "PYTHONPATH": f"{TESTING}:{compiled.parent}"},
    ]
    for saver, opener in kinds, reversed(kinds):
        succeed(pvpython, tmp_path / "state.py", "save", tmp_path / "state", **saver)
        assert "ERR" not in succeed(
            pvpython, tmp_path / "state.py", "open", tmp_path / "state", **opener
        )


def test_the_functions_give_the_compiled_plugins_bits(compiled):
    pvpython = (compiled.parents[3] / "pvpython-path.txt").read_text().strip()
    script = TESTING / "Benchmarks/measure_wheel.py", 0.001, "cpu"

    def digests(text):
        rows = [json.loads(line[7:]) for line in text.splitlines() if line.startswith("RESULT ")]
        return {row["name"]: row["digest"] for row in rows}

    expected = digests(succeed(pvpython, *script, PYTHONPATH=compiled.parent))
    assert len(set(expected.values())) == 6
    assert digests(succeed(sys.executable, *script)) == expected


def test_under_mpi_it_refuses_and_names_the_compiled_plugin(tmp_path):
    (tmp_path / "job.py").write_text(
        "from paraview.simple import *\n"
        "image = GPUResampleToImage(Wavelet())\nimage.UpdatePipeline()\n"
        "print('points:', image.GetDataInformation().GetNumberOfPoints())\n"
    )
    mpiexec = "mpiexec", "--allow-run-as-root", "--oversubscribe", "-n", 2
    text = succeed(
        "timeout",
        200,
        *mpiexec,
        FOLDERS[0] / "pvbatch",
        tmp_path / "job.py",
        **install(FOLDERS[0], tmp_path),
    )
    assert text.count("Under MPI, load the compiled plugin") == 1
    assert "points: 0" in text


CLIENT = """
import sys
from paraview.simple import *
Connect("localhost", int(sys.argv[-1]))
LoadPlugin(sys.argv[1], remote=False, ns=globals())
LoadPlugin(sys.argv[1], remote=True, ns=globals())
gyre = AnalyticFlow(Flow="Double Gyre", Dimensions=[21, 11, 1])
paths = GPUPathlines(gyre, SeedType="Random Points")
paths.UpdatePipeline()
print("until", paths.PointData["IntegrationTime"].GetRange()[1], len(gyre.TimestepValues))
print(paths.SMProxy.GetProperty("LastRun").GetElement(0))
"""


def test_the_filters_run_on_a_remote_server(tmp_path):
    variables = install(FOLDERS[0], tmp_path)
    plugin = Path(variables.pop("PV_PLUGIN_PATH"), "CudaFlow.py")
    (tmp_path / "client.py").write_text(CLIENT)
    text = succeed(
        *(sys.executable, TESTING / "server.py", 1, FOLDERS[0] / "pvserver"),
        *(FOLDERS[0] / "pvpython", "--no-mpi", tmp_path / "client.py", plugin),
        OMPI_ALLOW_RUN_AS_ROOT=1,
        OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1,
        **variables,
    )
    assert "until 20.0 41" in text, text
    assert "Still moving" in text, text
    assert "ERR" not in text, text
