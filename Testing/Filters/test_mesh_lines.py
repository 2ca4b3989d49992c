"""Streamlines through meshes: across cells of all types, seams and levels, and up to walls."""

import cudaflow
import numpy as np
import pytest
from mesh_lines import (
    FULL_LENGTH,
    LEFT,
    MISSING_DATA,
    along_x,
    assert_circles_close,
    reasons_of,
    rotation,
)
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import (
    vtkAMRBox,
    vtkAMRUtilities,
    vtkOverlappingAMR,
    vtkUniformGrid,
)
from vtkmodules.vtkFiltersCore import vtkAppendFilter, vtkCellCenters
from vtkmodules.vtkFiltersSources import vtkHyperTreeGridSource

import meshes as m
from support import (
    BOTH,
    CPU,
    CUBIC,
    LENGTH,
    PERIODIC,
    RK4,
    RK45,
    abc,
    add,
    cloud,
    configure,
    ends_of,
    figure,
    image,
    point_array,
    points_of,
    probe,
    project,
    resample,
    run,
    scatter,
    trace,
    turn_about_z,
    with_field,
)


@pytest.mark.parametrize("kind", m.VOLUMES)
def test_a_rigid_rotation_closes_its_circle(kind, device):
    assert_circles_close(with_field(m.box_of(kind), rotation), device)


def test_the_circle_closes_across_seams_of_all_kinds(device):
    blocks = m.composite(
        image((3, 3, 5)),
        m.unstructured(m.cells_in((4, 4, 8), m.mixed, 0.5, (2, 0, 0))),
        m.curvilinear(
            (3, 3, 5), lambda xyz: xyz * (2.2 / 3, 2 / 3, 0.8) + (0, 2, 0)
        ),  # overlaps the next
        m.unstructured(m.cells_in((1, 1, 2), "polyhedron", 2, (2, 2, 0))),
        field=rotation,
    )
    assert_circles_close(blocks, device)


def levels(field, hides_covered_cells):
    """Spacings 1, 1/2 and 1/4. Each block also has its level on its cells."""
    blocks = [((0, 0, 0), 4, 1), ((2, 1, 1), 4, 0.5), ((2.5, 1.5, 1.5), 4, 0.25)]
    data = vtkOverlappingAMR()
    data.Initialize(*([[1, 1, 1]] if hasattr(data, "GetAMRMetaData") else [3, [1, 1, 1]]))
    data.SetOrigin((0, 0, 0))
    data.SetGridDescription(8)
    for level, (origin, cells, spacing) in enumerate(blocks):
        grid = vtkUniformGrid()
        grid.CopyStructure(image([cells + 1] * 3, [spacing] * 3, origin))
        add(grid.GetCellData(), level=np.full(cells**3, level))
        low = [round(x / spacing) for x in origin]
        data.SetSpacing(level, [spacing] * 3)
        data.SetRefinementRatio(level, 2)
        data.SetAMRBox(level, 0, vtkAMRBox(low, [i + cells - 1 for i in low]))
        data.SetDataSet(level, 0, with_field(grid, field))
    if hides_covered_cells:
        vtkAMRUtilities.BlankCells(data)
    return data


@pytest.mark.parametrize("hides_covered_cells", [False, True])
def test_the_finest_level_of_amr_wins(hides_covered_cells, device):
    data = levels(rotation, hides_covered_cells)
    assert_circles_close(data, device)
    positions = np.random.default_rng(0).uniform(0, 4, (2000, 3))
    depth = np.abs(positions - (3, 2, 2)).max(1)
    assert (
        point_array(probe(data, positions, device), "level") == (depth < 1) * 1 + (depth < 0.5)
    ).all()

    # Twice as fast on each finer level, so the time tells which were used.
    data = levels(along_x, hides_covered_cells)
    for level in range(3):
        point_array(data.GetDataSet(level, 0), "v")[:] *= 2**level
    line = trace(data, [(0, 2.1, 2.1)], device, IntegratorType=RK4, InitialIntegrationStep=0.01)
    assert point_array(line, "IntegrationTime")[-1] == pytest.approx(2 + 1 / 2 + 1 / 4, abs=5e-3)


