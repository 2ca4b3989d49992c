<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GPUFTLE" label="GPU FTLE"
      class="vtkCudaFTLE">
      <Documentation short_help="Compute the finite-time Lyapunov exponent."
        long_help="Compute the finite-time Lyapunov exponent.">
        Starts a particle from each point of a new image at the animation's time, and measures how
        fast neighbours part. Its ridges are the barriers to transport in the flow.
      </Documentation>
      @VectorInput@
      @Mask@
      @Components@
      <DoubleVectorProperty name="IntegrationTime" command="SetIntegrationTime"
        number_of_elements="1" default_values="1">
        <Documentation>
          For how long particles are followed. Forward, ridges repel. With a negative time they
          attract.
        </Documentation>
      </DoubleVectorProperty>
      @Interpolation@
      @TimeStep@
      <PropertyGroup label="Particles">
        <Property name="IntegrationTime"/>
        <Property name="Interpolation"/>
        <Property name="TimeStep"/>
      </PropertyGroup>
      <IntVectorProperty name="SamplingDimensions" command="SetSamplingDimensions"
        number_of_elements="3" default_values="100 100 100">
        <IntRangeDomain name="range" min="1 1 1"/>
        <Documentation>
          The points along each axis; there is only one where the input is flat. Give 1 for a slice
          through the middle of the bounds, which still has the deformation in three dimensions.
        </Documentation>
      </IntVectorProperty>
      @UseInputBounds@
      @SamplingBounds@
      <PropertyGroup label="Samples">
        <Property name="SamplingDimensions"/>
        <Property name="UseInputBounds"/>
        <Property name="SamplingBounds"/>
      </PropertyGroup>
      @TracingBoundaries@
      @Logarithms@
      @Device@
      <Hints>
        <InitializationHelper class="vtkSMCudaFlowInitializationHelper"/>
        <ShowInMenu category="CudaFlow" icon=":/CudaFlow/Icons/GPUFTLE.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
