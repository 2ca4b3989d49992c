"""What the XML scripts call in ParaView's Python Shell, to set scenes and to check results."""

import numpy as np
from paraview import servermanager, simple
from steps import AS_STOCK, assert_looks_like, find, points, step, values
from vtkmodules.util.numpy_support import vtk_to_numpy

RUN = {}


@step
def start_again():
    """Leaves nothing of the last script for the next."""
    while sources := list(simple.GetSources().values()):
        inputs = [
            s.SMProxy.GetProducerProxy(i)
            for s in sources
            for i in range(s.SMProxy.GetNumberOfProducers())
        ]
        for source in sources:
            if source.SMProxy not in inputs:
                simple.Delete(source)
    for view in simple.GetViews():
        simple.Delete(view)
    for layout in list(simple.GetLayouts().values()):
        simple.RemoveLayout(layout)
    simple.AssignViewToLayout(simple.CreateRenderView(), simple.CreateLayout())
    simple.GetAnimationScene().AnimationTime = 0


@step
def add_flow(noise=0):
    simple.Show(simple.AnalyticFlow(Dimensions=[16, 16, 16], Noise=noise))
    simple.Render()


@step
def add_sphere():
    simple.Show(simple.Sphere(Center=[3, 3, 3], Radius=2))


@step
def select(name):
    simple.SetActiveSource(find(name))


@step
def missing_values(wanted):
    assert list(simple.GetActiveSource().GetProperty("MissingValue")) == wanted


@step
def analytic_flow():
    ours = find("AnalyticFlow1")
    reference = simple.Calculator(Input=ours, ResultArrayName="Velocity")
    reference.Function = (
        "(sqrt(3)*sin(coordsZ) + cos(coordsY))*iHat + (sqrt(2)*sin(coordsX) + sqrt(3)*cos(coordsZ))"
        "*jHat + (sin(coordsY) + sqrt(2)*cos(coordsX))*kHat"
    )
    assert len(values(ours, "Velocity")) == 20 * 64 * 64
    np.testing.assert_allclose(values(ours, "Velocity"), values(reference, "Velocity"), atol=1e-6)
    assert_looks_like(ours, reference)


def assert_traced_as_stock(ours, seeds):
    stock = simple.StreamTracerWithCustomSource(
        Input=find("AnalyticFlow1"), SeedSource=seeds, Vectors="Velocity", **AS_STOCK
    )
    stock.MaximumStreamlineLength = ours.MaximumStreamlineLength
    np.testing.assert_allclose(points(ours), points(stock), atol=1e-4)
    assert_looks_like(ours, stock)


@step
def trace_as_stock_does():
    tracer = simple.GetActiveSource()
    tracer.EndOnBoundary, tracer.IntegrationStepUnit = 0, "Cell Length"


@step
def line_seeds():
    ours = find("GPUStreamTracer1")
    assert abs(ours.MaximumStreamlineLength - 2 * np.pi) < 1e-5
    line = simple.Line(Point1=[0, 0, 0], Point2=list(ours.SeedType.Point2), Resolution=40)
    np.testing.assert_allclose(line.Point2, [2 * np.pi] * 3)
    assert_traced_as_stock(ours, line)


def seeds_of(tracer):
    return np.unique(points(tracer)[values(tracer, "IntegrationTime") == 0], axis=0)


@step
def shorten_the_line_of_seeds():
    line = find("GPUStreamTracer1").SeedType
    line.Point1, line.Point2, line.Resolution = [2] * 3, [4] * 3, 10


@step
def seeds_have_moved(multiple):
    """Off the box's diagonal, by a multiple of their first move. This causes no update."""
    output = find("GPUStreamTracer1").GetClientSideObject().GetOutputDataObject(0)
    if positions := output.GetCellData().GetArray("SeedPosition"):
        seeds = vtk_to_numpy(positions)
    else:
        times = vtk_to_numpy(output.GetPointData().GetArray("IntegrationTime"))
        seeds = vtk_to_numpy(output.GetPoints().GetData())[times == 0]
    shifts = seeds[:, 0] - seeds[:, 1]
    assert RUN.setdefault("shift", shifts[0]) > 0.1
    np.testing.assert_allclose(shifts / RUN["shift"], multiple, atol=0.1)


@step
def make_the_tracer_slow():
    tracer = find("GPUStreamTracer1")
    tracer.BoundaryX = tracer.BoundaryY = tracer.BoundaryZ = "Periodic With Repeated End"
    tracer.MaximumSteps, tracer.MaximumStreamlineLength, tracer.EndPointsOnly = 10**4, 1e9, 1
    tracer.UpdatePipeline()
    while tracer.FieldData["CudaFlowSeconds"].GetRange()[1] < 0.5:
        tracer.MaximumSteps *= 2
        tracer.UpdatePipeline()
    simple.Render()


