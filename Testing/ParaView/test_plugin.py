"""The plugin as pvpython presents it."""

import os

import numpy as np
import pytest
from paraview import servermanager, simple

from support import figure, image, lines_of, point_array, points_of, with_field, write_series

simple.LoadPlugin(os.environ["CUDAFLOW_PLUGIN"], ns=vars(simple))


@pytest.fixture
def flow():
    source = simple.AnalyticFlow(Dimensions=[16, 16, 16], Noise=0.01)
    source.UpdatePipeline()
    return source


def output_of(proxy):
    proxy.UpdatePipeline()
    return proxy.GetClientSideObject().GetOutputDataObject(0)


@pytest.mark.parametrize(
    "name",
    ["StreamTracer", "StreamTracerWithCustomSource", "ResampleToImage", "ResampleWithDataset"],
)
def test_every_stock_property_is_there_with_its_default(flow, name):
    inputs = {
        "StreamTracerWithCustomSource": {"Input": flow, "SeedSource": flow},
        "ResampleWithDataset": {"SourceDataArrays": flow, "DestinationMesh": flow},
    }.get(name, {"Input": flow})
    stock, ours = getattr(simple, name)(**inputs), getattr(simple, "GPU" + name)(**inputs)
    on_purpose = {"IntegrationStepUnit", "MaximumError", "TerminalSpeed"}
    proxies = {"SeedType", "CellLocator", *inputs}
    hidden = {"UseImplicitArrays", "ReduceOutputMemoryUsage"}
    for label in set(stock.ListProperties()) - hidden:
        assert label in ours.ListProperties()
        if label not in on_purpose | proxies:
            assert str(getattr(ours, label)) == str(getattr(stock, label)), label


def test_line_and_point_cloud_seeds_give_stocks_lines(flow, device):
    settings = {
        "Input": flow,
        "IntegratorType": "Runge-Kutta 4",
        "IntegrationStepUnit": "Cell Length",
    }
    ours, stock = (
        simple.GPUStreamTracer(EndOnBoundary=0, Device=device, **settings),
        simple.StreamTracer(**settings),
    )
    for tracer in ours, stock:
        tracer.SeedType.Resolution = 20
    np.testing.assert_allclose(points_of(output_of(ours)), points_of(output_of(stock)), atol=1e-5)

    cloud = simple.GPUStreamTracer(Input=flow, SeedType="Point Cloud", Device=device)
    assert len(lines_of(output_of(cloud))) == 200
    assert cloud.SeedType.Center[0] == pytest.approx(np.pi)


def test_the_projection_takes_no_mask_or_component_until_one_is_chosen(flow, device):
    masked = simple.Calculator(Input=flow, ResultArrayName="inside", Function="coordsX < 3")
    masked.UpdatePipeline()
    clean = simple.GPUDivergenceFreeProjection(Input=masked, Device=device)
    assert np.isfinite(point_array(output_of(clean), "DivergenceFree")).all()
    gradient = simple.Gradient(Input=clean, ScalarArray="DivergenceFree", ComputeDivergence=1)
    assert abs(point_array(output_of(gradient), "Divergence")).max() < 1e-5

    clean.Mask = "inside"
    assert np.isnan(point_array(output_of(clean), "DivergenceFree")).mean() == 0.5
    assert simple.GPUStreamTracer(Input=clean).Vectors[1] == "DivergenceFree"


def test_time_steps_reach_the_filters_downstream(device):
    gyre = simple.AnalyticFlow(Flow="Double Gyre", NumberOfTimeSteps=5, Dimensions=[9, 5, 1])
    gyre.UpdatePipelineInformation()
    assert list(gyre.TimestepValues) == [0, 5, 10, 15, 20]
    probe = simple.GPUResampleWithDataset(
        SourceDataArrays=gyre, DestinationMesh=simple.PointSource(Center=[1, 0, 0]), Device=device
    )
    probe.UpdatePipeline(2.5)
    expected = -0.1 * np.pi * np.sin(0.75 * np.pi)
    assert probe.PointData["Velocity"].GetRange(0)[0] == pytest.approx(expected, rel=1e-6)


def test_the_settings_page_reaches_the_filters(flow, settings):
    # The GUI does this itself when a plugin is loaded.
    controller = servermanager.ParaViewPipelineController()
    controller.UpdateSettingsProxies(servermanager.ActiveConnection.Session)
    page = simple.GetSettingsProxy("CudaFlowSettings")
    page.CacheSize, page.DefaultDevice = 7, "CPU"
    assert settings.GetCacheSize() == 7
    assert figure(output_of(simple.GPUResampleToImage(Input=flow)), "Device").startswith("CPU")


