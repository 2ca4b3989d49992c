#!/usr/bin/env python3
"""Installs the CudaFlow plugin for you alone, so that ParaView loads it at start.

Close ParaView first: it writes its own list of plugins when it exits.
"""

# This file is also bin/cudaflow-install beside the compiled plugin, so it imports nothing of ours.

from __future__ import annotations

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

COMPILED = Path(__file__).resolve().parents[1] / "lib/plugins/CudaFlow"
SECTION = "[PluginsList]"
# ParaView 5.11.0 loads no Python plugin without a function that Python 3.11 has removed.
REPAIR = (
    "import os; "
    "os.path.basename(os.path.realpath('/proc/self/exe')).startswith(('paraview', 'pv')) and "
    "(lambda it: vars(it).setdefault('getargspec', it.getfullargspec))(__import__('inspect'))\n"
)


def user_folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / default)


def find_paraview(name: str) -> Path:
    found = shutil.which(name)
    if found is None:
        sys.exit(f"There is no program {name}. Name your ParaView with --paraview.")
    program = Path(found).resolve()
    launched = program.with_name(program.name + "-real")  # some builds start through a launcher
    return launched if launched.exists() else program


def version_of(paraview: Path) -> str:
    """The GUI would need a display even for this, so its server is asked."""
    try:
        answer = subprocess.run(
            [paraview.with_name("pvserver"), "--no-mpi", "--version"],
            capture_output=True,
            text=True,
            check=False,
        )
    except OSError:
        sys.exit(f"There is no pvserver beside {paraview}. Name your ParaView with --paraview.")
    match = re.search(r"version (\d+\.\d+\.\d+)", answer.stdout)
    if match is None:
        sys.exit(f"The pvserver beside {paraview} gave no version:\n{answer.stdout}{answer.stderr}")
    return match[1]


def settings_key(paraview: Path) -> str:
    """The key of that program's plugin list, as Qt spells it in an INI file."""

    def escape(match: re.Match[str]) -> str:
        code = ord(match[0])
        return f"%{code:02X}" if code < 256 else f"%U{code:04X}"

    return re.sub(r"[^A-Za-z0-9_./-]", escape, f"Local:{paraview}").replace("/", "\\")


def with_plugin(settings: str, key: str, library: Path | None) -> str:
    """The settings with `library` as their only CudaFlow. All else is kept as it is."""
    lines = settings.rstrip("\n").split("\n")  # splitlines() would also cut inside UTF-8
    if SECTION not in lines:
        lines += ["", SECTION]
    place = next((i for i, line in enumerate(lines) if line.startswith(key + "=")), None)
    if place is None:
        place = lines.index(SECTION) + 1
        lines.insert(place, "")
    if "</Plugins>" not in lines[place]:
        lines[place] = key + r'="<?xml version=\"1.0\" ?>\n<Plugins>\n</Plugins>\n"'
    lines[place] = re.sub(r' *<Plugin name=\\"CudaFlow\\"[^>]*/>(\\n)?', "", lines[place])
    if library is not None:
        # Character references need no escaping, in XML or in the INI file.
        path = re.sub(r"[^A-Za-z0-9_./ -]", lambda match: f"&#{ord(match[0])};", str(library))
        entry = rf"  <Plugin name=\"CudaFlow\" filename=\"{path}\" auto_load=\"1\" />\n"
        lines[place] = lines[place].replace("</Plugins>", entry + "</Plugins>")
    return "\n".join(lines) + "\n"


def register(paraview: Path, version: str, library: Path | None) -> None:
    name = f"ParaView{version}.ini" if version.startswith("5.") else "ParaView.ini"
    file = user_folder("XDG_CONFIG_HOME", ".config") / "ParaView" / name
    if library is None and not file.exists():
        return
    file.parent.mkdir(parents=True, exist_ok=True)
    # Latin-1 brings back every byte as it was.
    old = file.read_text(encoding="latin-1") if file.exists() else ""
    file.write_text(with_plugin(old, settings_key(paraview), library), encoding="latin-1")


def repair_file(paraview: Path, version: str) -> Path | None:
    """Where REPAIR goes, if this ParaView needs it. Python runs such a file at its start."""
    if version != "5.11.0":
        return None
    code = "import site, sys; sys.version_info >= (3, 11) and print(site.getusersitepackages())"
    command = [str(paraview.with_name("pvpython")), "--no-mpi", "-c", code]
    folder = subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()
    return Path(folder, "cudaflow-paraview.pth") if folder else None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--paraview", default="paraview", help="the program, if not that on PATH")
    parser.add_argument("--remove", action="store_true", help="undo the installation")


def install(arguments: argparse.Namespace, source: Path, plugin: str) -> None:
    """`plugin` is the file to load, within the folder `source`."""
    paraview = find_paraview(arguments.paraview)
    version = version_of(paraview)
    folder = user_folder("XDG_DATA_HOME", ".local/share") / f"CudaFlow/ParaView-{version}/CudaFlow"
    is_compiled = plugin.endswith(".so")
    repair = repair_file(paraview, version) if arguments.remove or not is_compiled else None
    if arguments.remove:
        register(paraview, version, None)
        shutil.rmtree(folder, ignore_errors=True)
        if repair:
            repair.unlink(missing_ok=True)
        print(f"CudaFlow is removed from ParaView {version}.")
        return

    series = [int(number) for number in version.split(".")[:2]]
    if series < [5, 11]:
        sys.exit(f"CudaFlow needs ParaView 5.11 or newer, but {paraview} is {version}.")
    built_for = (source / "paraview-version.txt").read_text().strip() if is_compiled else version
    if built_for.split(".")[:2] != version.split(".")[:2]:
        sys.exit(
            f"This plugin was built for ParaView {built_for}, but {paraview} is {version}, which "
            "cannot load it. Name the right ParaView with --paraview, or build the plugin again."
        )
    # New files, as a ParaView that is running would crash if its libraries were written over.
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(source, folder)
    if repair:
        repair.parent.mkdir(parents=True, exist_ok=True)
        repair.write_text(REPAIR)
        print(f"This ParaView could load no Python plugin. {repair} mends that.")
    register(paraview, version, folder / plugin)
    print(f"CudaFlow is in {folder}, and {paraview} will load it at start.")
    print("pvpython, pvbatch and pvserver keep no list of plugins. For them, set:")
    print(f"  export PV_PLUGIN_PATH={shlex.quote(str((folder / plugin).parent))}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="cudaflow-install", description=__doc__)
    add_arguments(parser)
    install(parser.parse_args(), COMPILED, "CudaFlow.so")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"CudaFlow could not be installed: {error}")
