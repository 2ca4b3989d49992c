"""CuPy's and PyTorch's arrays, against the same values from the host. These need a GPU."""

import gc
import importlib
import os

import cudaflow
import numpy as np
import pytest


@pytest.fixture(params=["torch", "cupy"])
def on_gpu(request):
    required = os.environ.get("CUDAFLOW_REQUIRE_GPU") == "1"
    arrays = (importlib.import_module if required else pytest.importorskip)(request.param)
    where = {"device": "cuda"} if request.param == "torch" else {}
    return lambda values: arrays.asarray(np.ascontiguousarray(values), **where)


def on_host(array):
    assert array.__dlpack_device__()[0] == 2
    return np.array(array.tolist())


def arrays_in(result):
    if isinstance(result, cudaflow.Lines):
        return {"points": result.points, "stop": result.stop} | result.point_data | result.cell_data
    return dict(result) if hasattr(result, "keys") else {"points": result}


FLOW = cudaflow.analytic_flow(dimensions=(21, 20, 19), noise=0.02, device="cpu")
V = FLOW["Velocity"]
INSIDE = np.broadcast_to(FLOW.axes["x"] < 5, V.shape[:3])
SEEDS = np.random.default_rng(0).uniform(1, 4, (300, 3))
COMPONENTS = {"component_x": "u", "component_y": "v", "component_z": "w"}
PLANE = {axis: FLOW.axes[axis] for axis in "yx"}
# Each has the function, its arrays, whether it takes points, and its other arguments.
CASES = {
    "lines": ("streamlines", {"v": V}, True, {}),
    "double": ("streamlines", {"v": V.astype("f8")}, True, {"interpolation": "cubic"}),
    "end points": ("streamlines", {"v": V}, True, {"end_points_only": True}),
    "components": ("streamlines", dict(zip("uvw", np.moveaxis(V, -1, 0))), True, COMPONENTS),
    "mask": ("streamlines", {"v": V, "inside": INSIDE}, True, {"mask": "inside"}),
    "fill values": (
        "streamlines",
        {"v": np.where(INSIDE[..., None], V, np.float32(1e20))},
        True,
        {},
    ),
    "x first": (
        "project",
        {"v": V.transpose(2, 1, 0, 3)},
        False,
        {"axes": dict(reversed(FLOW.axes.items()))},
    ),
    "plane": (
        "ftle",
        {"v": V[3, ..., :2]},
        False,
        {"axes": PLANE, "sampling_dimensions": 9, "integration_time": 0.1},
    ),
    "series": (
        "pathlines",
        {"v": np.stack([V, -V, V])},
        True,
        {"axes": {"t": [0, 1, 2], **FLOW.axes}},
    ),
    "probe": (
        "probe",
        {"v": V, "whole": (9 * V[..., 0]).astype("i2")},
        True,
        {"compute_gradient": True},
    ),
    "resample": (
        "resample",
        {"v": V, "inside": INSIDE},
        False,
        {"sampling_dimensions": 17, "mask": "inside"},
    ),
    "decompose": ("decompose", {"v": V, "inside": INSIDE}, False, {"mask": "inside"}),
    "advect": ("advect", {"v": V}, False, {"end_time": 0.2}),
    "smoke": ("smoke", {"v": V}, False, {"end_time": 0.2, "number_of_time_steps": 2}),
    "seeds": ("random_seeds", {"inside": INSIDE}, False, {"mask": "inside"}),
}


@pytest.mark.filterwarnings("ignore::cudaflow.FlowWarning")
@pytest.mark.parametrize("case", CASES)
def test_arrays_on_the_gpu_give_the_same_bits_and_stay_there(on_gpu, case):
    name, arrays, takes_points, settings = CASES[case]
    settings = {"axes": FLOW.axes} | settings

    def run(place, **more):
        data = {key: place(values) for key, values in arrays.items()}
        return arrays_in(
            getattr(cudaflow, name)(data, *[place(SEEDS)] * takes_points, **settings, **more)
        )

    expected, found = run(np.asarray, **({} if case == "seeds" else {"device": "gpu"})), run(on_gpu)
    assert list(found) == list(expected)
    for key, values in expected.items():
        np.testing.assert_array_equal(on_host(found[key]), values, err_msg=key)


def test_no_byte_is_uploaded_or_downloaded(on_gpu):
    lines = cudaflow.streamlines(on_gpu(V), on_gpu(SEEDS), axes=FLOW.axes)
    assert len(lines) == 600
    assert lines.field_data["CudaFlowUploadedBytes"] == 0


def test_a_write_that_is_still_queued_is_seen(on_gpu):
    vectors = on_gpu(V)
    field = cudaflow.Field(vectors, FLOW.axes)
    for speed in 1, 2, 3:
        vectors[...] = speed
        assert on_host(cudaflow.probe(field, SEEDS)["Velocity"]) == pytest.approx(speed)


def test_a_result_outlives_later_calls(on_gpu):
    kept = cudaflow.resample(on_gpu(0 * V + 1), axes=FLOW.axes)["Velocity"][::9]
    gc.collect()
    cudaflow.resample(on_gpu(V), axes=FLOW.axes)
    assert on_host(kept) == pytest.approx(1)


def test_a_field_from_the_host_is_uploaded_once(on_gpu):
    field = cudaflow.Field(V.copy(), FLOW.axes)
    clean = cudaflow.project(field, device="gpu")
    for data in field, clean:
        lines = cudaflow.streamlines(data, SEEDS, device="gpu")
        assert lines.field_data["CudaFlowUploadedBytes"] < V.nbytes / 2


def test_what_cannot_stay_on_the_gpu_is_refused(on_gpu):
    with pytest.raises(ValueError, match="Device is CPU"):
        cudaflow.project(on_gpu(V), axes=FLOW.axes, device="cpu")
    with pytest.raises(ValueError, match="all be on the host, or all on the GPU"):
        cudaflow.Field({"v": on_gpu(V), "inside": INSIDE}, FLOW.axes)
    cudaflow.configure(device_memory_limit=1)
    try:
        with pytest.raises(ValueError, match="Move it to the host"):
            cudaflow.streamlines(
                on_gpu(np.ones((50, 50, 50, 3))), SEEDS, axes=dict.fromkeys("zyx", range(50))
            )
    finally:
        cudaflow.configure(device_memory_limit=-1)
