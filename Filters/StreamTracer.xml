<Filter function="streamlines" inputs="2" output="vtkPolyData">
  <SourceProxy name="GPUStreamTracer" label="GPU Stream Tracer">
    <Documentation short_help="Trace streamlines through a vector field.">
      Traces streamlines through a grid or a mesh, on the GPU or on all CPU cores.
      It has the settings and the output arrays of ParaView's Stream Tracer.
    </Documentation>
    <Include part="VectorInput" Domains="MeshDomains" Kinds="A grid or a mesh"/>
    <Include part="Mask"/>
    <Include part="Components"/>
    <Include part="Tracing"/>
    <!-- Not an InputProperty, whose proxy's settings Python trace would leave out. -->
    <ProxyProperty name="Source" label="Seed Type" command="SetSeedSource"
      panel_visibility="default">
      <Include part="SeedTypes"/>
      <Documentation>How the seeds are placed.</Documentation>
    </ProxyProperty>
    <PropertyGroup label="Seeds">
      <Property name="Source"/>
    </PropertyGroup>
    <Include part="ParticleSpace"/>
    <Include part="Wrapping"/>
    <Include part="Device"/>
    <Hints>
      <Visibility replace_input="2"/>
      <RepresentationType view="RenderView" type="GPU Lines"/>
    </Hints>
  </SourceProxy>

  <SourceProxy name="GPUStreamTracerWithCustomSource" label="GPU Stream Tracer With Custom Source">
    <Documentation short_help="Trace streamlines from the points of another data set.">
      As GPU Stream Tracer, with a seed at every point of a second input.
    </Documentation>
    <Include part="VectorInput" Domains="MeshDomains" Kinds="A grid or a mesh"/>
    <Include part="SeedInput" SeedHelp="The data set whose points are the seeds."/>
    <Include part="Mask"/>
    <Include part="Components"/>
    <Include part="Tracing"/>
    <Include part="ParticleSpace"/>
    <Include part="Wrapping"/>
    <Include part="Device"/>
    <Hints>
      <Visibility replace_input="2"/>
      <RepresentationType view="RenderView" type="GPU Lines"/>
    </Hints>
  </SourceProxy>
</Filter>