@step
def start_counting_frames():
    simple.GetDisplayProperties().FlowParticles = 100
    view = simple.Render()
    events = RUN["events"] = []
    view.SMProxy.AddObserver("EndEvent", lambda *_: events.append("frame"))
    view.SMProxy.AddObserver("UpdateDataEvent", lambda *_: events.append("update"))


@step
def frames_came_with_no_update(came):
    assert "update" not in RUN["events"]
    assert (len(RUN["events"]) > 3) == came, (
        RUN["events"],
        simple.GetDisplayProperties().Representation,
    )


@step
def plane_seeds():
    sides = (np.arange(32) + 0.5) * 2 * np.pi / 32
    expected = [(np.pi, y, z) for y in sides for z in sides]
    np.testing.assert_allclose(seeds_of(find("GPUStreamTracer1")), expected, atol=1e-6)


@step
def add_mask():
    simple.Show(simple.Calculator(ResultArrayName="inside", Function="coordsX < 2"))
    simple.Render()


@step
def random_seeds():
    seeds = seeds_of(find("GPUStreamTracer1"))
    assert len(seeds) == 300
    assert 1.5 < seeds[:, 0].max() < 2 < seeds[:, 1].max()


@step
def custom_seeds():
    assert_traced_as_stock(find("GPUStreamTracerWithCustomSource1"), find("Sphere1"))


def assert_sampled_as(ours, stock):
    np.testing.assert_allclose(values(ours, "Velocity"), values(stock, "Velocity"), atol=1e-5)
    assert_looks_like(ours, stock)


@step
def resampled_image():
    stock = simple.ResampleToImage(Input=find("AnalyticFlow1"), SamplingDimensions=[7, 100, 100])
    assert_sampled_as(find("GPUResampleToImage1"), stock)


@step
def resampled_sphere():
    stock = simple.ResampleWithDataset(
        SourceDataArrays=find("AnalyticFlow1"), DestinationMesh=find("Sphere1")
    )
    assert_sampled_as(find("GPUResampleWithDataset1"), stock)


def rms_divergence(source, name):
    gradient = simple.Gradient(Input=source, ScalarArray=["POINTS", name], ComputeDivergence=1)
    rms = np.sqrt(np.mean(values(gradient, "Divergence").astype(float) ** 2))
    simple.Delete(gradient)
    return rms


@step
def projection():
    ours = find("GPUDivergenceFreeProjection1")
    assert rms_divergence(ours, "Clean") < 1e-5 * rms_divergence(ours, "Velocity")
    # A little noise leaves the flow, which has no divergence, as it was.
    exact = simple.AnalyticFlow(Dimensions=[16, 16, 16])
    assert_looks_like(ours, simple.Calculator(exact, ResultArrayName="Clean", Function="Velocity"))


@step
def add_gyre():
    simple.Show(
        simple.AnalyticFlow(Flow="Double Gyre", Dimensions=[41, 21, 1], NumberOfTimeSteps=81)
    )
    simple.Show(simple.Line(Point1=[0.2, 0.3, 0], Point2=[1.7, 0.6, 0], Resolution=19))
    simple.GetAnimationScene().UpdateAnimationUsingDataTimeSteps()
    simple.SetActiveSource(find("AnalyticFlow1"))


@step
def seed_paths_from_line():
    find("GPUPathlines1").SeedSource = find("Line1")


@step
def particles_at(time):
    ours = find("GPUPathlines1")
    assert (ours.StartTime, ours.EndTime, simple.GetActiveView().ViewTime) == (0, 20, time)
    # Since 5.13 stock holds the velocity still from one step to the next, so it gets many.
    fine = simple.TemporalInterpolator(Input=find("AnalyticFlow1"), ResampleFactor=32)
    stock = simple.ParticleTracer(
        Input=fine, SeedSource=find("Line1"), SelectInputVectors="Velocity"
    )
    stock.UpdatePipeline(time)
    order = np.argsort(values(stock, "InjectedPointId"))
    np.testing.assert_allclose(points(ours), points(stock)[order], atol=1e-3)
    simple.GetDisplayProperties(ours).PointSize = 14
    kept = simple.TrivialProducer()  # in 5.13, showing stock's own output draws nothing
    kept.GetClientSideObject().SetOutput(servermanager.Fetch(stock))
    assert_looks_like(ours, simple.ConvertToPointCloud(Input=kept))


@step
def add_saddle():
    field = simple.Calculator(simple.Wavelet(), Function="coordsX*iHat - coordsY*jHat")
    simple.Show(field)
    simple.Render()


