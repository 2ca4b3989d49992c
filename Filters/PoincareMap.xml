<Filter function="poincare_map" inputs="2" output="vtkPolyData">
  <SourceProxy name="GPUPoincareMap" label="GPU Poincare Map">
    <Documentation short_help="Show where field lines cross a plane.">
      Follows a line from each seed, and gives a vertex wherever it crosses a plane, with the
      line's rotational transform. Flux surfaces show as closed curves.
    </Documentation>
    <Include part="VectorInput" Domains="MeshDomains" Kinds="A grid or a mesh"/>
    <Include part="SeedInput" SeedHelp="The data set whose points are the seeds."/>
    <Include part="Mask"/>
    <Include part="Components"/>
    <DoubleVectorProperty name="PlaneOrigin" default_values="0 0 0">
      <Documentation>A point of the plane, in the data's own coordinates.</Documentation>
    </DoubleVectorProperty>
    <DoubleVectorProperty name="PlaneNormal" default_values="0 1 0">
      <Documentation>
        Its normal. Along a periodic axis, such as a full turn of an angle, the plane comes again in
        each period.
      </Documentation>
    </DoubleVectorProperty>
    <DoubleVectorProperty name="HalfPlane" default_values="0 0 0">
      <Documentation>
        Points from the origin into the half of the plane that counts. With 0, all of it counts.
      </Documentation>
    </DoubleVectorProperty>
    <IntVectorProperty name="CrossingDirection" default_values="0">
      <EnumerationDomain name="enum" cxx_enum="CrossingDirections">
        <Entry text="As At Seed" value="0"/>
        <Entry text="Along Normal" value="1"/>
        <Entry text="Against Normal" value="2"/>
        <Entry text="Both" value="3"/>
      </EnumerationDomain>
      <Documentation>
        Which crossings count. As At Seed takes those that go the way the line sets out.
      </Documentation>
    </IntVectorProperty>
    <IntVectorProperty name="NumberOfCrossings" default_values="200">
      <IntRangeDomain name="range" min="1"/>
      <Documentation>A line ends once it has this many.</Documentation>
    </IntVectorProperty>
    <PropertyGroup label="Plane">
      <Property name="PlaneOrigin"/>
      <Property name="PlaneNormal"/>
      <Property name="HalfPlane"/>
      <Property name="CrossingDirection"/>
      <Property name="NumberOfCrossings"/>
    </PropertyGroup>
    <Include part="Integration" Steps="20000" StepsHelp="The most steps from one crossing to the next."/>
    <Include part="ParticleSpace"/>
    <Include part="Device"/>
    <Hints>
      <Visibility replace_input="2"/>
    </Hints>
  </SourceProxy>
</Filter>