@pytest.mark.parametrize("form", ["images", "hanging nodes", "gap"])
@pytest.mark.parametrize("method", [RK4, RK45])
def test_coarse_beside_fine(form, method, device):
    shift = 0.01 if form == "gap" else 0
    data = m.composite(
        image((3, 3, 3)), image((5, 5, 5), [0.5] * 3, (2 + shift, 0, 0)), field=along_x
    )
    if form == "hanging nodes":
        cells = m.cells_in((2, 2, 2), "hexahedron") + m.cells_in(
            (4, 4, 4), "hexahedron", 0.5, (2, 0, 0)
        )
        data = with_field(m.unstructured(cells), along_x)
    seeds = np.vstack(
        [
            np.random.default_rng(0).uniform(0, (4, 2, 2), (100, 3)),
            [(0.5, 1, 1), (0.5, 0, 0), (0.5, 0.5, 2)],
        ]
    )
    seeds = seeds[np.abs(seeds[:, 0] - 2) > 0.02]
    lines = trace(data, seeds, device, IntegrationDirection=BOTH, IntegratorType=method)
    expected = np.vstack([seeds * (0, 1, 1) + (4 + shift, 0, 0), seeds * (0, 1, 1)])
    np.testing.assert_allclose(ends_of(lines), expected, atol=1e-6)
    assert set(reasons_of(lines)) == {LEFT}
    assert (point_array(lines, "v") - (1, 0, 0)).max() < 1e-12
    assert point_array(lines, "v")[:, 0].min() > 0.999


@pytest.mark.parametrize("kind", ["hexahedron", "tetra", "polyhedron"])
@pytest.mark.parametrize("step", [0.3, 2.5, 50])
def test_a_line_ends_on_the_wall_of_a_concave_mesh_and_never_crosses_the_gap(kind, step, device):
    duct = m.unstructured(m.cells_in((5, 5, 2), kind, keep=lambda i, j, k: i != 2 or j == 0))
    seeds = np.random.default_rng(0).uniform((0, 1.001, 0), (1.9, (5, 1.3)[step > 2], 2), (200, 3))
    options = {"IntegratorType": RK4, "IntegrationStepUnit": LENGTH, "InitialIntegrationStep": step}
    lines = trace(with_field(duct, along_x), seeds, device, **options)
    np.testing.assert_allclose(ends_of(lines), seeds * (0, 1, 1) + (2, 0, 0), atol=1e-6)
    uncut = trace(duct, seeds, device, EndOnBoundary=False, EndPointsOnly=True, **options)
    assert points_of(uncut)[:, 0].max() <= 2


@pytest.mark.parametrize("kind", ["hexahedron", "wedge", "tetra", "polyhedron"])
def test_a_line_in_a_thin_wall_cell_stays_at_its_height(kind, device):
    turn, heights = turn_about_z(30), np.array([0, 1e-6, 1e-4, 1e-2, 1])

    def layers(xyz):
        return np.stack([xyz[:, 0], heights[xyz[:, 1].astype(int)], xyz[:, 2]], 1) @ turn.T

    data = m.unstructured(m.cells_in((10, 4, 2), kind), layers)
    with_field(data, lambda *xyz: np.outer(turn[:, 0], turn[:, 1] @ xyz))
    for height in 5e-7, 1e-6:
        line = trace(data, [turn @ (0.1, height, 0.7)], device)
        local = points_of(line) @ turn
        assert local[-1, 0] == pytest.approx(10)
        assert len(local) < 300
        assert np.abs(local[:, 1] - height).max() < 1e-10


def test_cells_inside_out_give_the_same_lines(device):
    cells = m.cells_in((4, 4, 4), "tetra")
    flipped = [
        (kind, points[[1, 0, 2, 3]] if i % 2 else points) for i, (kind, points) in enumerate(cells)
    ]
    one, other = (with_field(m.unstructured(c, m.bend(4)), abc) for c in (cells, flipped))
    a, b = (
        trace(data, scatter(one, 50), device, IntegratorType=RK4, MaximumPropagation=3)
        for data in (one, other)
    )
    np.testing.assert_allclose(points_of(a), points_of(b), atol=1e-6)


