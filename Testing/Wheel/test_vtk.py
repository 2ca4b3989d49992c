"""PyVista's data sets, and the classes in the pipelines of PyPI's VTK."""

import gc

import cudaflow
import numpy as np
import pytest
import pyvista
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkDoubleArray, vtkWeakReference
from vtkmodules.vtkFiltersCore import vtkTubeFilter
from vtkmodules.vtkIONetCDF import vtkNetCDFCFReader


def test_a_rotation_in_a_real_mesh_gives_circles(data):
    mesh = pyvista.read(data / "meshes/heating_coil.vtu")
    mesh["turning"] = np.cross((0, 0, 1), mesh.points)
    before = mesh.GetMTime(), mesh.array_names
    seeds = cudaflow.random_seeds(mesh, number_of_points=50)
    lines = cudaflow.streamlines(mesh, seeds, vectors="turning")
    assert isinstance(lines, pyvista.PolyData)
    assert lines.n_lines > 90
    for line, seed in zip(lines.cell, seeds.points[lines["SeedIds"]]):
        np.testing.assert_allclose(np.hypot(*line.points.T[:2]), np.hypot(*seed[:2]), atol=1e-4)
    assert (mesh.GetMTime(), mesh.array_names) == before


def test_blocks_keep_their_names_and_their_arrays_are_shared(helix):
    grid = cudaflow.Field(*helix).to_pyvista()
    blocks = pyvista.MultiBlock({"outer": pyvista.MultiBlock({"inner": grid})})
    clean = cudaflow.project(blocks)["outer"]["inner"]
    assert isinstance(clean, pyvista.RectilinearGrid)
    assert np.shares_memory(clean["Velocity"], grid["Velocity"])
    np.testing.assert_allclose(clean["DivergenceFree"], grid["Velocity"], atol=1e-12)


def test_a_probe_is_of_its_points_kind(helix):
    field, ball = cudaflow.Field(*helix), pyvista.Sphere(radius=0.4, center=(0, 0, 0.5))
    sampled = cudaflow.probe(field, ball)
    np.testing.assert_array_equal(sampled.faces, ball.faces)
    np.testing.assert_allclose(sampled["Velocity"][:, 1], ball.points[:, 0], atol=1e-7)
    arrays = cudaflow.probe(field.to_pyvista(), ball.points)
    np.testing.assert_array_equal(arrays["Velocity"], sampled["Velocity"])


def test_a_class_works_between_vtks_own_filters(helix):
    grid = cudaflow.Field(*helix).to_pyvista()
    tracer, tubes = cudaflow.vtkCudaStreamTracer(), vtkTubeFilter()
    tracer.SetInputData(grid)
    tracer.SetSourceData(pyvista.PolyData([(0.5, 0, 0.5)]))
    tubes.SetInputConnection(tracer.GetOutputPort())
    for length in 0.2, 0.4:
        tracer.SetMaximumPropagation(length)
        tubes.Update()
        times = vtk_to_numpy(tubes.GetOutput().GetPointData().GetArray("IntegrationTime"))
        assert times.max() == pytest.approx(length / np.hypot(0.5, 0.2), rel=1e-3)


def test_a_shallow_copy_keeps_an_outputs_memory(helix):
    grid, copy = cudaflow.Field(*helix).to_pyvista(), vtkDoubleArray()
    copy.ShallowCopy(cudaflow.resample(grid).GetPointData().GetArray("Velocity"))
    gc.collect()
    grid["Velocity"] *= 0
    cudaflow.resample(grid)
    np.testing.assert_allclose(vtk_to_numpy(copy)[:, 2], 0.2)


def test_an_input_is_not_kept_alive(helix):
    grid, watcher = cudaflow.Field(*helix).to_pyvista(), vtkWeakReference()
    watcher.Set(grid.GetPointData().GetArray("Velocity"))
    lines = cudaflow.streamlines(grid, [(0.5, 0, 0)])
    del grid
    gc.collect()
    assert (watcher.Get(), lines.n_lines) == (None, 1)


def test_a_reader_gives_its_time_steps(data):
    reader = pyvista.get_reader(data / "piv_cavity.pvd")
    paths = cudaflow.pathlines(reader, [(2180, 800)])
    assert paths["IntegrationTime"].max() == 5
    reader.set_active_time_point(3)
    sampled = cudaflow.probe(reader, reader.read()[0].points)["velocity"]
    np.testing.assert_allclose(sampled, reader.read()[0]["velocity"], atol=1e-6)
    assert reader.active_time_value == 3


def test_a_netcdf_reader_gives_its_fill_value(data):
    reader = vtkNetCDFCFReader()
    reader.SetFileName(str(data / "Ustorm.cdf"))
    reader.SphericalCoordinatesOff()
    reader.SetDimensions("(timestep, lat, lon)")
    reader.UpdateInformation()
    reader.SetDimensions("(timestep, lat, lon)")
    image = pyvista.wrap(cudaflow.resample(reader, sampling_dimensions=20))
    assert -40 < np.nanmin(image["u"]) < -5
    assert 0.1 < np.mean(image["vtkValidPointMask"] == 0) + np.mean(np.isnan(image["u"])) < 0.5
