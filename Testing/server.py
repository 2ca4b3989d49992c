"""Runs a client against a pvserver: server.py RANKS PVSERVER CLIENT...

The client gets the port as its last argument.
"""

import os
import socket
import subprocess
import sys

PORT = 11111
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


def start_server(command, environment=None):
    server = subprocess.Popen(
        [*command, f"--server-port={PORT}"],
        env=environment,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    for line in server.stdout:
        if "Accepting connection" in line:
            return server
    sys.exit("pvserver did not start.")


if __name__ == "__main__":
    enter_private_network()
    limit = ["timeout", "200"]
    server = start_server([*limit, "mpiexec", "-n", *sys.argv[1:3]])
    client = subprocess.run([*limit, *sys.argv[3:], str(PORT)], check=False)
    print(server.communicate()[0])  # it ends with its client
    sys.exit(client.returncode)
