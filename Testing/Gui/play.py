"""Plays XML tests of this folder in one real GUI: play.py PARAVIEW PLUGIN_FOLDER OUTPUT NAME...

ParaView's own driver passes a test whose filter reports an error, or whose Python raises. So this
one reads the output, and wants word from every function of checks.py and application.py
that the scripts call.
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
LIMIT = ["timeout", "600"]
# The scripts name these widgets in braces.
WINDOW = "pqClientMainWindow"
PROPERTIES = f"{WINDOW}/propertiesDock/propertiesPanel"
WIDGETS = {
    "window": WINDOW,
    "menu": f"{WINDOW}/menubar",
    "toolbar": f"{WINDOW}/CudaFlowToolbar",
    "shell": f"{WINDOW}/pythonShellDock/pythonShell/consoleWidget",
    "view": f"{WINDOW}/centralwidget/MultiViewWidget/CoreWidget/qt_tabwidget_stackedwidget"
    "/MultiViewWidget1/Container/Frame.0/CentralWidgetFrame/Viewport",  # in the first script
    "apply": f"{PROPERTIES}/Accept",
    "panel": f"{PROPERTIES}/scrollArea/qt_scrollarea_viewport/scrollAreaWidgetContents"
    "/PropertiesFrame/ProxyPanel",
}
OPEN_SHELL = """
<pqevent object="{menu}" command="activate" arguments="menu_View"/>
<pqevent object="{menu}/menu_View" command="activate" arguments="Python Shell"/>
<pqevent object="{shell}" command="executeCommand" arguments="import application, checks"/>
"""
START_AGAIN = """
<pqevent object="{shell}" command="executeCommand" arguments="checks.start_again()"/>
"""


def joined(names, has_widgets):
    left_out = "</?pqevents>" if has_widgets else "</?pqevents>|.*/CudaFlowLastRun/.*"
    scripts = [re.sub(left_out, "", (HERE / f"{name}.xml").read_text()) for name in names]
    return f"<pqevents>{OPEN_SHELL}{START_AGAIN.join(scripts)}</pqevents>".format(**WIDGETS)


def play(names, paraview, folder, options, has_widgets=True, **variables):
    """Returns what went wrong, or nothing. Only the compiled plugin has widgets of its own."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    script = folder / "script.xml"
    script.write_text(joined(names, has_widgets))
    environment = {
        **{k: v for k, v in os.environ.items() if not k.startswith(("OMPI_", "PMIX_", "XDG_"))},
        "HOME": str(folder),
        "PYTHONPATH": os.pathsep.join([str(HERE), os.environ.get("PYTHONPATH", "")]),
        "CUDAFLOW_TEST_FOLDER": str(folder),
        **variables,
    }
    options = [*options, f"--data-directory={HERE.parent}"]
    server = None
    if "ClientServer" in names:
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

    wanted = re.findall(r"(?:application|checks)\.(\w+)\(", script.read_text())
    log = folder / "passed.txt"
    passed = log.read_text().split() if log.exists() else []
    if result.returncode != 0 or COMPLAINT.search(output) or passed != wanted or not wanted:
        return f"{output}\nExit code {result.returncode}. Wanted {wanted}, and {passed} passed."
    return None


if __name__ == "__main__":
    paraview, plugin, folder = (Path(argument).absolute() for argument in sys.argv[1:4])
    names = sys.argv[4:]
    if "ClientServer" in names:
        enter_private_network()
    sys.exit(play(names, paraview, folder, ["--dr"], PV_PLUGIN_PATH=str(plugin)))
