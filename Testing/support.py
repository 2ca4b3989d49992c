"""Small data sets, and short ways to run filters and read their outputs."""

from pathlib import Path

import cudaflow
import numpy as np
from scipy.io import netcdf_file
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkImageData, vtkPolyData, vtkRectilinearGrid
from vtkmodules.vtkFiltersGeneral import vtkGradientFilter
from vtkmodules.vtkIOLegacy import vtkDataSetReader
from vtkmodules.vtkIOXML import vtkXMLImageDataReader, vtkXMLImageDataWriter

ROOT = Path(__file__).resolve().parents[1]

IS_WHEEL = hasattr(cudaflow, "Field")  # and not the compiled plugin's classes

AUTO, GPU, CPU = 0, 1, 2
OPEN, PERIODIC, REPEATED, CLAMP, WALL = range(5)
FORWARD, BACKWARD, BOTH = range(3)
RK2, RK4, RK45 = range(3)
LENGTH, CELL_LENGTH, TIME, ALONG_FLOW = range(1, 5)
MISSING, SOLID = range(2)
SEMI_LAGRANGIAN, MACCORMACK = range(2)
NO_SOURCE, AUTOMATIC, SPHERE, FROM_ARRAY = range(4)
LINEAR, NEAREST, TEXTURE_UNIT, CUBIC, DIVERGENCE_FREE, CELL_CENTRES, TO_EDGES = range(7)
ARRAY_CHOICES = {
    "Vectors": 0,
    "ComponentX": 1,
    "ComponentY": 2,
    "ComponentZ": 3,
    "Mask": 4,
    "SourceArray": 5,
    "Confidence": 5,
    "Openings": 5,
}


def add(attributes, **arrays):
    for name, values in arrays.items():
        array = numpy_to_vtk(np.ascontiguousarray(values), deep=True)
        array.SetName(name)
        attributes.AddArray(array)


def image(size, spacing=(1, 1, 1), origin=(0, 0, 0), direction=None, start=(0, 0, 0)):
    data = vtkImageData()
    data.SetExtent(*[end for s, n in zip(start, size) for end in (s, s + n - 1)])
    data.SetSpacing(spacing)
    data.SetOrigin(origin)
    if direction is not None:
        data.SetDirectionMatrix(np.ravel(direction))
    return data


def rectilinear(x, y, z):
    data = vtkRectilinearGrid()
    data.SetDimensions(len(x), len(y), len(z))
    for axis, values in zip("XYZ", (x, y, z)):
        getattr(data, f"Set{axis}Coordinates")(numpy_to_vtk(np.array(values, float), deep=True))
    return data


def crop(data, extent):
    """A part of an image or a rectilinear grid, with the same origin and indices."""
    part = data.NewInstance()
    part.DeepCopy(data)
    part.Crop(extent)
    return part


def turn_about_z(degrees):
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[c, -s, 0], [s, c, 0], [0, 0, 1]])


def points_of(data):
    if isinstance(data, vtkPolyData):
        return vtk_to_numpy(data.GetPoints().GetData()).astype(float)
    return np.array([data.GetPoint(i) for i in range(data.GetNumberOfPoints())])


def to_vtk_order(field):
    return np.swapaxes(field, 0, 2).reshape(-1, *field.shape[3:])


def with_field(data, field, dtype=float, name="v"):
    """Adds `field(x, y, z)`, three numbers or arrays, as the active point vectors."""
    x, y, z = points_of(data).T
    add(
        data.GetPointData(),
        **{name: np.stack(np.broadcast_arrays(x, *field(x, y, z))[1:], 1).astype(dtype)},
    )
    data.GetPointData().SetActiveVectors(name)
    return data


def abc(x, y, z):
    a, b = 3**0.5, 2**0.5
    return a * np.sin(z) + np.cos(y), b * np.sin(x) + a * np.cos(z), np.sin(y) + b * np.cos(x)


def cloud(positions, dtype=float):
    points = vtkPoints()
    points.SetData(numpy_to_vtk(np.array(positions, dtype).reshape(-1, 3), deep=True))
    data = vtkPolyData()
    data.SetPoints(points)
    return data


def ends_of(lines):
    return points_of(lines)[[line[-1] for line in lines_of(lines)]]


def scatter(data, count, margin=0.0, seed=1):
    """Random positions in the data's bounds, widened by a share of their size."""
    low, high = np.reshape(data.GetBounds(), (3, 2)).T
    return low + (high - low) * np.random.default_rng(seed).uniform(-margin, 1 + margin, (count, 3))


def read(path):
    reader = vtkXMLImageDataReader() if path.suffix == ".vti" else vtkDataSetReader()
    if path.suffix == ".vtk":
        reader.ReadAllScalarsOn()
    reader.SetFileName(str(path))
    reader.Update()
    return reader.GetOutput()


