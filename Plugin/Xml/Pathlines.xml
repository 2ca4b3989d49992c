<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GPUPathlines" label="GPU Pathlines"
      class="vtkCudaPathlines">
      <Documentation short_help="Follow particles through an unsteady flow."
        long_help="Follow particles through an unsteady flow.">
        Carries particles through the time steps of an image or a rectilinear grid, forward or
        backward, and gives their paths, their places at the animation's time, or streaklines.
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
        <Documentation>The data set whose points, at Start Time, are the seeds.</Documentation>
      </InputProperty>
      @Mask@
      @Components@
      <IntVectorProperty name="OutputType" command="SetOutputType"
        number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry text="Pathlines" value="0"/>
          <Entry text="Particles" value="1"/>
          <Entry text="Streaklines" value="2"/>
        </EnumerationDomain>
        <Documentation>
          Pathlines cover the whole time. Particles are where they have come by the animation's
          time. Streaklines join, at that time, the particles that each seed has released.
        </Documentation>
      </IntVectorProperty>
      @ParticleTimes@
      <DoubleVectorProperty name="ReleaseInterval" command="SetReleaseInterval"
        number_of_elements="1" default_values="0">
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="OutputType" value="2"/>
        </Hints>
        <Documentation>
          The time between releases. With 0 there is one at each of the input's time steps, or a
          hundred in a steady flow.
        </Documentation>
      </DoubleVectorProperty>
      @Interpolation@
      @TimeStep@
      <PropertyGroup label="Particles">
        <Property name="OutputType"/>
        <Property name="StartTime"/>
        <Property name="EndTime"/>
        <Property name="ReleaseInterval"/>
        <Property name="Interpolation"/>
        <Property name="TimeStep"/>
      </PropertyGroup>
      @TracingBoundaries@
      @Wrapping@
      @Logarithms@
      @Device@
      <Hints>
        <InitializationHelper class="vtkSMCudaFlowInitializationHelper"/>
        <ShowInMenu category="CudaFlow" icon=":/CudaFlow/Icons/GPUPathlines.svg"/>
        <Visibility replace_input="2"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
