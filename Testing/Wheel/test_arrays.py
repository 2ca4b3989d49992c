"""The functions on NumPy's arrays."""

import gc
import inspect
import os
import pickle
import pty
import signal
import subprocess
import sys
import threading
import time
import typing
import weakref

import cudaflow
import numpy as np
import pytest

SEED = [(0.5, 0, 0)]
TO_THE_TOP = {"maximum_streamline_length": 10, "integration_direction": "forward"}


def assert_is_helix(lines, radius=0.5):
    t = lines["IntegrationTime"]
    assert t[-1] == pytest.approx(5, abs=1e-5)
    expected = np.stack([radius * np.cos(t), radius * np.sin(t), 0.2 * t], -1)
    np.testing.assert_allclose(lines.points, expected, atol=1e-4)


LAYOUTS = {
    "as VTK": lambda v, a: (v, a),
    "x first": lambda v, a: (v.transpose(2, 1, 0, 3).copy(), {n: a[n] for n in "xyz"}),
    "y first, in capitals": lambda v, a: (
        v.transpose(1, 2, 0, 3),
        {n.upper(): a[n] for n in "yxz"},
    ),
    "falling": lambda v, a: (v[:, ::-1], a | {"y": a["y"][::-1]}),
    "Fortran": lambda v, a: (np.asfortranarray(v), a),
    "big-endian": lambda v, a: (v.astype(">f4"), a),
    "lists": lambda v, a: (v.tolist(), {n: list(values) for n, values in a.items()}),
    "long double": lambda v, a: (v.astype(np.longdouble), a),
    "read-only": lambda v, a: (np.broadcast_to(v, v.shape), a),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_gives_the_helix(helix, layout):
    vectors, axes = LAYOUTS[layout](*helix)
    assert_is_helix(cudaflow.streamlines(vectors, SEED, axes=axes, **TO_THE_TOP))
    clean = cudaflow.project(vectors, axes=axes)
    np.testing.assert_allclose(clean["DivergenceFree"], np.asarray(vectors, float), atol=1e-6)
    assert_is_helix(cudaflow.streamlines(clean, SEED, **TO_THE_TOP))


def test_separate_components_and_a_mask(helix):
    vectors, axes = helix
    low = np.broadcast_to(axes["z"][:, None, None] < 0.7, vectors.shape[:3])
    field = cudaflow.Field(dict(zip("uvw", np.moveaxis(vectors, -1, 0)), low=low), axes)
    components = {"component_x": "u", "component_y": "v", "component_z": "w"}
    assert_is_helix(cudaflow.streamlines(field, SEED, **components, **TO_THE_TOP))
    lines = cudaflow.streamlines(field, SEED, mask="low", **components, **TO_THE_TOP)
    assert lines["ReasonForTermination"].tolist() == [7]
    assert lines.points[-1, 2] == pytest.approx(0.6, abs=0.05)


def test_masked_values_are_missing_data(helix):
    vectors, axes = helix
    hidden = np.ma.masked_array(vectors, np.zeros(vectors.shape, bool))
    hidden[4:] = np.ma.masked
    assert cudaflow.streamlines(hidden, SEED, axes=axes, **TO_THE_TOP)["ReasonForTermination"] == 7


@pytest.mark.parametrize("plane", ["yx", "xy", "zx", "zy"])
def test_two_coordinates_lie_in_the_fields_plane(plane):
    axes = dict(zip(plane, (np.linspace(0, 4, 5), np.linspace(0, 4, 9))))
    field = cudaflow.Field(np.broadcast_to([2.0, 1.0], (5, 9, 2)), axes)
    (line,) = cudaflow.streamlines(field, [(1, 1)], **TO_THE_TOP)
    np.testing.assert_allclose(line[-1, ["xyz".index(a) for a in sorted(plane)]], (4, 2.5))


def test_arrays_one_shorter_than_the_axes_are_on_the_cells():
    values = np.arange(6.0).reshape(2, 3)
    field = cudaflow.Field({"p": values}, {"y": [0, 1, 2], "x": [0, 1, 2, 3]})
    centres = np.stack(np.meshgrid([0.5, 1.5, 2.5], [0.5, 1.5]), -1)
    np.testing.assert_array_equal(cudaflow.probe(field, centres)["p"], values)


def test_a_resampled_field_has_its_axes(helix):
    box = (-1, 1, 0, 1, 0.25, 0.5)
    fine = cudaflow.resample(
        helix[0], axes=helix[1], sampling_dimensions=(4, 5, 6), sampling_bounds=box
    )
    z, y, x = np.meshgrid(*fine.axes.values(), indexing="ij")
    np.testing.assert_allclose(fine.axes["z"], np.linspace(0.25, 0.5, 6))
    np.testing.assert_allclose(fine["Velocity"], np.stack([-y, x, 0.2 + 0 * z], -1), atol=1e-15)
    assert list(fine) == ["Velocity", "vtkValidPointMask"]


def accelerating(times):
    axes = {"y": [0.0, 1], "x": [0.0, 20]}
    return np.multiply.outer(times, np.broadcast_to([1.0, 0], (2, 2, 2))), axes


@pytest.mark.parametrize("form", ["an axis", "a falling axis", "a list", "a function"])
def test_pathlines_follow_the_steps(form):
    times = np.array([0.0, 1, 3, 4])[:: -1 if "falling" in form else 1]
    steps, axes = accelerating(times)
    fields = [cudaflow.Field(step, axes) for step in steps]
    flow = {
        "a list": cudaflow.Series(times, fields),
        "a function": cudaflow.Series(times, fields.__getitem__),
    }.get(form, cudaflow.Field(steps, {"t": times, **axes}))
    paths = cudaflow.pathlines(flow, [(1, 0.5)])
    assert paths["IntegrationTime"][-1] == 4
    np.testing.assert_allclose(paths.points[:, 0], 1 + paths["IntegrationTime"] ** 2 / 2, rtol=1e-6)
    assert cudaflow.probe(flow, [(1, 0.5)], time=3.5)["Velocity"][0] == pytest.approx([3, 0])


def test_a_long_series_is_not_held_in_memory():
    steps, axes = accelerating(np.arange(40.0) / 10)
    alive, most = weakref.WeakValueDictionary(), []

    def load(number):
        alive[number] = step = steps[number].copy()
        most.append(len(alive))
        return cudaflow.Field(step, axes)

    cudaflow.pathlines(cudaflow.Series(np.arange(40.0) / 10, load), [(1, 0.5)])
    assert len(most) >= 40
    assert max(most) <= 6
    gc.collect()
    assert not alive


def test_ftle_of_a_saddle():
    axes = {"y": np.linspace(-9, 9, 5), "x": np.linspace(-9, 9, 7)}
    x, y = np.meshgrid(axes["x"], axes["y"])
    ridges = cudaflow.ftle(
        np.stack([0.7 * x, -0.7 * y], -1),
        axes=axes,
        sampling_dimensions=(4, 3, 1),
        sampling_bounds=(-1, 1, -1, 1, 0, 0),
        time_step=0.01,
    )
    np.testing.assert_allclose(ridges["FTLE"], np.full((3, 4), 0.7), rtol=1e-6)


def test_transport_gives_its_last_frame_unless_a_time_is_given():
    axes = {"y": np.arange(5.0), "x": np.arange(41.0)}
    field = cudaflow.Field(np.broadcast_to([1.0, 0], (5, 41, 2)), axes)
    drop = {
        "source_center": (8, 2, 0),
        "source_radius": 3,
        "continuous_source": False,
        "end_time": 20,
    }
    for time_given, centre in (None, 28), (10, 18):
        dye = cudaflow.advect(field, time=time_given, number_of_time_steps=3, **drop)["Dye"][2]
        assert np.average(axes["x"], weights=dye) == pytest.approx(centre, abs=0.1)


def test_nothing_is_copied_and_a_write_in_place_is_seen(helix):
    vectors, axes = helix
    field = cudaflow.Field(vectors, axes)
    clean = cudaflow.project(field)
    assert np.shares_memory(clean["Velocity"], vectors)
    assert not clean["DivergenceFree"].flags.owndata
    assert_is_helix(cudaflow.streamlines(field, SEED, **TO_THE_TOP))
    vectors[...] = (0, 0, 1)
    np.testing.assert_allclose(
        cudaflow.streamlines(field, SEED, **TO_THE_TOP).points[-1], (0.5, 0, 1)
    )


def test_a_result_outlives_its_input_and_later_calls(helix):
    vectors, axes = helix
    kept = cudaflow.resample(vectors, axes=axes, sampling_dimensions=90)["Velocity"][..., 2]
    gc.collect()
    cudaflow.resample(0 * vectors, axes=axes, sampling_dimensions=90)
    np.testing.assert_allclose(kept, 0.2)


MISTAKES = [
    ({"axes": None}, ValueError, "Arrays need their axes"),
    ({"axes": {"x": [0, 1], "y": [0, 1]}}, ValueError, r"shape \(6, 9, 11, 3\), but the axes"),
    ({"seeds": [(1, 2, 3, 4)]}, ValueError, r"shape \(n, 3\)"),
    ({"vectors": "wind"}, ValueError, '"wind" chosen under Vectors'),
    ({"mask": np.ones(3)}, TypeError, "mask takes the name"),
    ({"interpolation": "quintic"}, ValueError, "one of 'linear', 'nearest'"),
    ({"maximum_steps": 2.5}, TypeError, "maximum_steps takes int"),
    ({"maximum_steps": 2**70}, OverflowError, "maximum_steps"),
    ({"initial_step_length": np.nan}, ValueError, "Initial Step Length"),
    ({"step": 1}, TypeError, "unexpected keyword argument 'step'"),
    ({"data": np.zeros((6, 9, 11, 3), complex)}, TypeError, "real numbers"),
]


@pytest.mark.parametrize("change, kind, message", MISTAKES, ids=[row[2] for row in MISTAKES])
def test_a_mistake_raises_pythons_own_exception(helix, change, kind, message):
    with pytest.raises(kind, match=message):
        cudaflow.streamlines(**{"data": helix[0], "seeds": SEED, "axes": helix[1]} | change)


def test_a_warning_points_at_the_caller(helix):
    with pytest.warns(cudaflow.FlowWarning, match="1 of 1 seeds is outside") as caught:
        lines = cudaflow.streamlines(helix[0], [(9, 9, 9)], axes=helix[1])
    assert (caught[0].filename, len(lines), list(lines)) == (__file__, 0, [])


def test_a_gpu_that_is_missing_is_an_error_only_if_it_is_asked_for(helix):
    cudaflow.configure(gpu_index=99)
    try:
        assert_is_helix(cudaflow.streamlines(helix[0], SEED, axes=helix[1], **TO_THE_TOP))
        with pytest.raises(RuntimeError, match="Set Device to Auto or CPU"):
            cudaflow.streamlines(helix[0], SEED, axes=helix[1], device="GPU")
    finally:
        cudaflow.configure(gpu_index=0)


def test_every_function_has_annotations_and_help_for_each_argument():
    functions = [one for one in vars(cudaflow).values() if hasattr(one, "__wrapped__")]
    assert len(functions) == 21
    for function in functions:
        for name in inspect.signature(function).parameters:
            assert name in typing.get_type_hints(function)
            assert f" {name}: " in function.__doc__


ENDLESS = """
import cudaflow
flow = cudaflow.analytic_flow(dimensions=16)
closed = {f"boundary_{axis}": "periodic with repeated end" for axis in "xyz"}
def run():
    cudaflow.ftle(flow, integration_time=1e4, sampling_dimensions=40, device="cpu", **closed)
"""


def test_other_threads_run_meanwhile_and_ctrl_c_stops_the_work(helix):
    names = {}
    exec(ENDLESS, names)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job ignores it
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))  # which needs the GIL
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        names["run"]()
    assert_is_helix(cudaflow.streamlines(helix[0], SEED, axes=helix[1], **TO_THE_TOP))


