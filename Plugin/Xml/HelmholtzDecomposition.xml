<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GPUHelmholtzDecomposition" label="GPU Helmholtz Decomposition"
      class="vtkCudaHelmholtzDecomposition">
      <Documentation short_help="Split a vector field into three orthogonal parts."
        long_help="Split a vector field into three orthogonal parts.">
        Adds the part that comes from sources and sinks (CurlFree) with its Potential, the part that
        swirls within the box (DivergenceFree), and the part that passes through it (Harmonic).
      </Documentation>
      @VectorInput@
      @Components@
      @FluidMask@
      @OutsideMask@
      @SolverBoundaries@
      @SolveLimits@
      <PropertyGroup label="Solver">
        <Property name="DoubleOutput"/>
        <Property name="Tolerance"/>
        <Property name="MaximumIterations"/>
      </PropertyGroup>
      @Device@
      <Hints>
        <InitializationHelper class="vtkSMCudaFlowInitializationHelper"/>
        <ShowInMenu category="CudaFlow" icon=":/CudaFlow/Icons/GPUHelmholtzDecomposition.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
