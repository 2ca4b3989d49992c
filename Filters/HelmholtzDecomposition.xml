<Filter function="decompose">
  <SourceProxy name="GPUHelmholtzDecomposition" label="GPU Helmholtz Decomposition">
    <Documentation short_help="Split a vector field into three orthogonal parts.">
      Adds the part that comes from sources and sinks (CurlFree) with its Potential, the part that
      swirls within the box (DivergenceFree) with its StreamFunction on a flat grid, and the part that
      passes through it (Harmonic).
    </Documentation>
    <Include part="Projection"/>
    <PropertyGroup label="Solver">
      <Property name="DoubleOutput"/>
      <Property name="Tolerance"/>
      <Property name="MaximumIterations"/>
    </PropertyGroup>
    <Include part="Device"/>
  </SourceProxy>
</Filter>
