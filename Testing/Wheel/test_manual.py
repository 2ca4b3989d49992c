"""The manual's scripts for plain Python, on real files, and its site."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import pyvista

ROOT = Path(__file__).resolve().parents[2]
SCRIPTS = {
    f"{page.stem}-{number}": script
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for number, script in enumerate(
        re.findall(r"(?s)```python\n(import cudaflow.*?)```", page.read_text())
    )
}
TO_A_FILE = """
import functools, pyvista
pyvista.DataSet.plot = functools.partialmethod(
    pyvista.DataSet.plot, off_screen=True, screenshot={!r}, window_size=(800, 600)
)
"""


def test_the_gallery_has_its_five_scripts():
    assert sum(name.startswith("gallery") for name in SCRIPTS) == 5


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_runs_and_draws(data, tmp_path, name):
    picture = tmp_path / "picture.png"
    script = TO_A_FILE.format(str(picture)) + SCRIPTS[name]
    subprocess.run(["xvfb-run", "-a", sys.executable, "-c", script], cwd=data, check=True)
    if ".plot(" in SCRIPTS[name]:
        middle = pyvista.read(picture).active_scalars.reshape(600, 800, -1)[200:400, 300:500]
        assert np.mean(middle[..., :3].min(axis=-1) < 240) > 0.2  # the background is white


def test_the_site_builds_with_no_broken_link(tmp_path):
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-d", tmp_path], cwd=ROOT, check=True)
    assert "maximum_streamline_length" in (tmp_path / "reference.html").read_text()
