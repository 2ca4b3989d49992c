"""Under MPI every filter must give what it gives in one process."""

import numpy as np
import pytest
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet
from vtkmodules.vtkIOXML import vtkXMLMultiBlockDataWriter

from processes import PLUGIN, PVPYTHON, launch, parallel_program, succeed
from Ranks.pieces import load
from support import ROOT, analytic, crop

SCRIPTS = ROOT / "Testing/ParaView/Ranks"
WITH_PLUGIN = {"PV_PLUGIN_PATH": PLUGIN.parent}


def on_ranks(ranks, *arguments):
    mpiexec = ["timeout", 200, "mpiexec", "--bind-to", "none", "-n", ranks]
    return succeed(*mpiexec, parallel_program("pvbatch"), *arguments, **WITH_PLUGIN)


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder, whole, blocks = (
        tmp_path_factory.mktemp("in"),
        analytic(Dimensions=(14, 12, 10)),
        vtkMultiBlockDataSet(),
    )
    boxes = [(0, 6, 0, 4), (6, 13, 4, 11), (6, 13, 0, 4), (0, 3, 4, 11), (3, 6, 4, 11)]
    for number, box in enumerate(boxes):
        blocks.SetBlock(number, crop(whole, (*box, 0, 9)))
    writer = vtkXMLMultiBlockDataWriter()
    writer.SetInputData(blocks)
    writer.SetDataModeToBinary()
    writer.SetFileName(str(folder / "blocks.vtm"))
    writer.Write()
    return folder


@pytest.fixture(scope="module")
def serial(shared, inputs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("serial")
    on_ranks(1, SCRIPTS / "pipelines.py", shared, inputs, folder)
    return folder


def by_place(table):
    """Pieces share the points on their faces, so each point is looked up where it lies."""
    return [tuple(point) for point in table["points"]]


def assert_as_serial(serial, folder, ranks):
    cases = sorted(path.stem for path in serial.iterdir())
    assert len(cases) == 42
    assert load(folder, "land lines", ranks)[1]["CudaFlowLinesByReason"][7] > 0
    for case in cases:
        expected, figures, _ = load(serial, case, 1)
        found, found_figures, counts = load(folder, case, ranks)
        assert found.keys() == expected.keys(), case
        if "cell SeedIds" not in expected:
            rows = {place: row for row, place in enumerate(by_place(expected))}
            assert set(by_place(found)) == rows.keys(), case
            expected = {
                key: array[[rows[p] for p in by_place(found)]] for key, array in expected.items()
            }
        for key, array in expected.items():
            # To the solver's tolerance, to that of a walk over a seam, or else to the bit.
            share = {"solved": 1e-7, "mesh": 1e-6}.get(case.split()[0], 0)
            tolerance = share and share * np.nanmax(abs(array))
            np.testing.assert_allclose(found[key], array, 0, tolerance, err_msg=f"{case}: {key}")
        for key in "CudaFlowIterations", "CudaFlowSteps", "CudaFlowLinesByReason":
            if key in figures:
                assert found_figures[key] == pytest.approx(figures[key], abs="Iter" in key), case
        if case in ("lines", "image", "pathlines", "ftle", "solved projection"):
            assert 0 < min(counts) <= max(counts) < 0.75 * sum(counts), case


@pytest.mark.parametrize("ranks", [2, 3, 4])
def test_pvbatch(shared, inputs, serial, tmp_path, ranks):
    on_ranks(ranks, SCRIPTS / "pipelines.py", shared, inputs, tmp_path)
    assert_as_serial(serial, tmp_path, ranks)


def test_a_client_and_a_server_of_two_ranks(shared, inputs, serial, tmp_path):
    result = launch(
        "python3",
        ROOT / "Testing/server.py",
        2,
        parallel_program("pvserver"),
        *PVPYTHON,
        SCRIPTS / "pipelines.py",
        shared,
        inputs,
        tmp_path,
        **WITH_PLUGIN,
    )
    if result.returncode == 77:
        pytest.skip(result.stdout)
    assert result.returncode == 0, result.stdout
    assert "ERR|" not in result.stdout
    assert_as_serial(serial, tmp_path, 2)


def test_awkward_readers_and_failures_on_one_rank():
    assert on_ranks(3, "--symmetric", SCRIPTS / "faults.py").count(" passed") == 3
