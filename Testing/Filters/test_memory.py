"""The device cache, the pools, and the ranges that outputs know."""

import gc
import os
import resource
from pathlib import Path

import cudaflow
import numpy as np
import pytest

from support import *

FIELD_BYTES = 40**3 * 12


def field():
    return analytic(Dimensions=(40, 40, 40), Noise=0.02)


def test_moving_a_seed_uploads_no_field_and_changing_the_array_does(gpu):
    data = field()
    tracer = configure(
        cudaflow.vtkCudaStreamTracer(), data, Device=gpu, IntegrationDirection=FORWARD
    )
    assert figure(run(tracer, source=cloud([(3, 3, 3)])), "UploadedBytes") >= FIELD_BYTES
    assert figure(run(tracer, source=cloud([(3, 3, 2)])), "UploadedBytes") < 100
    point_array(data, "Velocity")[:] = (1, 0, 0)
    data.GetPointData().GetArray("Velocity").Modified()
    np.testing.assert_allclose(points_of(run(tracer))[-1], (4, 3, 2))
    assert FIELD_BYTES <= figure(tracer.GetOutput(), "UploadedBytes") < FIELD_BYTES + 100


def test_with_the_cache_off_a_silent_write_is_seen(gpu, settings):
    settings.SetCacheSize(0)
    data = field()
    probe(data, [(3, 3, 3)], gpu)
    point_array(data, "Velocity")[:] = (1, 2, 3)
    np.testing.assert_allclose(point_array(probe(data, [(3, 3, 3)], gpu), "Velocity"), [(1, 2, 3)])


def test_a_deleted_array_frees_its_device_memory(gpu, settings):
    gc.collect()
    before = settings.GetDeviceBytesInUse()
    data = field()
    trace(data, [(3, 3, 3)], gpu)
    assert settings.GetDeviceBytesInUse() >= before + FIELD_BYTES
    del data
    gc.collect()
    assert settings.GetDeviceBytesInUse() == before


def test_a_chain_of_filters_uploads_the_field_once(gpu):
    projected = project(field(), gpu)
    resampled = resample(projected, gpu, SamplingDimensions=(50, 50, 50))
    lines = trace(resampled, [(3, 3, 3)], gpu)
    # The projection also sends its tables, which grow with the sides and not with the volume.
    assert FIELD_BYTES <= figure(projected, "UploadedBytes") < 1.05 * FIELD_BYTES
    assert figure(resampled, "UploadedBytes") == 0
    assert figure(lines, "UploadedBytes") < 100
    on_cpu = trace(resampled, [(3, 3, 3)], CPU, MaximumPropagation=1)
    np.testing.assert_allclose(points_of(lines)[:3], points_of(on_cpu)[:3], atol=1e-5)


@pytest.mark.parametrize(
    "dimensions",
    [(50, 45, 55), pytest.param((170, 160, 180), marks=pytest.mark.long)],
    ids=["one piece", "several pieces"],
)
def test_pooled_outputs_are_right_and_do_not_share_memory(device, dimensions):
    data = field()
    size = {"SamplingDimensions": dimensions}
    expected = point_array(resample(data, CPU, **size), "Velocity").copy()
    for _ in range(3):  # fresh memory, then pinned
        point_array(resample(data, device, **size), "Velocity")[:] = np.nan
        held = point_array(resample(data, device, **size), "Velocity")
        point_array(resample(data, device, **size), "Velocity")[:] = np.nan
        np.testing.assert_allclose(held, expected, rtol=0, atol=1e-6)


def test_an_output_array_can_be_resized_like_any_other(device):
    array = (
        resample(field(), device, SamplingDimensions=(60, 60, 60))
        .GetPointData()
        .GetArray("Velocity")
    )
    assert array.GetClassName() == "vtkFloatArray"
    first = array.GetTuple(0)
    array.InsertNextTuple((99, 0, 0))
    if IS_WHEEL:  # whose ranges are in VTK's own cache, which only this clears
        array.Modified()
    assert (array.GetTuple(0), array.GetRange(0)[1]) == (first, 99)
    array.Allocate(10**7)
    array.Initialize()


def all_ranges(attributes, index):
    array = attributes.GetArray(index)
    found = []
    for component in range(-1, array.GetNumberOfComponents()):
        found += [array.GetRange(component), array.GetFiniteRange(component)]
        for query in attributes.GetRange, attributes.GetFiniteRange:  # these skip ghosts
            found.append([0.0, 0.0])
            query(index, found[-1], component)
    return found


@pytest.mark.parametrize("poison", [0, np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("reach", [0.0, 2.0], ids=["no ghosts", "ghosts"])
def test_known_ranges_equal_scanned_ones(device, poison, reach):
    data = with_field(image((6, 6, 6)), abc, "f4")
    rng = np.random.default_rng(0)
    cells = rng.uniform(1, 2, (125, 5))
    cells[62, 3] = poison  # cell values reach the output unblended, infinity included
    add(data.GetCellData(), wide=cells, narrow=cells[:, 3].astype("f4"), none=np.full(125, np.nan))
    add(data.GetPointData(), whole=rng.integers(5, 99, (216, 2)).astype("i2"))
    outputs = [
        resample(
            data,
            device,
            SamplingDimensions=(9, 9, 9),
            UseInputBounds=False,
            SamplingBounds=(0, 5 + reach, 0, 5, 0, 5),
        ),
        trace(data, scatter(data, 20), device),
    ]
    for output in outputs:
        scanned = output.NewInstance()
        scanned.DeepCopy(output)
        for association in 0, 1:
            ours, theirs = output.GetAttributes(association), scanned.GetAttributes(association)
            for index, name in enumerate(names(ours)):
                np.testing.assert_allclose(
                    all_ranges(ours, index), all_ranges(theirs, index), rtol=1e-15, err_msg=name
                )
        assert output.GetBounds() == scanned.GetBounds()


def test_ranges_are_known_without_a_scan_until_the_array_is_modified(device):
    lines = trace(field(), [(3, 3, 3)], device)
    for array in lines.GetPoints().GetData(), lines.GetPointData().GetArray("Vorticity"):
        vtk_to_numpy(array)[0] = 1e6
        assert max(array.GetRange(0) + array.GetRange(-1) + array.GetFiniteRange(1)) < 100
        array.Modified()
        assert array.GetRange(0)[1] == 1e6


@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="ASan holds on to freed memory")
def test_a_thousand_updates_leak_nothing(device, settings):
    data = analytic(Dimensions=(12, 12, 12), Noise=0.02)
    projection = configure(
        cudaflow.vtkCudaDivergenceFreeProjection(), data, Device=device, Tolerance=0.1
    )
    resampler = configure(
        cudaflow.vtkCudaResampleToImage(), Device=device, SamplingDimensions=(45, 45, 45)
    )
    tracer = configure(
        cudaflow.vtkCudaStreamTracer(), None, cloud(scatter(data, 9, -0.1)), Device=device
    )
    resampler.SetInputConnection(projection.GetOutputPort())
    tracer.SetInputConnection(resampler.GetOutputPort())

    def usage_after(updates):
        for _ in range(updates):
            data.GetPointData().GetArray("Velocity").Modified()
            tracer.Update()
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        return (
            settings.GetDeviceBytesInUse(),
            settings.GetHostBytesInUse(),
            pages * resource.getpagesize(),
        )

    gc.collect()
    *held, resident = usage_after(50)
    *held_later, resident_later = usage_after(1000)
    assert held_later == held
    assert resident_later - resident < 2**21  # the smallest image array would add 20 MB
