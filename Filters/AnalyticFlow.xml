<Filter function="analytic_flow" group="sources" inputs="0" output="vtkImageData">
  <SourceProxy name="AnalyticFlow" label="Analytic Flow">
    <Documentation short_help="Make a divergence-free flow to try the filters on.">
      A flow in closed form, on an image of any resolution, with optional noise. The vectors are
      the point array Velocity.
    </Documentation>
    <IntVectorProperty name="Flow" default_values="0">
      <EnumerationDomain name="enum" cxx_enum="Flows">
        <Entry text="ABC" value="0"/>
        <Entry text="Tornado" value="1"/>
        <Entry text="Hill's Vortex" value="2" cxx_name="HILLS_VORTEX"/>
        <Entry text="Double Gyre" value="3"/>
        <Entry text="Tokamak" value="4"/>
        <Entry text="Dipole" value="5"/>
        <Entry text="Globe Rotation" value="6"/>
      </EnumerationDomain>
      <Documentation>
        ABC is chaotic and periodic, with repeated ends. The tornado is a swaying Burgers vortex.
        Hill's vortex is a ring inside a sphere. The double gyre is flat and changes with time.
        The tokamak and the dipole are magnetic fields. Globe Rotation is a wind in m/s on longitudes
        and latitudes.
      </Documentation>
    </IntVectorProperty>
    <IntVectorProperty name="Dimensions" default_values="64 64 64">
      <IntRangeDomain name="range" min="1 1 1"/>
      <Documentation>
        The number of points along each axis. The flat flows ignore the third.
      </Documentation>
    </IntVectorProperty>
    <DoubleVectorProperty name="Noise" default_values="0">
      <DoubleRangeDomain name="range" min="0" max="1"/>
      <Documentation>
        Gaussian noise on each component, as a share of the flow's typical speed.
      </Documentation>
    </DoubleVectorProperty>
    <IntVectorProperty name="NoiseSeed" default_values="0" panel_visibility="advanced">
      <Documentation>The same seed gives the same noise.</Documentation>
    </IntVectorProperty>
    <IntVectorProperty name="NumberOfTimeSteps" default_values="41">
      <IntRangeDomain name="range" min="1"/>
      <Hints>
        <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
          property="Flow" value="3"/>
      </Hints>
      <Documentation>
        How many time steps the double gyre offers, from time 0 to 20: two periods.
      </Documentation>
    </IntVectorProperty>
    <DoubleVectorProperty name="Perturbation" default_values="0.002">
      <Hints>
        <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
          property="Flow" value="4"/>
      </Hints>
      <Documentation>The strength of the helical flux that opens the tokamak's islands.</Documentation>
    </DoubleVectorProperty>
    <DoubleVectorProperty name="Tilt" default_values="45">
      <Hints>
        <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
          property="Flow" value="6"/>
      </Hints>
      <Documentation>The angle from the pole to the axis of Globe Rotation, in degrees.</Documentation>
    </DoubleVectorProperty>
    <IntVectorProperty name="DoubleOutput" default_values="0" panel_visibility="advanced">
      <BooleanDomain name="bool"/>
      <Documentation>Store the vectors in double rather than float.</Documentation>
    </IntVectorProperty>
    <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
      <TimeStepsInformationHelper/>
      <Documentation>The times that the flow offers.</Documentation>
    </DoubleVectorProperty>
    <Include part="Device"/>
  </SourceProxy>
</Filter>
