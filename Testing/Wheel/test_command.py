"""The `cudaflow` command, and the package as it is installed."""

import subprocess
import sys
from pathlib import Path

import cudaflow
import numpy as np
import pytest
import pyvista
import xarray

COMMAND = Path(sys.executable).with_name("cudaflow")


def run(*arguments):
    return subprocess.run(list(map(str, arguments)), capture_output=True, text=True, check=False)


def written(folder, name, *arguments):
    result = run(COMMAND, *arguments, "-o", folder / name)
    assert result.returncode == 0, result.stderr
    return pyvista.read(folder / name)


def test_trace(data, tmp_path):
    options = (
        "--seeds",
        20,
        "--mask",
        "mask",
        "--integration-direction",
        "forward",
        "--no-compute-vorticity",
    )
    lines = written(tmp_path, "lines.vtp", "trace", data / "aorta_cfd_fine.vti", *options)
    assert (lines.n_lines, "Vorticity" in lines.array_names) == (20, False)


def test_resample_and_then_project_a_mesh(data, tmp_path):
    image = written(
        tmp_path,
        "a.vti",
        "resample",
        data / "meshes/heating_coil.vtu",
        "--sampling-dimensions",
        9,
        10,
        11,
    )
    assert image.dimensions == (9, 10, 11)
    clean = written(tmp_path, "b.vti", "project", tmp_path / "a.vti")
    assert clean["CudaFlowDivergenceAfter"][0] < 1e-4 * clean["CudaFlowDivergenceBefore"][0]


def test_netcdf_goes_through_xarray(tmp_path):
    axis = {"units": "km"}
    speeds = {name: (("y", "x"), np.ones((2, 2)), {"units": "m/s"}) for name in "uv"}
    xarray.Dataset(speeds, {a: (a, [0, 9], axis) for a in "xy"}).to_netcdf(tmp_path / "wind.nc")
    options = "--integration-time", 1000, "--missing-value", "-1e30"
    ridges = written(tmp_path, "ftle.vtr", "ftle", tmp_path / "wind.nc", *options)
    np.testing.assert_allclose(ridges["FlowMap"][505] - ridges.points[505], (1, 1, 0), atol=1e-9)
    assert run(COMMAND, "project", tmp_path / "wind.nc", "-o", tmp_path / "a.nc").returncode == 0
    assert "DivergenceFree" in xarray.open_dataset(tmp_path / "a.nc")


def test_one_block_is_written_as_a_grid(data, tmp_path):
    assert (
        "DivergenceFree"
        in written(tmp_path, "a.vti", "project", data / "piv_cavity.pvd").array_names
    )


def test_ftle_of_a_series(data, tmp_path):
    ridges = written(
        tmp_path, "ftle.vti", "ftle", data / "piv_cavity.pvd", "--time", 1, "--integration-time", 3
    )
    assert np.isfinite(ridges["FTLE"]).mean() > 0.9


@pytest.mark.parametrize(
    "file, output, options, message",
    [
        ("nothing.vti", "a.vtp", [], "There is no file"),
        ("carotid.vtk", "a.vtp", ["--vectors", "wind"], '"wind" chosen under Vectors'),
        ("carotid.vtk", "a.vti", [], ".vtp"),
        ("carotid.vtk", "carotid.vtk", [], "overwrite the input"),
    ],
)
def test_a_mistake_gives_one_message(data, tmp_path, file, output, options, message):
    (tmp_path / "carotid.vtk").write_bytes((data / "carotid.vtk").read_bytes())
    result = run(COMMAND, "trace", tmp_path / file, "-o", tmp_path / output, *options)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert message in result.stderr


def test_info_names_the_gpu_or_the_reason():
    reason = cudaflow.vtkCudaFlowSettings.CheckGpu()
    assert f"GPU: {reason or 'NVIDIA'}" in run(COMMAND, "info").stdout


def test_arrays_need_nothing_but_numpy():
    code = """
import sys, cudaflow
cudaflow.project(cudaflow.analytic_flow(dimensions=5))
print(*{name.split(".")[0] for name in sys.modules})
"""
    loaded = set(run(sys.executable, "-c", code).stdout.split())
    assert loaded & {"numpy", "vtkmodules", "pyvista", "xarray", "scipy"} == {"numpy"}


def test_no_symbol_can_meet_the_applications():
    libraries = list(Path(cudaflow.__file__).parent.glob("lib/*.so*"))
    assert len(libraries) > 5
    for library in libraries:
        for *_, kind, name in map(str.split, run("nm", "-D", library).stdout.splitlines()):
            is_systems = kind in "Uwv" and (
                "@GLIBC_" in name or "@GCC_" in name or "_ZGTt" in name or not name.startswith("_Z")
            )
            assert name.startswith("cudaflow_") or kind == "A" or is_systems, (library, name)
