"""The CPack archive, unpacked far from the checkout."""

import os
import re
import shutil
from pathlib import Path

import pytest

from Gui.play import play
from processes import PLUGIN, PVPYTHON, launch, succeed

BUILD = PLUGIN.parents[3]
PARAVIEW = Path(PVPYTHON[0]).with_name("paraview")


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    succeed("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    (file,) = folder.glob("CudaFlow-*-ParaView-*.tar.gz")
    shutil.unpack_archive(file, folder)
    return (folder / file.name.removesuffix(".tar.gz")).rename(folder / "moved here")


def test_it_needs_no_path_of_the_build_and_no_cuda_library(archive):
    libraries = list(archive.rglob("*.so"))
    assert len(libraries) == 5
    for library in libraries:
        header = succeed("readelf", "--dynamic", library)
        for paths in re.findall(r"R(?:UN)?PATH.*\[(.*)\]", header):
            assert all(path.startswith("$ORIGIN") for path in paths.split(":")), library
        assert not re.search(r"NEEDED.*(libcu|libnv)", header)


def test_the_main_job_loads_nothing_from_the_checkout(archive, tmp_path):
    script = tmp_path / "job.py"
    job = (archive / "share/doc/CudaFlow/Examples/clean_and_trace.py").read_text()
    script.write_text(job + "print(open('/proc/self/maps').read())\n")
    text = succeed(
        *PVPYTHON, script, folder=tmp_path, PV_PLUGIN_PATH=archive / "lib/plugins", PYTHONPATH=""
    )
    assert text.count(" points, on ") == 3
    assert str(archive) in text
    assert str(BUILD) not in text


def test_plain_vtk_in_python(archive, tmp_path):
    text = succeed(
        *PVPYTHON,
        archive / "share/doc/CudaFlow/Examples/plain_vtk.py",
        PYTHONPATH=archive / "lib/plugins/CudaFlow",
    )
    assert "takes 5.000" in text


def test_plain_vtk_in_cxx(archive, tmp_path):
    paraview = re.search(r"ParaView_DIR:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text())[1]
    succeed(
        *("cmake", "-G", "Ninja", "-S", archive / "share/doc/CudaFlow/Examples/PlainVtk"),
        *("-B", tmp_path, f"-DCMAKE_PREFIX_PATH={archive}", f"-DParaView_DIR={paraview}"),
    )
    succeed("cmake", "--build", tmp_path)
    assert "1000 lines" in succeed(tmp_path / "trace_tornado")


def test_one_command_makes_paraview_load_it_at_start(archive, tmp_path):
    if not os.environ.get("CUDAFLOW_WITH_QT"):
        pytest.skip("this build has no GUI")
    home = tmp_path / "zoë's home"
    version = (archive / "lib/plugins/CudaFlow/paraview-version.txt").read_text().strip()
    settings = home / f".config/ParaView/ParaView{version if version < '6' else ''}.ini"
    settings.parent.mkdir(parents=True)
    own = "[General]\nGeneralSettings.ShowWelcomeDialog=false\nrecent=/Åsa/field.vti\n"
    settings.write_text(own)

    copy = shutil.copytree(archive, tmp_path / "copy")
    for _ in range(2):
        succeed(copy / "bin/cudaflow-install", "--paraview", PARAVIEW, HOME=home)
    assert settings.read_text().startswith(own)
    assert settings.read_text().count('name=\\"CudaFlow') == 1
    shutil.rmtree(copy)
    toolbar = ["Toolbar"]
    assert play(toolbar, PARAVIEW, tmp_path / "run", [], HOME=str(home), PV_PLUGIN_PATH="") is None

    # ParaView has now written the list in its own way.
    succeed(archive / "bin/cudaflow-install", "--paraview", PARAVIEW, "--remove", HOME=home)
    assert "CudaFlow.so" not in settings.read_text()
    assert not list(home.rglob("*.so"))


def test_a_plugin_for_another_paraview_is_refused(archive, tmp_path):
    copy = shutil.copytree(archive, tmp_path / "copy")
    (copy / "lib/plugins/CudaFlow/paraview-version.txt").write_text("4.4.0\n")
    result = launch(copy / "bin/cudaflow-install", "--paraview", PARAVIEW, HOME=tmp_path)
    assert result.returncode == 1
    assert "built for ParaView 4.4.0" in result.stdout
    assert not (tmp_path / ".local").exists()
