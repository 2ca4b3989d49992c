<Filter function="evenly_spaced_streamlines" output="vtkPolyData">
  <SourceProxy name="GPUEvenlySpacedStreamlines" label="GPU Evenly Spaced Streamlines">
    <Documentation short_help="Fill the data with streamlines that keep their distance.">
      Places streamlines throughout a plane, a surface or a volume, with no seeds to choose. They
      have the arrays of GPU Stream Tracer.
    </Documentation>
    <Include part="VectorInput" Domains="MeshDomains" Kinds="A grid or a mesh"/>
    <Include part="Mask"/>
    <Include part="Components"/>
    <DoubleVectorProperty name="SeparatingDistance" default_values="0">
      <Documentation>
        A line starts this far from all others, and ends at half of that. With 0 it is a fiftieth of
        the longest side of a plane or a surface, and a twelfth of that of a volume.
      </Documentation>
    </DoubleVectorProperty>
    <Include part="OnSurface"/>
    <Include part="Vorticity"/>
    <PropertyGroup label="Lines">
      <Property name="SeparatingDistance"/>
      <Property name="SurfaceStreamlines"/>
      <Property name="ComputeVorticity"/>
    </PropertyGroup>
    <Include part="Integration"/>
    <Include part="ParticleSpace"/>
    <Include part="Device"/>
    <Hints>
      <Visibility replace_input="2"/>
      <RepresentationType view="RenderView" type="GPU Lines"/>
    </Hints>
  </SourceProxy>
</Filter>
