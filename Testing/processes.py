"""Runs other programs from a test, as a user's shell would."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import cudaflow
import pytest

PLUGIN = Path(os.environ["CUDAFLOW_PLUGIN"])
# The folder from which `cudaflow` is imported: the compiled plugin's, or the wheel's.
SITE = Path(cudaflow.__file__).parents[1]
PVPYTHON = shlex.split(os.environ["CUDAFLOW_PVPYTHON"])
SCREEN = ["xvfb-run", "-a", "-s", "-screen 0 1600x1200x24 -noreset"]
# Inherited, these would make a child take itself for part of this process's MPI job.
ENVIRONMENT = {
    k: v for k, v in os.environ.items() if not k.startswith(("OMPI_", "PMIX_", "DISPLAY", "XDG_"))
}

# Open MPI otherwise refuses root, and more ranks than cores.
ENVIRONMENT |= {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
}


def parallel_program(name):
    """ParaView's pvbatch or pvserver."""
    program = Path(PVPYTHON[0]).with_name(name)
    if not (shutil.which("mpiexec") and program.exists()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this ParaView has no MPI")
    return program


def launch(*command, folder=None, **variables):
    return subprocess.run(
        list(map(str, command)),
        env=ENVIRONMENT | {name: str(value) for name, value in variables.items()},
        cwd=folder,
        text=True,
        timeout=400,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )


def succeed(*command, **options):
    result = launch(*command, **options)
    assert result.returncode == 0, result.stdout
    assert "ERR|" not in result.stdout, result.stdout
    return result.stdout
