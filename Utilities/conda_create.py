"""Installs packages from conda-forge into a folder: conda_create.py FOLDER SPEC..."""

import asyncio
import sys

import rattler


async def create(folder: str, *specs: str) -> None:
    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], specs, virtual_packages=machine)
    await rattler.install(packages, folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(create(*sys.argv[1:]))
