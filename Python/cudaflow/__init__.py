"""Streamlines, pathlines, FTLE, resampling and projection of vector fields, on the GPU.

The functions take NumPy, CuPy and PyTorch arrays, xarray objects, and VTK or PyVista data sets. The
vtkCuda classes are the same filters, for VTK's pipelines.
"""

from __future__ import annotations

from typing import Any

from ._declared import *  # noqa: F403
from ._field import Field as Field
from ._functions import DECLARATIONS
from ._library import FlowWarning as FlowWarning
from ._results import Lines as Lines
from ._results import Surface as Surface
from ._series import Series as Series

__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    """The classes are made on first use, as they need the application's VTK."""
    if name not in DECLARATIONS:
        raise AttributeError(f"module 'cudaflow' has no attribute {name!r}")
    from ._algorithms import CLASSES

    return CLASSES[name]


def __dir__() -> list[str]:
    return [*globals(), *DECLARATIONS]
