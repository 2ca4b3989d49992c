"""CudaFlow's filters, for any ParaView from 5.11 on. Load this file as a plugin."""

import importlib.util
import sys
from pathlib import Path
from xml.sax.saxutils import escape

PACKAGE = Path(__file__).resolve().parents[1]

# By its path, as the folder round it may hold a NumPy or a VTK that is not ParaView's.
if "cudaflow" not in sys.modules:
    spec = importlib.util.spec_from_file_location("cudaflow", PACKAGE / "__init__.py")
    assert spec is not None
    assert spec.loader is not None
    sys.modules["cudaflow"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["cudaflow"])

paraview_plugin_name = "CudaFlow"
paraview_plugin_version = sys.modules["cudaflow"].__version__
importlib.import_module("cudaflow._paraview").watch_new_proxies()


class Proxies:
    """ParaView looks for this attribute in each of a plugin's classes."""

    _pvsm_proxy_xml = (
        (PACKAGE / "plugin/resources/proxies.xml")
        .read_text(encoding="utf-8")
        .replace(":/CudaFlow/Icons", escape(str(PACKAGE / "plugin/resources"), {'"': "&quot;"}))
    )