def our_proxies():
    manager = servermanager.ProxyManager()
    filters = [name for name in vars(simple) if name.startswith("GPU")]
    return [
        manager.GetPrototypeProxy(group, name)
        for group, members in [
            ("filters", filters),
            ("sources", ["AnalyticFlow"]),
            ("settings", ["CudaFlowSettings"]),
            ("cudaflow_seeds", ["PlaneGrid", "RandomPoints"]),
        ]
        for name in members
    ]


def test_every_property_has_help():
    for proxy in our_proxies():
        assert proxy.GetDocumentation().GetDescription().strip()
        place = proxy.NewPropertyIterator()
        place.UnRegister(None)
        place.Begin()
        while not place.IsAtEnd():
            if not place.GetProperty().GetIsInternal():
                assert place.GetProperty().GetDocumentation().GetDescription().strip()
            place.Next()


def test_filters_are_offered_only_for_inputs_that_they_take(flow):
    def is_offered(proxy, source):
        source.UpdatePipeline()
        port = proxy.GetProperty("Input") or proxy.GetProperty("SourceDataArrays")
        port.RemoveAllUncheckedProxies()
        port.AddUncheckedInputConnection(source.SMProxy, 0)
        offered = port.IsInDomains()
        port.RemoveAllUncheckedProxies()
        return offered

    others = [simple.Sphere(), simple.Tetrahedralize(flow)]
    others.append(simple.GroupDatasets(Input=others))
    blocks = simple.GroupDatasets(Input=[flow])
    for proxy in our_proxies():
        if proxy.GetXMLGroup() == "filters":
            assert is_offered(proxy, flow)
            assert is_offered(proxy, blocks)
            takes_meshes = any(
                word in proxy.GetXMLName()
                for word in ("Stream", "Resample", "Path", "FTLE", "Poincare", "Rate")
            )
            assert all(is_offered(proxy, source) == takes_meshes for source in others)


def test_seeds_follow_a_change_of_input(flow):
    tracer = simple.GPUStreamTracer(Input=flow, SeedType="Random Points", EndPointsOnly=1)
    assert points_of(output_of(tracer)).min() >= 0
    tracer.Input = simple.AnalyticFlow(Flow="Hill's Vortex", Dimensions=[8, 8, 8])
    assert figure(output_of(tracer), "LinesByReason")[2] == 0  # none is outside
    assert points_of(output_of(tracer)).min() < -1


def test_the_last_run_gives_the_projections_figures(flow):
    clean = simple.GPUDivergenceFreeProjection(Input=flow)
    output = output_of(clean)
    rows = dict(line.split("\t") for line in clean.GetClientSideObject().GetLastRun().splitlines())
    assert rows["Device"] == figure(output, "Device")
    assert int(rows["Iterations"]) == figure(output, "Iterations")
    for when in "before", "after":
        rms = figure(output, "Divergence" + when.title())[0]
        assert float(rows["RMS divergence " + when]) == pytest.approx(rms, rel=0.005)


def test_values_that_look_like_defaults_are_kept(flow):
    image = simple.GPUResampleToImage(flow, SamplingSpacing=[1] * 3, SamplingBounds=[0, 1] * 3)
    assert (list(image.SamplingSpacing), list(image.SamplingBounds)) == ([1] * 3, [0, 1] * 3)
    assert list(simple.GPUResampleToImage(flow).SamplingSpacing) == pytest.approx([np.pi / 50] * 3)
    assert simple.GPUStreamTracer(flow, MaximumStreamlineLength=1).MaximumStreamlineLength == 1
    gyre = simple.AnalyticFlow(Flow="Double Gyre")
    assert simple.GPUPathlines(Input=gyre, SeedSource=flow, EndTime=1).EndTime == 1
    paths = simple.GPUPathlines(Input=gyre, SeedSource=flow)
    assert (paths.StartTime, paths.EndTime) == (0, 20)


def test_a_series_that_grows_is_never_cropped_in_silence(tmp_path, messages):
    steps = [with_field(image((5 + 2 * t, 5, 5)), lambda x, y, z: (1, 0, 0)) for t in range(3)]
    series = simple.OpenDataFile(str(write_series(tmp_path, steps)))
    series.UpdatePipeline()
    fine = simple.GPUResampleToImage(series, UseSamplingSpacing=1, SamplingSpacing=[1, 1, 1])
    fine.UpdatePipeline(2)
    assert "bounds change with time" in messages()
    tracer = simple.GPUStreamTracer(series, SeedType="Random Points", MaximumStreamlineLength=99)
    for time in 0, 2, 1:
        tracer.UpdatePipeline(time)
        assert tracer.GetDataInformation().GetBounds()[1] == 4 + 2 * time