def write(data, path, appended=False):
    writer = vtkXMLImageDataWriter()
    writer.SetInputData(data)
    writer.SetFileName(str(path))
    writer.SetDataMode(writer.Appended if appended else writer.Binary)
    writer.Write()


def write_series(folder, steps):
    """Writes images as the times 0, 1, 2 and so on of a .pvd file, and returns its path."""
    for time, data in enumerate(steps):
        write(data, folder / f"{time}.vti")
    entries = "".join(f'<DataSet timestep="{t}" file="{t}.vti"/>' for t in range(len(steps)))
    path = folder / "series.pvd"
    path.write_text(f'<VTKFile type="Collection"><Collection>{entries}</Collection></VTKFile>')
    return path


def write_netcdf(path, axes, **variables):
    """`axes` maps names to values and units, slowest first. A variable is values and attributes."""
    with netcdf_file(path, "w") as file:
        for name, (values, units) in axes.items():
            file.createDimension(name, len(values))
            file.createVariable(name, values.dtype, [name])[:] = values
            file.variables[name].units = units
        for name, (values, attributes) in variables.items():
            file.createVariable(name, values.dtype, list(axes))[:] = values
            for attribute, value in attributes.items():
                setattr(file.variables[name], attribute, value)
    return str(path)


def configure(algorithm, data=None, source=None, **properties):
    if data is not None:
        algorithm.SetInputDataObject(0, data)
    if source is not None:
        algorithm.SetInputDataObject(1, source)
    for name, value in properties.items():
        if name in ARRAY_CHOICES:
            algorithm.SetInputArrayToProcess(ARRAY_CHOICES[name], 0, 0, 0, value)
        else:
            getattr(algorithm, "Set" + name)(value)
    return algorithm


def run(algorithm, data=None, source=None, **properties):
    configure(algorithm, data, source, **properties).Update()
    return algorithm.GetOutputDataObject(0)


def trace(data, seeds, device, **properties):
    defaults = {"IntegrationDirection": FORWARD, "MaximumPropagation": 100}
    seeds = seeds if hasattr(seeds, "GetClassName") else cloud(seeds)
    return run(cudaflow.vtkCudaStreamTracer(), data, seeds, Device=device, **defaults | properties)


def probe(data, destination, device, **properties):
    destination = destination if hasattr(destination, "GetClassName") else cloud(destination)
    return run(
        cudaflow.vtkCudaResampleWithDataset(), destination, data, Device=device, **properties
    )


def resample(data, device, **properties):
    return run(cudaflow.vtkCudaResampleToImage(), data, Device=device, **properties)


def project(data, device, **properties):
    return run(cudaflow.vtkCudaDivergenceFreeProjection(), data, Device=device, **properties)


def denoise(data, device, **properties):
    return run(cudaflow.vtkCudaDenoiseFlow(), data, Device=device, **properties)


def analytic(device=CPU, **properties):
    return run(cudaflow.vtkCudaAnalyticFlow(), Device=device, **properties)


def point_array(data, name):
    return vtk_to_numpy(data.GetPointData().GetArray(name))


def cell_array(data, name):
    return vtk_to_numpy(data.GetCellData().GetArray(name))


def figure(data, name):
    array = data.GetFieldData().GetAbstractArray("CudaFlow" + name)
    return array.GetValue(0) if array.GetNumberOfValues() == 1 else vtk_to_numpy(array)


def frames_of(algorithm):
    algorithm.UpdateInformation()
    return list(algorithm.GetOutputInformation(0).Get(algorithm.GetExecutive().TIME_STEPS()))


def at_last_frame(algorithm):
    """Has a transport filter's plain Update go to its end."""
    algorithm.SetNumberOfTimeSteps(2)
    algorithm.GetOutputInformation(0).Set(algorithm.GetExecutive().UPDATE_TIME_STEP(), 1e9)
    return algorithm


def names(attributes):
    return [attributes.GetArrayName(i) for i in range(attributes.GetNumberOfArrays())]


def lines_of(data):
    """The point ids of each polyline."""
    ids = vtk_to_numpy(data.GetLines().GetConnectivityArray())
    return np.split(ids, vtk_to_numpy(data.GetLines().GetOffsetsArray())[1:-1])


def stock_divergence(data, name):
    on_cells = not data.GetPointData().HasArray(name)
    gradient = vtkGradientFilter()
    gradient.SetInputArrayToProcess(0, 0, 0, int(on_cells), name)
    result = run(gradient, data, ComputeDivergence=True, ComputeGradient=False)
    return (cell_array if on_cells else point_array)(result, "Divergence").astype(float)


def rms(values):
    return np.sqrt(np.mean(np.square(values)))
