<Part>
  <IntVectorProperty name="IntegrationDirection" default_values="2">
    <EnumerationDomain name="enum" cxx_enum="Directions">
      <Entry text="FORWARD" value="0"/>
      <Entry text="BACKWARD" value="1"/>
      <Entry text="BOTH" value="2"/>
    </EnumerationDomain>
    <Documentation>
      Whether lines follow the flow, go against it, or both. Both gives two lines for each seed.
    </Documentation>
  </IntVectorProperty>
  <IntVectorProperty name="IntegratorType" default_values="2">
    <EnumerationDomain name="enum" cxx_enum="Integrators">
      <Entry text="Runge-Kutta 2" value="0" cxx_name="RUNGE_KUTTA2"/>
      <Entry text="Runge-Kutta 4" value="1" cxx_name="RUNGE_KUTTA4"/>
      <Entry text="Runge-Kutta 4-5" value="2" cxx_name="RUNGE_KUTTA45"/>
    </EnumerationDomain>
    <Documentation>
      Runge-Kutta 4-5 adapts its step to Maximum Error. The other two keep the initial step.
    </Documentation>
  </IntVectorProperty>
  <Include part="Interpolation"/>
  <IntVectorProperty name="IntegrationStepUnit" default_values="4" panel_visibility="advanced">
    <EnumerationDomain name="enum" cxx_enum="Units">
      <Entry text="Length" value="1" cxx_name="LENGTH_UNIT"/>
      <Entry text="Cell Length" value="2" cxx_name="CELL_LENGTH_UNIT"/>
      <Entry text="Time" value="3" cxx_name="TIME_UNIT"/>
      <Entry text="Cell Length Along Flow" value="4" cxx_name="CELL_LENGTH_ALONG_FLOW_UNIT"/>
    </EnumerationDomain>
    <Documentation>
      The unit of the step lengths. Cell Length is the cell's diagonal. Cell Length Along Flow is the
      same on cubic cells, and on stretched cells follows the side that the flow crosses.
    </Documentation>
  </IntVectorProperty>
  <DoubleVectorProperty name="InitialIntegrationStep" label="Initial Step Length" default_values="0.2" panel_visibility="advanced">
    <Documentation>
      The step of Runge-Kutta 2 and 4, and the first step of Runge-Kutta 4-5.
    </Documentation>
  </DoubleVectorProperty>
  <DoubleVectorProperty name="MinimumIntegrationStep" label="Minimum Step Length" default_values="0.01" panel_visibility="advanced">
    <Hints>
      <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
        property="IntegratorType" value="2"/>
    </Hints>
    <Documentation>The shortest step of Runge-Kutta 4-5.</Documentation>
  </DoubleVectorProperty>
  <DoubleVectorProperty name="MaximumIntegrationStep" label="Maximum Step Length" default_values="0.5" panel_visibility="advanced">
    <Hints>
      <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
        property="IntegratorType" value="2"/>
    </Hints>
    <Documentation>The longest step of Runge-Kutta 4-5.</Documentation>
  </DoubleVectorProperty>
  <DoubleVectorProperty name="MaximumError" default_values="-1" panel_visibility="advanced">
    <Hints>
      <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
        property="IntegratorType" value="2"/>
    </Hints>
    <Documentation>
      The limit on the error of one step, as a distance. A negative value means a millionth of a cell,
      which suits data of any scale. With 0 the step is never adapted.
    </Documentation>
  </DoubleVectorProperty>
  <Include part="Precision"/>
  <IntVectorProperty name="MaximumNumberOfSteps" label="Maximum Steps" default_values="2000" panel_visibility="advanced"
    cxx_type="vtkIdType">
    <IntRangeDomain name="range" min="0"/>
    <Documentation>
      The most steps in each direction. As in ParaView's Stream Tracer, N allows N + 1.
    </Documentation>
  </IntVectorProperty>
  <DoubleVectorProperty name="MaximumPropagation" label="Maximum Streamline Length" default_values="-1e299"
    cxx_default="1">
    <BoundsDomain name="bounds" mode="scaled_extent" scale_factor="1" default_mode="max"/>
    <Documentation>The greatest length of a line in each direction, in world units.</Documentation>
  </DoubleVectorProperty>
  <DoubleVectorProperty name="TerminalSpeed" default_values="0" panel_visibility="advanced">
    <Documentation>Lines end where the speed is at most this.</Documentation>
  </DoubleVectorProperty>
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
      Output no lines, but one vertex for each seed and direction where its line ends, with its step
      count, time and reason.
    </Documentation>
  </IntVectorProperty>
  <IntVectorProperty name="ComputeVorticity" default_values="1" panel_visibility="advanced">
    <BooleanDomain name="bool"/>
    <Documentation>
      Add Vorticity, AngularVelocity, Rotation and Normals, which the Ribbon filter twists by. Turning
      it off makes the output far smaller.
    </Documentation>
  </IntVectorProperty>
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
  <IntVectorProperty name="SurfaceStreamlines" default_values="0" panel_visibility="advanced">
    <BooleanDomain name="bool"/>
    <Documentation>
      Trace on the 2-D cells of a mesh that has 3-D cells too, such as its boundary patches. On a
      mesh that is only a surface, lines stay on it either way.
    </Documentation>
  </IntVectorProperty>
  <PropertyGroup label="Integration Parameters">
    <Property name="IntegrationDirection"/>
    <Property name="IntegratorType"/>
    <Property name="Interpolation"/>
    <Property name="SurfaceStreamlines"/>
    <Property name="IntegrationStepUnit"/>
    <Property name="InitialIntegrationStep"/>
    <Property name="MinimumIntegrationStep"/>
    <Property name="MaximumIntegrationStep"/>
    <Property name="MaximumError"/>
    <Property name="Precision"/>
  </PropertyGroup>
  <PropertyGroup label="Streamline Parameters">
    <Property name="MaximumNumberOfSteps"/>
    <Property name="MaximumPropagation"/>
    <Property name="TerminalSpeed"/>
    <Property name="EndOnBoundary"/>
    <Property name="EndPointsOnly"/>
    <Property name="ComputeVorticity"/>
  </PropertyGroup>
</Part>
