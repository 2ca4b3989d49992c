<Filter function="pathlines" inputs="3" required_inputs="1" output="vtkPolyData">
  <SourceProxy name="GPUPathlines" label="GPU Pathlines">
    <Documentation short_help="Follow particles through an unsteady flow.">
      Carries particles through the time steps of a grid or a mesh, forward or
      backward, and gives their paths, their places at the animation's time, or streaklines.
    </Documentation>
    <Include part="VectorInput" Domains="MeshDomains" Kinds="A grid or a mesh"/>
    <InputProperty name="Source" label="Seed Source" command="SetSourceConnection"
      null_on_empty="1">
      <Include part="DataSetDomains"/>
      <Hints>
        <Optional/>
      </Hints>
      <Documentation>
        A data set whose points, at Start Time, are the seeds. It takes the place of Seed Type.
      </Documentation>
    </InputProperty>
    <Include part="Mask"/>
    <Include part="Components"/>
    <IntVectorProperty name="OutputType" default_values="0">
      <EnumerationDomain name="enum" cxx_enum="OutputTypes">
        <Entry text="Pathlines" value="0"/>
        <Entry text="Particles" value="1"/>
        <Entry text="Streaklines" value="2"/>
      </EnumerationDomain>
      <Documentation>
        Pathlines cover the whole time. Particles are where they have come by the animation's
        time. Streaklines join, at that time, the particles that each seed has released.
      </Documentation>
    </IntVectorProperty>
    <Include part="TimeRange" StartHelp="When the particles set out."
      EndHelp="When they stop. Before Start Time, they go backward."/>
    <DoubleVectorProperty name="ReleaseInterval" default_values="0">
      <Hints>
        <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
          property="OutputType" value="2"/>
      </Hints>
      <Documentation>
        The time between releases. With 0 there is one at each of the input's time steps, or a
        hundred in a steady flow.
      </Documentation>
    </DoubleVectorProperty>
    <Include part="ParticleInterpolation"/>
    <Include part="TimeStep"/>
    <Include part="Precision"/>
    <PropertyGroup label="Particles">
      <Property name="OutputType"/>
      <Property name="StartTime"/>
      <Property name="EndTime"/>
      <Property name="ReleaseInterval"/>
      <Property name="Interpolation"/>
      <Property name="TimeStep"/>
      <Property name="Precision"/>
    </PropertyGroup>
    <ProxyProperty name="SeedType" command="SetSeedSource" panel_visibility="default">
      <Include part="SeedTypes"/>
      <Hints>
        <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
          property="Source" value="null"/>
      </Hints>
      <Documentation>How the seeds are placed, unless there is a Seed Source.</Documentation>
    </ProxyProperty>
    <PropertyGroup label="Seeds">
      <Property name="SeedType"/>
    </PropertyGroup>
    <Include part="ParticleSpace"/>
    <Include part="Wrapping"/>
    <Include part="Device"/>
    <Hints>
      <Visibility replace_input="2"/>
      <RepresentationType view="RenderView" type="GPU Lines"/>
    </Hints>
  </SourceProxy>
</Filter>