@pytest.mark.parametrize("kind", ["hexahedron", "tetra", "mixed", "quadratic tetra"])
def test_tangled_and_collapsed_cells_neither_hang_nor_give_nan(kind, device, messages):
    data = m.box_of(kind)
    xyz, random = vtk_to_numpy(data.GetPoints().GetData()), np.random.default_rng(0)
    # A quadratic cell has points half as far apart, and is ten times as slow to search.
    noise, count = (0.2, 100) if "quadratic" in kind else (0.7, 300)
    xyz[::7] += random.normal(0, noise, xyz[::7].shape)
    xyz[1::9] = xyz[::9][: len(xyz[1::9])]
    seeds = scatter(with_field(data, abc), count)
    xyz[40] = np.nan
    lines = trace(data, seeds, device, MaximumNumberOfSteps=100)
    assert lines.GetNumberOfPoints() > 500
    assert "seeds are outside" in messages()
    for name in "v", "Vorticity", "Normals", "IntegrationTime":
        assert np.isfinite(point_array(lines, name)).all()
    assert np.isfinite(points_of(lines)).all()


def test_lines_cross_the_cut_of_an_o_grid_and_slivers(device):
    def ring(xyz):
        turns = np.sort([*range(25), 5 + 1e-9, 11, 17 + 1e-14])[xyz[:, 1].astype(int)] / 24
        r = 0.6 * xyz[:, 0]
        return np.stack(
            [2 + r * np.cos(2 * np.pi * turns), 2 + r * np.sin(2 * np.pi * turns), xyz[:, 2]], 1
        )

    data = m.curvilinear((3, 27, 2), ring)
    assert_circles_close(with_field(data, rotation), device)
    on_axis = trace(with_field(data, lambda x, y, z: (0, 0, 1)), [(2, 2, 0.1)], device)
    np.testing.assert_allclose(ends_of(on_axis), [(2, 2, 2)], atol=1e-9)
    assert on_axis.GetNumberOfPoints() < 30


def test_lines_cross_the_sliding_interface_of_a_rotor(device):
    def ring(cells, inner, phase):
        def place(p):
            r, angle = inner + 0.02 * p[:, 1], 2 * np.pi * p[:, 0] / cells + phase
            return np.c_[r * np.cos(angle), r * np.sin(angle), 0.1 * p[:, 2]]

        return m.curvilinear((cells, 10, 1), place)

    data = m.composite(
        ring(90, 1.8, 0), ring(100, 2, 0.01), field=lambda x, y, z: (x - y, y + x, 0)
    )
    angles = np.linspace(0, 6, 200)
    lines = trace(
        data, np.c_[1.9 * np.cos(angles), 1.9 * np.sin(angles), 0.05 + 0 * angles], device
    )
    assert np.hypot(*ends_of(lines)[:, :2].T).min() > 2.19


@pytest.mark.parametrize("how", ["point", "cell", "mask", "nan"])
def test_lines_stop_where_there_is_no_data(how, device):
    data = with_field(m.curvilinear((6, 2, 2)), along_x)
    wall = points_of(data)[:, 0] == 4
    add(data.GetPointData(), fluid=1.0 * ~wall)
    for i in np.flatnonzero(wall) if how == "point" else []:
        data.BlankPoint(i)
    for i in range(3, 24, 6) if how == "cell" else []:
        data.BlankCell(i)
    point_array(data, "v")[wall & (how == "nan")] = np.nan
    line = trace(data, [(0.5, 0.5, 1)], device, **({"Mask": "fluid"} if how == "mask" else {}))
    assert reasons_of(line) == [MISSING_DATA]
    assert 2 < ends_of(line)[0, 0] <= 3


