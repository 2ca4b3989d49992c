"""Runs other programs from a test, as a user's shell would."""

import os
import shlex
import subprocess
from pathlib import Path

PLUGIN = Path(os.environ["CUDAFLOW_PLUGIN"])
PVPYTHON = shlex.split(os.environ["CUDAFLOW_PVPYTHON"])
# Inherited, these would make a child take itself for part of this process's MPI job.
ENVIRONMENT = {
    k: v for k, v in os.environ.items() if not k.startswith(("OMPI_", "PMIX_", "DISPLAY", "XDG_"))
}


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
    assert "ERR|" not in result.stdout
    return result.stdout
