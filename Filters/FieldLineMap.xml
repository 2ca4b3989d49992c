<Filter function="field_line_map" inputs="2" like_input="1">
  <SourceProxy name="GPUFieldLineMap" label="GPU Field Line Map">
    <Documentation short_help="Map where the field line through each point leads.">
      Follows the line through each point of a mesh both ways to the boundary, and adds its foot
      points, Length, Topology, SquashingFactor and Twist to that mesh.
    </Documentation>
    <Include part="VectorInput"/>
    <Include part="SeedInput" SeedHelp="The mesh whose points are mapped, such as a Plane or a Slice."/>
    <Include part="Mask"/>
    <Include part="Components"/>
    <Include part="Integration" Steps="20000"/>
    <Include part="ParticleSpace"/>
    <Include part="Device"/>
    <Hints>
      <Visibility replace_input="2"/>
    </Hints>
  </SourceProxy>
</Filter>
