# state file generated using paraview version 5.11.0
import paraview
paraview.compatibility.major = 5
paraview.compatibility.minor = 11

#### import the simple module from the paraview
from paraview.simple import *
#### disable automatic camera reset on 'Show'
paraview.simple._DisableFirstRenderCameraReset()

# ----------------------------------------------------------------
# setup the data processing pipelines
# ----------------------------------------------------------------

# create a new 'Analytic Flow'
gyre = AnalyticFlow(registrationName='gyre')
gyre.Flow = 'Double Gyre'
gyre.Dimensions = [21, 11, 1]

# create a new 'GPU FTLE'
ridges = GPUFTLE(registrationName='ridges', Input=gyre)
ridges.Vectors = ['POINTS', 'Velocity']
ridges.IntegrationTime = 2.5
ridges.SamplingDimensions = [9, 8, 1]
ridges.SamplingBounds = [0.0, 2.0, 0.0, 1.0, 0.0, 0.0]

# create a new 'Sphere'
ball = Sphere(registrationName='ball')
ball.Center = [3.0, 3.0, 3.0]
ball.Radius = 1.5

# create a new 'Line'
rake = Line(registrationName='rake')
rake.Point1 = [0.2, 0.3, 0.0]
rake.Point2 = [1.7, 0.6, 0.0]

# create a new 'GPU Pathlines'
paths = GPUPathlines(registrationName='paths', Input=gyre,
    SeedSource=rake)
paths.Vectors = ['POINTS', 'Velocity']
paths.StartTime = 3.0
paths.EndTime = 1.0
paths.TimeStep = 0.2

# create a new 'Analytic Flow'
flow = AnalyticFlow(registrationName='flow')
flow.Dimensions = [12, 13, 14]
flow.Noise = 0.02
flow.NoiseSeed = 3

# create a new 'GPU Stream Tracer With Custom Source'
ends = GPUStreamTracerWithCustomSource(registrationName='ends', Input=flow,
    SeedSource=ball)
ends.Vectors = ['POINTS', 'Velocity']
ends.IntegrationStepUnit = 'Time'
ends.MaximumStreamlineLength = 6.283185307179586
ends.EndPointsOnly = 1
ends.BoundaryX = 'Periodic With Repeated End'
ends.WrapPeriodicLines = 0

# create a new 'GPU Stream Tracer'
plane = GPUStreamTracer(registrationName='plane', Input=flow)
plane.Vectors = ['POINTS', 'Velocity']
plane.Interpolation = 'Cubic'
plane.MaximumStreamlineLength = 2.0
plane.SeedType = 'Plane Grid'

# init the 'Plane Grid' selected for 'SeedType'
plane.SeedType.Origin = [1.0, 2.0, 3.0]
plane.SeedType.Normal = [0.0, 1.0, 0.0]
plane.SeedType.Resolution = [3, 4]

# create a new 'Calculator'
masked = Calculator(registrationName='masked', Input=flow)
masked.ResultArrayName = 'inside'
masked.Function = 'coordsX < 5'

# create a new 'GPU Divergence Free Projection'
clean = GPUDivergenceFreeProjection(registrationName='clean', Input=masked)
clean.Vectors = ['POINTS', 'Velocity']
clean.Mask = ['POINTS', 'inside']
clean.BoundaryY = 'Periodic With Repeated End'
clean.ResultArrayName = 'u'

# create a new 'GPU Resample To Image'
image = GPUResampleToImage(registrationName='image', Input=clean)
image.SamplingDimensions = [9, 10, 11]
image.SamplingSpacing = [0.06283185307179587, 0.06283185307179587, 0.06283185307179587]
image.SamplingBounds = [0.0, 6.283185307179586, 0.0, 6.283185307179586, 0.0, 6.283185307179586]
image.FillValue = -1.0
image.Device = 'CPU'

# create a new 'GPU Smoke'
smoke = GPUSmoke(registrationName='smoke', Input=masked)
smoke.Vectors = ['POINTS', 'Velocity']
smoke.Buoyancy = 0.6283185307179586
smoke.SourceShape = 'Array'
smoke.SourceArray = ['POINTS', 'inside']
smoke.SourceCenter = [3.141592653589793, 3.141592653589793, 3.141592653589793]
smoke.SourceRadius = 0.6283185307179586
smoke.BoundaryX = 'Wall'

# create a new 'GPU Helmholtz Decomposition'
parts = GPUHelmholtzDecomposition(registrationName='parts', Input=masked)
parts.Vectors = ['POINTS', 'Velocity']
parts.Mask = ['POINTS', 'inside']
parts.OutsideMask = 'Solid'
parts.BoundaryZ = 'Wall'

# create a new 'GPU Resample With Dataset'
probe = GPUResampleWithDataset(registrationName='probe', SourceDataArrays=clean,
    DestinationMesh=ball)
probe.PassPointArrays = 1
probe.ComputeGradient = 1
probe.Arrays = ['u']
probe.BoundaryZ = 'Clamp'

# create a new 'GPU Stream Tracer'
line = GPUStreamTracer(registrationName='line', Input=flow)
line.Vectors = ['POINTS', 'Velocity']
line.IntegratorType = 'Runge-Kutta 2'
line.Precision = 'Single'
line.MaximumStreamlineLength = 6.283185307179586
line.SeedType = 'Line'

# init the 'Line' selected for 'SeedType'
line.SeedType.Point1 = [1.0, 2.0, 3.0]
line.SeedType.Point2 = [4.0, 4.0, 4.0]
line.SeedType.Resolution = 5

# create a new 'GPU Resample To Image'
spaced = GPUResampleToImage(registrationName='spaced', Input=masked)
spaced.UseSamplingSpacing = 1
spaced.SamplingSpacing = [1.0, 2.0, 0.7]
spaced.SamplingBounds = [0.0, 6.283185307179586, 0.0, 6.283185307179586, 0.0, 6.283185307179586]
spaced.Mask = ['POINTS', 'inside']

# create a new 'GPU Stream Tracer'
random = GPUStreamTracer(registrationName='random', Input=clean)
random.Vectors = ['POINTS', 'u']
random.IntegrationDirection = 'FORWARD'
random.MaximumStreamlineLength = 6.283185307179586
random.SeedType = 'Random Points'

# init the 'Random Points' selected for 'SeedType'
random.SeedType.NumberOfPoints = 17
random.SeedType.RandomSeed = 4
random.SeedType.Mask = ['POINTS', 'inside']

# create a new 'GPU Advect'
dye = GPUAdvect(registrationName='dye', Input=masked)
dye.Vectors = ['POINTS', 'Velocity']
dye.Arrays = ['inside']
dye.StartTime = -1.0
dye.EndTime = 1.0
dye.SourceShape = 'Sphere'
dye.SourceCenter = [2.0, 3.0, 4.0]
dye.SourceRadius = 0.6283185307179586
dye.Scheme = 'Semi-Lagrangian'
dye.Decay = 0.2

# ----------------------------------------------------------------
# restore active source
SetActiveSource(ends)
# ----------------------------------------------------------------