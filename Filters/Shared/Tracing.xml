<Part>
  <Include part="Integration"/>
  <Include part="Reach"/>
  <Include part="Precision"/>
  <IntVectorProperty name="EndOnBoundary" default_values="1" panel_visibility="advanced">
    <BooleanDomain name="bool"/>
    <Documentation>
      End a line that leaves the data exactly on its boundary. When off, it ends at its last whole
      step, as in ParaView's Stream Tracer.
    </Documentation>
  </IntVectorProperty>
  <IntVectorProperty name="EndPointsOnly" default_values="0">
    <BooleanDomain name="bool"/>
    <Documentation>
      Output no lines, but one vertex for each seed and direction where its line ends, with its seed,
      length, step count, time, reason and periodic wraps.
    </Documentation>
  </IntVectorProperty>
  <Include part="Vorticity"/>
  <!-- These two keep scripts written for ParaView's Stream Tracer running. -->
  <IntVectorProperty name="InterpolatorType" default_values="0" panel_visibility="never"
    command="">
    <EnumerationDomain name="enum">
      <Entry text="Interpolator with Point Locator" value="0"/>
      <Entry text="Interpolator with Cell Locator" value="1"/>
    </EnumerationDomain>
    <Documentation>Has no effect: the filter has its own locator.</Documentation>
  </IntVectorProperty>
  <IntVectorProperty name="UseLocalSeedSource" default_values="0" panel_visibility="never"
    command="">
    <BooleanDomain name="bool"/>
    <Documentation>Has no effect: a seed that several ranks have always counts once.</Documentation>
  </IntVectorProperty>
  <Include part="OnSurface"/>
  <PropertyGroup label="Streamline Parameters">
    <Property name="IntegrationDirection"/>
    <Property name="MaximumPropagation"/>
    <Property name="SurfaceStreamlines"/>
    <Property name="Precision"/>
    <Property name="EndOnBoundary"/>
    <Property name="EndPointsOnly"/>
    <Property name="ComputeVorticity"/>
  </PropertyGroup>
</Part>
