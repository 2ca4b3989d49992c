"""The projection against the reference solver and ParaView's Gradient filter."""

import numpy as np
import pytest

import pipe_flow
from support import *

EXACT = {"Tolerance": 1e-12, "DoubleOutput": True}
ORACLE_NAMES = {OPEN: "open", WALL: "wall", PERIODIC: "periodic", REPEATED: "periodic-duplicate"}


def boundaries(ends):
    return {f"Boundary{axis}": end for axis, end in zip("XYZ", ends)}


@pytest.mark.parametrize(
    "ends",
    [[OPEN] * 3, [WALL] * 3, [PERIODIC] * 3, [REPEATED] * 3, [WALL, PERIODIC, REPEATED]],
    ids=str,
)
@pytest.mark.parametrize(
    "size, spacing",
    [
        ((8, 6, 4), (1, 1, 1)),
        ((9, 5, 7), (0.7, 1, 2.5)),
        ((13, 11, 1), (1, 10, 1)),
        ((1, 6, 7), (1, 1, 1)),
        ((5, 2, 3), (10, 1, 1)),
        ((3, 3, 2), (1, 1, 1)),
        ((7, 1, 1), (1, 1, 1)),
        ((1, 1, 1), (1, 1, 1)),
    ],
    ids=str,
)
def test_equals_the_reference(oracle, device, messages, size, spacing, ends):
    rng = np.random.default_rng(sum(size))
    for holes in False, True:
        v = rng.normal(size=(*size, 3))
        solid = rng.random(size) < 0.1 * holes
        v[rng.random(size) < 0.03 * holes, 1] = np.nan
        data = image(size, spacing)
        add(data.GetPointData(), v=to_vtk_order(v), mask=to_vtk_order(~solid).astype("u1"))
        result = project(data, device, Mask="mask", OutsideMask=SOLID, **boundaries(ends), **EXACT)
        assert figure(result, "Converged") == 1
        expected = oracle.project(v, spacing, [ORACLE_NAMES[end] for end in ends], solid)
        np.testing.assert_allclose(
            point_array(result, "DivergenceFree"),
            to_vtk_order(expected),
            rtol=0,
            atol=1e-9 * np.nanmax(abs(v)),
        )
    messages()  # noise changes by a lot, and the filter says so


GRIDS = {
    "image": lambda: image((9, 8, 7), (0.7, 1, 2.5)),
    "negative spacing": lambda: image((9, 8, 7), (-0.7, 1, -2.5), start=(3, -2, 1)),
    "rotated": lambda: image((9, 8, 7), (0.7, 1, 2.5), direction=turn_about_z(30)),
    "flat in y": lambda: image((9, 1, 8), (0.7, 1, 2.5)),
    "stretched": lambda: rectilinear(
        np.cumsum(1.3 ** np.arange(9)), [5, 4, 3.3, 1, 0, -1], [0, 1, 3, 4]
    ),
}