def test_long_work_shows_a_progress_bar_on_a_terminal():
    terminal, device = pty.openpty()
    with subprocess.Popen([sys.executable, "-c", ENDLESS + "run()"], stderr=device) as child:
        os.close(device)
        text, end = b"", time.monotonic() + 60
        while b"%" not in text and time.monotonic() < end:
            text += os.read(terminal, 99)
        child.kill()
    os.close(terminal)
    assert text.startswith(b"\rftle [")


def test_threads_share_a_field(helix):
    field, results = cudaflow.Field(*helix), {}

    def trace(radius):
        for _ in range(50):
            results[radius] = cudaflow.streamlines(field, [(radius, 0, 0)], **TO_THE_TOP)

    threads = [threading.Thread(target=trace, args=[radius]) for radius in (0.2, 0.4, 0.6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for radius in 0.2, 0.4, 0.6:
        assert_is_helix(results[radius], radius)


def test_a_field_can_be_pickled(helix):
    clean = pickle.loads(pickle.dumps(cudaflow.project(helix[0], axes=helix[1])))
    clean["Velocity"][...] = 0
    assert_is_helix(cudaflow.streamlines(clean, SEED, **TO_THE_TOP))


def test_a_flat_field_stays_flat_wherever_it_lies():
    field = cudaflow.Field(np.ones((1, 2, 2, 3)), {"z": [7], "y": [0, 1], "x": [0, 1]})
    assert cudaflow.resample(field)["Velocity"].shape == (1, 100, 100, 3)
    assert cudaflow.probe(field, [(0.5, 0.5)])["vtkValidPointMask"] == 1


def test_maps_and_surfaces_of_arrays(helix):
    field = cudaflow.Field(*helix)
    seeds = np.array([[(0.3, 0, 0.5), (0.5, 0, 0.5)]] * 3)
    assert cudaflow.field_line_map(field, seeds)["SquashingFactor"] == pytest.approx(
        np.full((3, 2), 2), rel=1e-3
    )
    surface = cudaflow.stream_surface(field, seeds[0], maximum_streamline_length=1)
    assert np.hypot(*surface.points.T[:2]) == pytest.approx(
        0.3 + 0.2 * surface["SeedParameter"], abs=1e-3
    )
    assert surface.to_pyvista().area == pytest.approx(2 * 0.2, rel=0.03)
    section = cudaflow.poincare_map(
        field, seeds[0], plane_normal=(0, 0, 1), boundary_z="periodic with repeated end"
    )
    assert section["RotationalTransform"] == pytest.approx(np.full(400, 5 / (2 * np.pi)), rel=1e-3)
    layer = cudaflow.axis_to_time(field, time=0.4)
    np.testing.assert_array_equal(layer["Velocity"][0], helix[0][2])


def test_from_measured_arrays_to_numbers(helix):
    vectors, axes = helix
    noisy = vectors + np.random.default_rng(0).normal(0, 0.05, vectors.shape)
    clean = cudaflow.denoise(noisy, axes=axes)
    assert np.std(clean["Denoised"] - vectors) < 0.015
    assert cudaflow.flow_rate(clean, plane_normal=(0, 0, 1))["FlowRate"] == pytest.approx(
        [1], rel=0.05
    )
    found = cudaflow.pressure(vectors, axes=axes)["Pressure"]
    assert np.std(found - (vectors**2).sum(axis=-1) / 2) < 1e-4
    series = cudaflow.Field(np.stack([vectors, 3 * vectors]), {"t": [0, 5], **axes})
    assert cudaflow.flow_rate(series, plane_normal=(0, 0, 1))["FlowRate"] == pytest.approx(
        [1, 3], rel=1e-4
    )
