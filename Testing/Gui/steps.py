"""What the checks share.

Pictures are held against that of ParaView's own filter in the same view, not against a file: that
sees colour, and holds on every version.
"""

import functools
import os
import sys
import traceback
from pathlib import Path

import numpy as np
from paraview import servermanager, simple
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOImage import vtkPNGReader

FOLDER = Path(os.environ["CUDAFLOW_TEST_FOLDER"])
TESTING = Path(__file__).resolve().parents[1]
AS_STOCK = {"IntegratorType": "Runge-Kutta 4", "IntegrationStepUnit": "Cell Length"}


def step(function):
    """Tells play.py that the function ran to its end. The shell would swallow a failure."""

    @functools.wraps(function)
    def logged(*arguments):
        try:
            function(*arguments)
        except BaseException:
            traceback.print_exc(file=sys.__stderr__)
        else:
            with (FOLDER / "passed.txt").open("a") as log:
                print(function.__name__, file=log)

    return logged


def find(name):
    source = simple.FindSource(name)
    assert source is not None, f"no {name} among {list(simple.GetSources())}"
    return source


def points(source):
    return vtk_to_numpy(servermanager.Fetch(source).GetPoints().GetData())


def values(source, name):
    return vtk_to_numpy(servermanager.Fetch(source).GetPointData().GetArray(name))


def picture(name):
    path = str(FOLDER / f"{name}.png")
    simple.GetActiveView().OrientationAxesVisibility = 0
    simple.SaveScreenshot(path, simple.GetActiveView(), ImageResolution=[400, 400])
    reader = vtkPNGReader()
    reader.SetFileName(path)
    reader.Update()
    return vtk_to_numpy(reader.GetOutput().GetPointData().GetScalars()).astype(int)


def share_changed(one, other):
    return (abs(one - other).max(axis=1) > 16).mean()


def assert_looks_like(ours, reference):
    simple.SetActiveSource(reference)  # puts our 3-D widget away
    view = simple.GetActiveView()
    shown = simple.GetDisplayProperties(ours, view)
    assert shown.Visibility
    for display in view.Representations:
        display.Visibility = int(display == shown)
    view.CameraPosition = np.add(view.CameraFocalPoint, [3, 2, 4])
    simple.ResetCamera(view)
    first = picture("ours")
    shown.Visibility = 0
    assert share_changed(first, picture("empty")) > 0.01
    simple.Show(
        reference,
        view,
        Representation=shown.Representation,
        ColorArrayName=list(shown.ColorArrayName),
        LookupTable=shown.LookupTable,
        PointSize=shown.PointSize,
    )
    assert share_changed(first, picture("reference")) < 0.001
