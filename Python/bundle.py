"""Copies the wheel's library into a folder, with private copies of the libraries that it needs.

    bundle.py LIBRARY TOOLS FOLDER

The process that loads it has another VTK and another C++ library, and the dynamic linker binds a
symbol to whichever it meets first. So each copy gets a new name, and so does each of its symbols.
"""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

PREFIX = "cudaflow_private_"
# Every manylinux system has these, and the rest of glibc. Exceptions need one libgcc in a process.
FROM_THE_SYSTEM = "libgcc_s.so.1"
# Besides GCC's runtime, the conda packages whose code is in the wheel.
LICENSED = "vtk-base", "pugixml", "nlohmann_json", "dlpack", "cuda-cudart-static_linux-64"


def output_of(*command: str | Path) -> list[str]:
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout.split()


def bundle(library: Path, tools: Path, folder: Path) -> None:
    patchelf = tools / "bin/patchelf"
    binutils = f"{tools}/bin/x86_64-conda-linux-gnu-"
    names = {library.name: library.name}
    sources = [library]
    for source in sources:
        for needed in output_of(patchelf, "--print-needed", source):
            if needed not in (*names, FROM_THE_SYSTEM) and (tools / "lib" / needed).exists():
                names[needed] = "libcudaflow-" + needed.removeprefix("lib")
                sources.append(tools / "lib" / needed)

    symbols = set()
    for source in sources[1:]:
        listed = output_of(binutils + "nm", "--dynamic", "--defined-only", source)
        kinds, spelled = listed[1::3], listed[2::3]
        symbols |= {name.split("@")[0] for kind, name in zip(kinds, spelled) if kind != "A"}
    renames = folder.with_name("renames.txt")
    renames.write_text("".join(f"{name} {PREFIX}{name}\n" for name in sorted(symbols)))

    for source in sources:
        copy = folder / names[source.name]
        output_of(binutils + "strip", "-o", copy, source)
        output_of(patchelf, "--rename-dynamic-symbols", renames, copy)
        replacements = [word for pair in names.items() for word in ("--replace-needed", *pair)]
        output_of(patchelf, *replacements, "--set-soname", copy.name, copy)
        # An RPATH, as LD_LIBRARY_PATH would come before a RUNPATH.
        output_of(patchelf, "--force-rpath", "--set-rpath", "$ORIGIN", copy)
        # Their versions are now private too, and auditwheel would take them for the system's.
        versions = rb"(?<=\0)(GLIBCXX|CXXABI)(?=_[\d.]+\0)"
        copy.write_bytes(re.sub(versions, lambda name: name[0].lower(), copy.read_bytes()))


def copy_licenses(tools: Path, folder: Path) -> None:
    shutil.copytree(tools / "share/licenses/libstdc++", folder / "gcc")
    for file in (tools / "conda-meta").glob("*.json"):
        package = json.loads(file.read_text())
        if package["name"] in LICENSED:
            texts = Path(package["extracted_package_dir"], "info/licenses")
            shutil.copytree(texts, folder / package["name"])


if __name__ == "__main__":
    library, tools, folder = map(Path, sys.argv[1:])
    shutil.rmtree(folder, ignore_errors=True)
    copy_licenses(tools, folder / "licenses")
    bundle(library, tools, folder)
