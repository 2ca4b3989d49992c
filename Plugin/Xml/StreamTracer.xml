<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GPUStreamTracer" label="GPU Stream Tracer"
      class="vtkCudaStreamTracer">
      <Documentation short_help="Trace streamlines through a vector field."
        long_help="Trace streamlines through a vector field.">
        Traces streamlines through an image or a rectilinear grid, on the GPU or on all CPU cores.
        It has the settings and the output arrays of ParaView's Stream Tracer.
      </Documentation>
      @VectorInput@
      @Mask@
      @Components@
      @Tracing@
      <!-- Not an InputProperty, whose proxy's settings Python trace would leave out. -->
      <ProxyProperty name="Source" label="Seed Type" command="SetSeedSource"
        panel_visibility="default">
        <ProxyListDomain name="proxy_list">
          <Group name="seed_sources"/>
          <Proxy group="cudaflow_seeds" name="PlaneGrid"/>
          <Proxy group="cudaflow_seeds" name="RandomPoints"/>
        </ProxyListDomain>
        <Documentation>How the seeds are placed.</Documentation>
      </ProxyProperty>
      <PropertyGroup label="Seeds">
        <Property name="Source"/>
      </PropertyGroup>
      @TracingBoundaries@
      @Wrapping@
      @Logarithms@
      @Device@
      <Hints>
        <InitializationHelper class="vtkSMCudaFlowInitializationHelper"/>
        <ShowInMenu category="CudaFlow" icon=":/CudaFlow/Icons/GPUStreamTracer.svg"/>
        <Visibility replace_input="2"/>
      </Hints>
    </SourceProxy>

    <SourceProxy name="GPUStreamTracerWithCustomSource" label="GPU Stream Tracer With Custom Source"
      class="vtkCudaStreamTracer">
      <Documentation short_help="Trace streamlines from the points of another data set."
        long_help="Trace streamlines from the points of another data set.">
        As GPU Stream Tracer, with a seed at every point of a second input.
      </Documentation>
      @VectorInput@
      <InputProperty name="Source" label="Seed Source" command="SetSourceConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>The data set whose points are the seeds.</Documentation>
      </InputProperty>
      @Mask@
      @Components@
      @Tracing@
      @TracingBoundaries@
      @Wrapping@
      @Logarithms@
      @Device@
      <Hints>
        <InitializationHelper class="vtkSMCudaFlowInitializationHelper"/>
        <ShowInMenu category="CudaFlow" icon=":/CudaFlow/Icons/GPUStreamTracerWithCustomSource.svg"/>
        <Visibility replace_input="2"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
