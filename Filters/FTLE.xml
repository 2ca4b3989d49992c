<Filter function="ftle" output="vtkImageData">
  <SourceProxy name="GPUFTLE" label="GPU FTLE">
    <Documentation short_help="Compute the finite-time Lyapunov exponent.">
      Starts a particle from each point of a new image at the animation's time, and measures how
      fast neighbours part. Its ridges are the barriers to transport in the flow.
    </Documentation>
    <Include part="VectorInput" Domains="MeshDomains" Kinds="A grid or a mesh"/>
    <Include part="Mask"/>
    <Include part="Components"/>
    <DoubleVectorProperty name="IntegrationTime" default_values="1">
      <Documentation>
        For how long particles are followed. Forward, ridges repel. With a negative time they
        attract.
      </Documentation>
    </DoubleVectorProperty>
    <Include part="ParticleInterpolation"/>
    <Include part="TimeStep"/>
    <Include part="Precision"/>
    <PropertyGroup label="Particles">
      <Property name="IntegrationTime"/>
      <Property name="Interpolation"/>
      <Property name="TimeStep"/>
      <Property name="Precision"/>
    </PropertyGroup>
    <IntVectorProperty name="SamplingDimensions" default_values="100 100 100">
      <IntRangeDomain name="range" min="1 1 1"/>
      <Documentation>
        The points along each axis; there is only one where the input is flat. Give 1 for a slice
        through the middle of the bounds, which still has the deformation in three dimensions.
      </Documentation>
    </IntVectorProperty>
    <Include part="UseInputBounds"/>
    <Include part="SamplingBounds"/>
    <PropertyGroup label="Samples">
      <Property name="SamplingDimensions"/>
      <Property name="UseInputBounds"/>
      <Property name="SamplingBounds"/>
    </PropertyGroup>
    <Include part="ParticleSpace"/>
    <Include part="Device"/>
  </SourceProxy>
</Filter>
