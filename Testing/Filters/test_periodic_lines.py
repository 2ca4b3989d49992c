"""Lines across periodic seams, wrapped and unwrapped."""

import numpy as np
import pytest

from support import *

EVERYWHERE = {f"Boundary{axis}": REPEATED for axis in "XYZ"}


@pytest.mark.parametrize("columns, ends", [(8, PERIODIC), (9, REPEATED)])
def test_a_line_ends_at_the_right_place_and_never_crosses_the_box(device, columns, ends):
    data = with_field(image((columns, 8, 1)), lambda x, y, z: (1, 0, 0))
    back = {"IntegrationDirection": BACKWARD, "MaximumPropagation": 20, "BoundaryX": ends}
    lines = trace(data, [(6.5, 3, 0)], device, **back)
    x = points_of(lines)[:, 0]
    np.testing.assert_allclose(
        [x[ids[[0, -1]]] for ids in lines_of(lines)], [(6.5, 0), (8, 0), (8, 2.5)], atol=1e-6
    )
    assert all((np.diff(x[ids]) < 0).all() for ids in lines_of(lines))
    assert list(cell_array(lines, "ReasonForTermination")) == [4, 4, 4]
    assert figure(lines, "LinesByReason")[4] == 1
    for wrap, end in (True, 2.5), (False, -13.5):
        for only in True, False:
            result = trace(
                data, [(6.5, 3, 0)], device, WrapPeriodicLines=wrap, EndPointsOnly=only, **back
            )
            assert points_of(result)[-1, 0] == pytest.approx(end)


@pytest.mark.parametrize("degrees", [0, 30])
def test_the_pieces_join_up_to_the_unwrapped_line(device, degrees):
    turn = turn_about_z(degrees)
    data = analytic(Dimensions=(20, 20, 20), DoubleOutput=True)
    data.SetDirectionMatrix(turn.ravel())
    seeds = np.random.default_rng(0).uniform(-5, 15, (40, 3))
    settings = EVERYWHERE | {"IntegrationDirection": BOTH, "MaximumPropagation": 30}
    pieces = trace(data, seeds, device, **settings)
    whole = trace(data, seeds, device, WrapPeriodicLines=False, **settings)

    local = points_of(pieces) @ turn
    assert -1e-5 < local.min() < local.max() < 2 * np.pi + 1e-5
    cut = lines_of(pieces)
    assert len(cut) > 4 * 80
    assert max(abs(np.diff(local[ids], axis=0)).max() for ids in cut) < 0.5
    assert np.bincount(cell_array(pieces, "SeedIds")).min() >= 2

    # All but the points on seams are the unwrapped line's, with the same arrays.
    time = point_array(pieces, "IntegrationTime")
    kept = np.isin(time, point_array(whole, "IntegrationTime"))
    assert (~kept).sum() == 2 * (len(cut) - 80)
    turns = (points_of(whole) @ turn - local[kept]) / (2 * np.pi)
    np.testing.assert_allclose(turns, turns.round(), atol=1e-5)
    np.testing.assert_allclose(
        point_array(pieces, "Velocity")[kept], point_array(whole, "Velocity"), atol=1e-9
    )
    # The twist of a ribbon carries on across a seam.
    before, after = np.flatnonzero(~kept).reshape(-1, 2).T
    for name in "Rotation", "Normals":
        twist = point_array(pieces, name)
        assert np.median(abs(twist[after] - twist[before])) < 0.02
    assert abs(point_array(pieces, "Rotation")[after]).mean() > 1


def test_corners_seams_and_huge_steps_make_no_slivers(device):
    def lengths(velocity, seed, **more):
        data = with_field(image((5, 5, 5)), lambda x, y, z: velocity)
        lines = trace(data, [seed], device, **EVERYWHERE | more)
        assert 0 <= points_of(lines).min() <= points_of(lines).max() <= 4
        return [np.linalg.norm(np.ptp(points_of(lines)[ids], axis=0)) for ids in lines_of(lines)]

    diagonal = 4 * 3**0.5
    through_corners = lengths((1, 1, 1), (4, 4, 4), MaximumPropagation=2 * diagonal)
    np.testing.assert_allclose(through_corners, [diagonal] * 2, rtol=1e-6)
    np.testing.assert_allclose(lengths((1, 1e-17, 0), (0, 4, 0), MaximumPropagation=6), [4, 2])
    leap = {"IntegratorType": RK4, "IntegrationStepUnit": LENGTH, "InitialIntegrationStep": 1e9}
    assert len(lengths((1, 0, 0), (1, 1, 1), MaximumPropagation=1e9, **leap)) == 16


@pytest.mark.parametrize("wraps", [True, False])
def test_end_points_give_their_seed_length_and_wraps(device, wraps):
    data = with_field(image((8, 8, 1)), lambda x, y, z: (-4, 3, 0))
    periodic = {"BoundaryX": PERIODIC, "BoundaryY": PERIODIC, "WrapPeriodicLines": wraps}
    ends = trace(data, [(6.5, 3, 0)], device, EndPointsOnly=True, MaximumPropagation=25, **periodic)
    assert points_of(ends)[0] == pytest.approx((2.5, 2, 0) if wraps else (-13.5, 18, 0))
    assert point_array(ends, "SeedPosition").tolist() == [[6.5, 3, 0]]
    assert point_array(ends, "Length") == pytest.approx(25)
    assert point_array(ends, "PeriodicWraps").tolist() == [[-2, 2, 0]]