def test_vectors_on_cells_are_constant_in_each_and_have_a_vorticity(device):
    data = m.unstructured(m.cells_in((8, 8, 1), "hexahedron", 0.5))
    x, y, z = points_of(run(vtkCellCenters(), data)).T
    add(data.GetCellData(), v=np.stack([2 - y, x - 2, 0 * z], 1))
    line = trace(data, [(3.2, 2.1, 0.2)], device, MaximumPropagation=5)
    assert reasons_of(line) == [FULL_LENGTH]
    np.testing.assert_allclose(point_array(line, "v")[0], (-0.25, 1.25, 0))
    assert np.abs(point_array(line, "Vorticity") - (0, 0, 2)).max() < 1e-6


def test_a_hyper_tree_grid(device):
    tree = run(
        vtkHyperTreeGridSource(),
        Dimensions=(3, 2, 2),
        GridScale=(1, 1, 1),
        BranchFactor=2,
        MaxDepth=2,
        Descriptor="R.|........",
    )
    add(tree.GetCellData(), v=np.tile([1.0, 0, 0], (10, 1)))
    np.testing.assert_allclose(
        ends_of(trace(tree, [(0.1, 0.3, 0.6)], device)), [(2, 0.3, 0.6)], atol=1e-6
    )


def test_a_masked_hyper_tree_grid_has_no_data_in_its_masked_cells(device):
    source = vtkHyperTreeGridSource()
    source.UseMaskOn()
    source.SetMask("11|10111111")
    shape = {"Dimensions": (3, 2, 2), "GridScale": (1, 1, 1), "BranchFactor": 2, "MaxDepth": 2}
    tree = run(source, Descriptor="R.|........", **shape)
    found = probe(tree, [(0.2, 0.2, 0.2), (0.7, 0.2, 0.2), (1.5, 0.5, 0.5)], device)
    assert list(point_array(found, "vtkValidPointMask")) == [1, 0, 1]
    assert list(point_array(found, "Depth")) == [1, 0, 0]


@pytest.mark.parametrize("components", [2, 3])
def test_a_solid_block_with_no_vectors_is_a_wall(components, device):
    kind = "hexahedron" if components == 3 else "quad"
    fluid, solid = (
        m.unstructured(m.cells_in((2, 2, components - 1), kind, 1, (x, 0, 0))) for x in (0, 2)
    )
    add(fluid.GetPointData(), v=np.tile(np.eye(components)[0], (fluid.GetNumberOfPoints(), 1)))
    line = trace(m.composite(solid, fluid), [(0.1, 0.3, 0)], device, Vectors="v")
    assert reasons_of(line) == [LEFT]
    assert ends_of(line)[0, 0] == pytest.approx(2)


def test_float_and_double_blocks_are_one_field(device):
    blocks = (
        with_field(image((3, 3, 3), origin=(x, 0, 0)), along_x, dtype)
        for x, dtype in ((0, "f4"), (2, "f8"))
    )
    line = trace(m.composite(*blocks), [(0.1, 0.3, 0.4)], device)
    assert ends_of(line)[0, 0] == pytest.approx(4)
    assert point_array(line, "v").dtype == "f8"


def test_lines_follow_thin_curved_cells(device):
    def curved(p):
        return np.c_[p[:, :2], 1e-5 * p[:, 2] + 0.02 * p[:, 0] ** 2]

    data = m.unstructured(m.cells_in((8, 3, 4), "quadratic hexahedron"))
    points_of(data)[:] = curved(points_of(data))
    seeds = curved(np.random.default_rng(0).uniform((0, 0, 0.2), (1, 3, 3.8), (8, 3)))
    lines = trace(with_field(data, lambda x, y, z: (1, 0, 0.04 * x)), seeds, device)
    np.testing.assert_allclose(ends_of(lines)[:, 0], 8, atol=1e-4)


def test_hexahedra_give_the_lines_of_the_image_that_they_are_made_from(device):
    grid = with_field(image((9, 7, 12), (0.5, 0.8, 0.3)), abc)
    options = {"IntegratorType": RK4, "MaximumPropagation": 4, "EndOnBoundary": False}
    a, b = (
        trace(data, scatter(grid, 100, -0.1), device, **options)
        for data in (grid, run(vtkAppendFilter(), grid))
    )
    np.testing.assert_allclose(points_of(a), points_of(b), atol=1e-6)
    np.testing.assert_allclose(point_array(a, "Vorticity"), point_array(b, "Vorticity"), atol=1e-5)


