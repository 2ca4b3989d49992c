"""Runs CudaFlow's filters on files, says what it finds in this machine, or sets ParaView up."""

from __future__ import annotations

import argparse
import inspect
import re
import sys
import warnings
from pathlib import Path
from typing import Any

import cudaflow

from . import _installer
from ._functions import DECLARATIONS
from ._library import call

NETCDF = ".nc", ".nc4", ".cdf"
# The function and the class behind each command.
COMMANDS = {
    "trace": ("streamlines", "vtkCudaStreamTracer"),
    "resample": ("resample", "vtkCudaResampleToImage"),
    "project": ("project", "vtkCudaDivergenceFreeProjection"),
    "ftle": ("ftle", "vtkCudaFTLE"),
}


def add_command(commands: Any, command: str) -> None:
    function, name = COMMANDS[command]
    summary, described = inspect.getdoc(getattr(cudaflow, function)).split("Args:")  # type: ignore[union-attr]
    helps = dict(re.findall(r"\n    (\w+): (.*(?:\n {8}.*)*)", described.replace("%", "%%")))
    parser = commands.add_parser(command, help=summary.split(". ")[0], description=summary)
    # Otherwise argparse takes -1e30 for an option.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    parser.add_argument("file", type=Path, help="a file that PyVista reads, or a NetCDF file")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        help="a .vtk or VTK XML file; NetCDF for a grid from NetCDF",
    )
    parser.add_argument("--time", type=float, help=helps["time"])
    if "seeds" in DECLARATIONS[name].inputs:
        about = "a number of random seeds, 1000 by default; or a file whose points are the seeds"
        parser.add_argument("--seeds", default="1000", help=about)
    for keyword, declared in DECLARATIONS[name].properties.items():
        options: dict[str, Any] = {"type": {"int": int, "float": float}.get(declared.kind, str)}
        if declared.choices:
            options = {"choices": list(declared.choices)}
        elif declared.kind == "bool":
            options = {"action": argparse.BooleanOptionalAction}
        elif declared.clear or declared.size > 1:
            options["nargs"] = "*" if declared.clear else "+"
        parser.add_argument("--" + keyword.replace("_", "-"), help=helps[keyword], **options)


def open_file(path: Path) -> Any:
    """A reader, so that time steps are read only as they are needed."""
    import pyvista

    if not path.exists():
        raise FileNotFoundError(f"There is no file {path}.")
    if path.suffix.lower() not in NETCDF:
        return pyvista.get_reader(path)
    import xarray

    return xarray.open_dataset(path, decode_timedelta=False)


def run_filter(command: str, file: Path, output: Path, **given: Any) -> None:
    import pyvista

    if output.exists() and output.samefile(file):
        raise ValueError("The output would overwrite the input. Choose another name.")
    data = open_file(file)
    given = {keyword: value for keyword, value in given.items() if value is not None}
    if given.get("seeds", "").isdecimal():
        shared = {
            key: given[key]
            for key in ("time", "mask", "mask_threshold", "invert_mask")
            if key in given
        }
        given["seeds"] = cudaflow.random_seeds(data, number_of_points=int(given["seeds"]), **shared)
    elif "seeds" in given:
        given["seeds"] = open_file(Path(given["seeds"]))
    result = getattr(cudaflow, COMMANDS[command][0])(data, **given)
    if hasattr(result, "to_netcdf") and output.suffix.lower() in NETCDF:
        result.to_netcdf(output)
    else:
        result = cudaflow.Field(result) if hasattr(result, "to_netcdf") else result
        result = result.to_pyvista() if hasattr(result, "to_pyvista") else result
        while (
            isinstance(result, pyvista.MultiBlock) and len(result) == 1 and output.suffix != ".vtm"
        ):
            result = result[0]
        result.save(output)
    print(f"Wrote {output}.")


def print_machine() -> None:
    machine = call("machine")
    print(f"CudaFlow {cudaflow.__version__}, in {Path(__file__).parent}")
    print(f"GPU: {machine.get('gpu') or machine['why_no_gpu']}")
    if "driver_cuda" in machine:
        print(f"Driver: NVIDIA's, for CUDA up to {machine['driver_cuda']}")
    print(f"Without a GPU: {machine['cpu']}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="cudaflow", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    for command in COMMANDS:
        add_command(commands, command)
    commands.add_parser("info", help="Says what GPU and driver there are, or why there is none")
    _installer.add_arguments(
        commands.add_parser("install", help="Sets up a ParaView", description=_installer.__doc__)
    )
    arguments = parser.parse_args()
    warnings.formatwarning = lambda message, *_: f"Warning: {message}\n"
    try:
        if arguments.command == "info":
            print_machine()
        elif arguments.command == "install":
            _installer.install(arguments, Path(__file__).parent, "plugin/CudaFlow.py")
        else:
            run_filter(**vars(arguments))
    except ModuleNotFoundError as error:
        sys.exit(f"{error}. To read and write files, run: pip install 'cudaflow[files]'")
    except (OSError, ValueError, RuntimeError, MemoryError, OverflowError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
