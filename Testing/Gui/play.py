"""Plays one of ParaView's XML tests in the real GUI: play.py SCRIPT PARAVIEW PLUGIN_FOLDER OUTPUT.

ParaView's own driver passes a test whose filter reports an error, or whose Python raises. So this
one reads the output, and wants word from every function of checks.py that the script calls.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
SCREEN = ["xvfb-run", "-a", "-s", "-screen 0 1600x1200x24 -noreset"]
COMPLAINT = re.compile(r"ERR\||WARN\||Traceback|Couldn't find|(?i:critical)|ERROR|Unhandled")
LIMIT = ["timeout", "150"]
SKIPPED = 77


def enter_private_network():
    """pvserver 5.11 listens on every interface, so it gets a network that has only loopback."""
    if [name for _, name in socket.if_nameindex()] == ["lo"]:
        return
    isolate = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
    if subprocess.run([*isolate, "true"], check=False).returncode != 0:
        print("This system gives no network namespace in which to run a server.")
        sys.exit(1 if os.environ.get("CI") else SKIPPED)
    start = ["sh", "-c", 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"', "-"]
    os.execvp(isolate[0], [*isolate, *start, sys.executable, *sys.argv])


def start_server(paraview, environment):
    server = subprocess.Popen(
        [*SCREEN, *LIMIT, paraview.with_name("pvserver"), "--no-mpi", "--server-port=11111"],
        env=environment,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    for line in server.stdout:
        if "Accepting connection" in line:
            return server
    sys.exit("pvserver did not start.")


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
    server = start_server(paraview, environment) if script.stem == "ClientServer" else None
    if server:
        options = [*options, "--server-url=cs://localhost:11111"]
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