@step
def saddle_exponent():
    ours = find("GPUFTLE1")
    exponent = values(ours, "FTLE")
    assert len(exponent) == 15 * 100 * 100
    np.testing.assert_allclose(exponent[np.isfinite(exponent)], 1, atol=1e-5)
    # Backward, the flow map is (x / e^0.01, y e^0.01, z).
    exact = simple.Calculator(ours, ResultArrayName="FlowMap")
    exact.Function = "coordsX*exp(-0.01)*iHat + coordsY*exp(0.01)*jHat + coordsZ*kHat"
    assert_looks_like(ours, exact)


def show_with_seeds(flow, first, last):
    simple.Show(flow)
    simple.Show(simple.Line(Point1=first, Point2=last, Resolution=2))
    simple.SetActiveSource(flow)


@step
def add_tokamak():
    flow = simple.AnalyticFlow(Flow="Tokamak", Dimensions=[97, 97, 33], Perturbation=0)
    show_with_seeds(flow, [3.2, 0, 0], [3.6, 0, 0])


def minor_radii(source):
    x, y, z = points(source).T
    return np.hypot(np.hypot(x, y) - 3, z)


@step
def flux_surfaces():
    radii = minor_radii(find("GPUPoincareMap1"))
    np.testing.assert_allclose(radii, np.repeat([0.2, 0.4, 0.6], 30), atol=0.01)


@step
def flux_ribbon():
    ours = find("GPUStreamSurface1")
    assert ours.GetDataInformation().GetNumberOfCells() > 1000
    np.testing.assert_allclose(
        minor_radii(ours), 0.2 + 0.4 * values(ours, "SeedParameter"), atol=0.01
    )


@step
def add_dipole():
    show_with_seeds(simple.AnalyticFlow(Flow="Dipole"), [0.2, 0.1, 0], [0.4, 0.1, 0])


@step
def foot_points():
    ours = find("GPUFieldLineMap1")
    np.testing.assert_allclose(values(ours, "ForwardEnd"), points(ours) * [-1, 1, 1], atol=1e-4)
    assert simple.GetDisplayProperties(ours).ColorArrayName[1] == "SquashingFactor"


@step
def add_globe():
    simple.Show(simple.AnalyticFlow(Flow="Globe Rotation", Tilt=90))


@step
def circles_on_the_globe():
    places = points(find("GPUEvenlySpacedStreamlines1")) / 6371000
    np.testing.assert_allclose(np.linalg.norm(places, axis=1), 1)
    assert 5 <= 1 + (np.diff(np.sort(places[:, 0])) > 0.02).sum() <= 9


@step
def layers_as_times():
    np.testing.assert_allclose(
        list(find("AxisToTime1").TimestepValues), np.linspace(0, 2 * np.pi, 16)
    )
    assert len(values(find("AxisToTime1"), "Velocity")) == 16 * 16


@step
def saddle_is_harmonic():
    ours = find("GPUHelmholtzDecomposition1")
    np.testing.assert_allclose(values(ours, "Harmonic"), values(ours, "Result"), atol=1e-4)
    assert_looks_like(ours, simple.Calculator(ours, ResultArrayName="Harmonic", Function="Result"))


@step
def noise_is_halved():
    truth = values(simple.AnalyticFlow(Dimensions=[16, 16, 16]), "Velocity")
    after, before = (
        np.std(values(find("GPUDenoiseFlow1"), name) - truth) for name in ("Denoised", "Velocity")
    )
    assert after < before / 2


@step
def pressure_is_bernoullis():
    found, exact = (
        values(find("GPUPressure1"), "Pressure"),
        -(values(find("GPUPressure1"), "Velocity") ** 2).sum(axis=1),
    )
    assert np.std(found - exact) < 0.1 * np.std(exact)


@step
def wind_crosses_the_box():
    table = servermanager.Fetch(find("GPUFlowRate1"))
    assert abs(table.GetValueByName(0, "FlowRate").ToDouble() - 400) < 0.01


PUFF = "exp(-((coordsX - {})^2 + coordsY^2) / 4)"


@step
def add_wind():
    data = simple.Wavelet()
    for name, function in ("puff", PUFF.format(0)), ("warm", "1"), ("wind", "iHat"):
        data = simple.Calculator(data, ResultArrayName=name, Function=function)
    simple.Show(data)
    simple.Render()


@step
def puff_has_moved(distance):
    ours = find("GPUAdvect1")
    exact = simple.Calculator(ours.Input, ResultArrayName="Dye", Function=PUFF.format(distance))
    np.testing.assert_allclose(values(ours, "Dye"), values(exact, "Dye"), atol=1e-9)
    assert_looks_like(ours, exact)


@step
def warm_air_has_risen(time):
    ours = find("GPUSmoke1")
    assert simple.GetActiveView().ViewTime == time
    exact = simple.Calculator(ours.Input, ResultArrayName="Velocity", Function=f"{time / 2}*kHat")
    np.testing.assert_allclose(values(ours, "Velocity"), values(exact, "Velocity"), atol=1e-6)
    assert_looks_like(ours, exact)
