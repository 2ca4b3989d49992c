"""Runs pytest inside pvpython, so that the tests use the ParaView that the plugin was built for."""

import sys

import pytest

# pvpython sends Python's streams to VTK's output window, which the tests listen to.
sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
sys.exit(int(pytest.main(["-q", "-p", "no:cacheprovider", *sys.argv[1:]])))
