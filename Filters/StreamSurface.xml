<Filter function="stream_surface" inputs="2" output="vtkPolyData">
  <SourceProxy name="GPUStreamSurface" label="GPU Stream Surface">
    <Documentation short_help="Sweep a surface along the flow from a curve.">
      Gives the surface that all the streamlines from a curve form. It is refined where it
      stretches, and torn where the flow splits.
    </Documentation>
    <Include part="VectorInput" Domains="MeshDomains" Kinds="A grid or a mesh"/>
    <Include part="SeedInput" SeedHelp="The curve: its lines, or else its points in their order."/>
    <Include part="Mask"/>
    <Include part="Components"/>
    <Include part="Reach"/>
    <DoubleVectorProperty name="EdgeLength" default_values="0">
      <Documentation>
        About how long the edges of the triangles are. With 0 it is a hundredth of the data's size,
        and less for a short curve.
      </Documentation>
    </DoubleVectorProperty>
    <PropertyGroup label="Surface">
      <Property name="IntegrationDirection"/>
      <Property name="MaximumPropagation"/>
      <Property name="EdgeLength"/>
    </PropertyGroup>
    <Include part="Integration"/>
    <Include part="ParticleSpace"/>
    <Include part="Device"/>
    <Hints>
      <Visibility replace_input="2"/>
    </Hints>
  </SourceProxy>
</Filter>
