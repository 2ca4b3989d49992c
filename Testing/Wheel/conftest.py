import os
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]


def found_or_skipped(path, reason):
    if not path.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return path


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("CUDAFLOW_SHARED", ROOT.parent / "shared"))
    return found_or_skipped(folder / "data", f"no reference data in {folder}: set CUDAFLOW_SHARED")


@pytest.fixture(scope="session")
def compiled():
    plugin = ROOT / "build/lib/plugins/CudaFlow/CudaFlow.so"
    return found_or_skipped(plugin, "there is no compiled plugin: run Utilities/test")


@pytest.fixture
def helix():
    """A linear field, which is sampled exactly, and its axes. No two of those are alike."""
    axes = {"z": np.linspace(0, 1, 6), "y": np.linspace(-1, 1, 9), "x": np.linspace(-1.5, 1, 11)}
    z, y, x = np.meshgrid(*axes.values(), indexing="ij")
    return np.stack([-y, x, np.full_like(z, 0.2)], -1), axes
