"""Installs conda-forge's packages into a folder: conda_create.py FOLDER SPEC... [--alone SPEC...]

Those after --alone come without the packages that they depend on, and replace any of their name.
"""

import argparse
import asyncio
import os

import rattler


async def create(folder: str, specs: list[str], alone: list[str]) -> None:
    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], specs, virtual_packages=machine)
    for spec in alone:
        (found,) = await rattler.Gateway().query(
            ["conda-forge"], [rattler.Platform.current()], [spec], recursive=False
        )
        newest = max(found, key=lambda package: (package.version, package.build_number))
        packages = [newest, *(package for package in packages if package.name != newest.name)]
    await rattler.install(packages, folder, show_progress=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("specs", nargs="+")
    parser.add_argument("--alone", nargs="+", default=[])
    asyncio.run(create(**vars(parser.parse_args())))
    os._exit(0)  # rattler's threads can crash an interpreter that is shutting down
