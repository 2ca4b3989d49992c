"""Plays one of ParaView's XML tests in the real GUI: play.py SCRIPT PARAVIEW PLUGIN_FOLDER OUTPUT.

ParaView's own driver passes a test whose filter reports an error, or whose Python raises. So this
one reads the output, and wants word from every function of checks.py that the script calls.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from server import PORT, enter_private_network, start_server

HERE = Path(__file__).resolve().parent
SCREEN = ["xvfb-run", "-a", "-s", "-screen 0 1600x1200x24 -noreset"]
COMPLAINT = re.compile(r"ERR\||WARN\||Traceback|Couldn't find|(?i:critical)|ERROR|Unhandled")
LIMIT = ["timeout", "150"]


def play(script, paraview, folder, options, **variables):
    """Returns what went wrong, or nothing."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    environment = {
        **{k: v for k, v in os.environ.items() if not k.startswith(("OMPI_", "PMIX_", "XDG_"))},
        "HOME": str(folder),
        "PYTHONPATH": os.pathsep.join([str(HERE), os.environ.get("PYTHONPATH", "")]),
        "CUDAFLOW_TEST_FOLDER": str(folder),
        **variables,
    }
    options = [*options, f"--data-directory={HERE.parent}"]
    server = None
    if script.stem == "ClientServer":
        pvserver = [*SCREEN, *LIMIT, paraview.with_name("pvserver"), "--no-mpi"]
        server = start_server(pvserver, environment)
        options = [*options, f"--server-url=cs://localhost:{PORT}"]
    result = subprocess.run(
        [*SCREEN, *LIMIT, paraview, *options, f"--test-script={script}", "--exit"],
        env=environment,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    output = result.stdout
    if server:
        output += server.communicate()[0]  # it ends with its client

    wanted = re.findall(r"checks\.(\w+)\(", script.read_text())
    log = folder / "passed.txt"
    passed = log.read_text().split() if log.exists() else []
    if result.returncode != 0 or COMPLAINT.search(output) or passed != wanted or not wanted:
        return f"{output}\nExit code {result.returncode}. Wanted {wanted}, and {passed} passed."
    return None


if __name__ == "__main__":
    script, paraview, plugin, folder = (Path(argument).absolute() for argument in sys.argv[1:])
    if script.stem == "ClientServer":
        enter_private_network()
    sys.exit(play(script, paraview, folder, ["--dr"], PV_PLUGIN_PATH=str(plugin)))