@pytest.mark.parametrize("kind", ["mixed", "quadratic hexahedron", "curvilinear", "triangle"])
def test_the_gpu_takes_the_steps_of_the_cpu_to_the_last_bit(kind, gpu):
    data = with_field(m.box_of(kind, 6, "f4"), abc, "f4")
    seeds = scatter(data, 2000)
    seeds = seeds[point_array(probe(data, seeds, CPU), "vtkValidPointMask") == 1]  # not in a gap
    a, b = (trace(data, seeds, device, ComputeVorticity=False) for device in (CPU, gpu))
    assert (points_of(a) == points_of(b)).all()
    assert (point_array(a, "IntegrationTime") == point_array(b, "IntegrationTime")).all()


def test_a_line_does_not_depend_on_where_launches_pause_it(device):
    data = with_field(
        m.box_of("mixed"), lambda x, y, z: (2 - y, x - 2, 0.3 * np.sin(z * np.pi / 2) * (x - 2))
    )
    seeds = np.random.default_rng(0).uniform(1, 3, (20, 3))
    lines = trace(data, seeds, device, MaximumNumberOfSteps=900)
    ends = trace(
        data, seeds, device, MaximumNumberOfSteps=900, EndPointsOnly=True
    )  # in shorter launches
    assert (ends_of(lines) == points_of(ends)).all()
    assert lines.GetNumberOfPoints() > 5000


def test_the_mesh_stays_on_the_gpu_while_its_geometry_is_the_same(gpu):
    data = with_field(m.box_of("tetra", 7), abc)  # which no other test has left there
    uploaded = [figure(trace(data, [(1, 1, 1)], gpu), "UploadedBytes") for _ in range(2)]
    copy = data.NewInstance()
    copy.DeepCopy(data)
    field = point_array(data, "v").nbytes
    assert uploaded[0] > 3 * field
    assert uploaded[1] < 200
    assert figure(trace(copy, [(1, 1, 1)], gpu), "UploadedBytes") == uploaded[1] + field


def test_points_and_vectors_that_a_script_writes_in_place_are_seen(device):
    data = m.composite(m.box_of("tetra"), image((2, 2, 2), origin=(9, 9, 9)), field=along_x)
    tracer = configure(
        cudaflow.vtkCudaStreamTracer(),
        data,
        Device=device,
        IntegrationDirection=0,
        MaximumPropagation=99,
    )
    assert ends_of(run(tracer, source=cloud([(1, 1, 1)])))[0, 0] == 4
    vtk_to_numpy(data.GetBlock(0).GetPoints().GetData())[:] *= 2
    assert ends_of(run(tracer, source=cloud([(1, 1, 1)])))[0, 0] == 8
    point_array(data.GetBlock(0), "v")[:] *= -1
    assert ends_of(run(tracer, source=cloud([(1, 1, 1)])))[0, 0] == 0


@pytest.mark.parametrize(
    "setting", [{"Interpolation": CUBIC}, {"BoundaryY": PERIODIC}, {"LogarithmicZ": True}]
)
def test_settings_that_need_a_grid_are_refused(setting, device, messages):
    assert (
        trace(
            with_field(m.box_of("tetra", 2), abc), [(1, 1, 1)], device, **setting
        ).GetNumberOfPoints()
        == 0
    )
    assert "needs one image or rectilinear grid" in messages()


def test_a_solver_asks_for_resampling_whose_invalid_points_become_its_mask(device, messages):
    data = with_field(
        m.unstructured(m.cells_in((4, 4, 4), "tetra", keep=lambda i, j, k: i < 2 or j < 2)),
        lambda x, y, z: (1, 2, 3),
    )
    project(data, device)
    assert "Put GPU Resample To Image first" in messages()
    grid = resample(data, device, SamplingDimensions=(16, 16, 16))
    clean = project(grid, device)
    inside = point_array(grid, "vtkValidPointMask") == 1
    assert 0.7 < inside.mean() < 0.8
    assert np.abs(point_array(clean, "DivergenceFree")[inside] - (1, 2, 3)).max() < 1e-9