@pytest.mark.parametrize("ends", [OPEN, WALL])
@pytest.mark.parametrize("on_cells", [False, True])
@pytest.mark.parametrize("kind", GRIDS)
def test_gradient_filter_sees_no_divergence(device, messages, kind, on_cells, ends):
    data = GRIDS[kind]()
    count = data.GetNumberOfCells() if on_cells else data.GetNumberOfPoints()
    rng = np.random.default_rng(0)
    v = rng.normal(size=(count, 3))
    v[count // 2] = np.nan
    add(data.GetAttributes(on_cells), v=v, mask=rng.uniform(0.4, 1.4, count))
    result = project(
        data, device, Mask="mask", OutsideMask=SOLID, **boundaries([ends] * 3), **EXACT
    )
    assert "changed the field by" in messages()
    divergence = stock_divergence(result, "DivergenceFree")
    assert np.isnan(divergence).sum() <= 7
    assert np.nanmax(abs(divergence)) < 1e-9 * np.nanmax(abs(v)) / 0.7
    assert result.GetAttributes(on_cells).GetVectors().GetName() == "DivergenceFree"


def test_gradient_filter_sees_no_divergence_away_from_periodic_faces(device, messages):
    data = image((9, 8, 7))
    add(data.GetPointData(), v=np.random.default_rng(0).normal(size=(9 * 8 * 7, 3)))
    result = project(data, device, **boundaries([PERIODIC, REPEATED, OPEN]), **EXACT)
    assert "changed the field by" in messages()
    assert (
        abs(stock_divergence(result, "DivergenceFree").reshape(7, 8, 9)[:, 1:-1, 1:-1]).max() < 1e-9
    )


@pytest.mark.parametrize(
    "name, vectors, properties",
    [
        ("carotid.vtk", "vectors", {}),
        ("aorta_mri_noisy.vti", "velocity", {"Mask": "mask", "OutsideMask": MISSING}),
        ("aorta_mri_noisy.vti", "velocity", {"Mask": "mask", "OutsideMask": SOLID}),
    ],
    ids=str,
)
def test_real_data_loses_its_divergence_and_the_report_is_true(
    shared, device, messages, name, vectors, properties
):
    data = read(shared / "data" / name)
    result = project(data, device, **properties)
    assert "converge" not in messages()
    before, after = stock_divergence(data, vectors), stock_divergence(result, "DivergenceFree")
    seen = np.isfinite(after)
    assert seen.sum() > 1000
    assert rms(after[seen]) < 1e-5 * rms(before[seen])
    for label, values in ("Before", before[seen]), ("After", after[seen]):
        np.testing.assert_allclose(
            figure(result, "Divergence" + label), [rms(values), abs(values).max()], rtol=1e-3
        )


def test_the_noisy_aorta_comes_nearer_to_the_clean_one(shared, device):
    noisy = read(shared / "data" / "aorta_mri_noisy.vti")
    clean = point_array(read(shared / "data" / "aorta_cfd_fine.vti"), "velocity")
    clean = clean.reshape(72, 76, 84, 3)[::2, ::2, ::2].reshape(-1, 3)
    fluid = point_array(noisy, "mask") > 0.5
    result = project(noisy, device, Mask="mask")
    measured, projected = point_array(noisy, "velocity"), point_array(result, "DivergenceFree")
    assert np.isnan(projected[~fluid]).all()
    assert rms((projected - clean)[fluid]) < 0.97 * rms((measured - clean)[fluid])
    change = np.linalg.norm((projected - measured)[fluid]) / np.linalg.norm(measured[fluid])
    assert figure(result, "RelativeChange") == pytest.approx(change, rel=0.05)  # faces weigh less


def test_the_mask_threshold_is_a_strict_bound(device):
    data = with_field(image((4, 1, 1)), lambda x, y, z: (1, 0, 0))
    add(data.GetPointData(), mask=np.array([1, 2, 3, np.nan]))
    result = project(data, device, Mask="mask", MaskThreshold=2, ResultArrayName="u")
    assert list(np.isfinite(point_array(result, "u")[:, 0])) == [False, False, True, False]


def test_it_warns_when_it_has_not_converged(device, messages):
    result = project(analytic(Dimensions=(20, 20, 20), Noise=0.1), device, MaximumIterations=2)
    assert "did not converge: after 2 iterations" in messages()
    assert figure(result, "Converged") == 0


def test_a_solid_vessel_that_ends_inside_the_image_keeps_its_flow_through_openings(
    device, messages
):
    data = pipe_flow.pipe()
    is_beyond = abs(point_array(data, "along")) > 4
    add(data.GetPointData(), short=point_array(data, "inside") * ~is_beyond, ends=1.0 * is_beyond)

    def share_left(**openings):
        result = project(data, device, Vectors="v", Mask="short", OutsideMask=1, **openings)
        table = run(cudaflow.vtkCudaFlowRate(), result, PlaneNormal=pipe_flow.AXIS)
        return table.GetValueByName(0, "FlowRate").ToDouble() / pipe_flow.flow_rate()

    assert share_left(Openings="ends") == pytest.approx(1, abs=0.02)
    assert abs(share_left()) < 0.05
    assert "Openings" in messages()
