<Part Steps="2000" StepsHelp="The most steps in each direction. As in ParaView's Stream Tracer, N
  allows N + 1.">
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
  <Include part="ParticleInterpolation"/>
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
  <IntVectorProperty name="MaximumNumberOfSteps" label="Maximum Steps" default_values="${Steps}" panel_visibility="advanced"
    cxx_type="vtkIdType">
    <IntRangeDomain name="range" min="0"/>
    <Documentation>
      ${StepsHelp}
    </Documentation>
  </IntVectorProperty>
  <DoubleVectorProperty name="TerminalSpeed" default_values="0" panel_visibility="advanced">
    <Documentation>Lines end where the speed is at most this.</Documentation>
  </DoubleVectorProperty>
  <PropertyGroup label="Integration Parameters">
    <Property name="IntegratorType"/>
    <Property name="Interpolation"/>
    <Property name="IntegrationStepUnit"/>
    <Property name="InitialIntegrationStep"/>
    <Property name="MinimumIntegrationStep"/>
    <Property name="MaximumIntegrationStep"/>
    <Property name="MaximumError"/>
    <Property name="MaximumNumberOfSteps"/>
    <Property name="TerminalSpeed"/>
  </PropertyGroup>
</Part>
