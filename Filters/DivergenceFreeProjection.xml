<Filter function="project">
  <SourceProxy name="GPUDivergenceFreeProjection" label="GPU Divergence Free Projection">
    <Documentation short_help="Remove the divergence of a vector field.">
      Finds the nearest field in which ParaView's Gradient filter sees no divergence, and makes it
      the active vectors.
    </Documentation>
    <Include part="Projection"/>
    <StringVectorProperty name="ResultArrayName" default_values="DivergenceFree">
      <Documentation>The name of the result.</Documentation>
    </StringVectorProperty>
    <PropertyGroup label="Result">
      <Property name="ResultArrayName"/>
      <Property name="DoubleOutput"/>
      <Property name="Tolerance"/>
      <Property name="MaximumIterations"/>
    </PropertyGroup>
    <Include part="Device"/>
  </SourceProxy>
</Filter>
