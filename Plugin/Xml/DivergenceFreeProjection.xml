<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GPUDivergenceFreeProjection" label="GPU Divergence Free Projection"
      class="vtkCudaDivergenceFreeProjection">
      <Documentation short_help="Remove the divergence of a vector field."
        long_help="Remove the divergence of a vector field.">
        Finds the nearest field in which ParaView's Gradient filter sees no divergence, and makes it
        the active vectors.
      </Documentation>
      @VectorInput@
      @Components@
      @FluidMask@
      @OutsideMask@
      @SolverBoundaries@
      @SolveLimits@
      <StringVectorProperty name="ResultArrayName" command="SetResultArrayName"
        number_of_elements="1" default_values="DivergenceFree">
        <Documentation>The name of the result.</Documentation>
      </StringVectorProperty>
      <PropertyGroup label="Result">
        <Property name="ResultArrayName"/>
        <Property name="DoubleOutput"/>
        <Property name="Tolerance"/>
        <Property name="MaximumIterations"/>
      </PropertyGroup>
      @Device@
      <Hints>
        <InitializationHelper class="vtkSMCudaFlowInitializationHelper"/>
        <ShowInMenu category="CudaFlow" icon=":/CudaFlow/Icons/GPUDivergenceFreeProjection.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
