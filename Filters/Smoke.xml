<Filter function="smoke">
  <SourceProxy name="GPUSmoke" label="GPU Smoke" multiprocess_support="single_process">
    <Documentation short_help="Simulate buoyant smoke.">
      Fills the input's grid with an incompressible fluid, releases warm smoke into it, and adds
      Velocity, Temperature and Density. Play the animation to see it rise.
    </Documentation>
    <InputProperty name="Input" command="SetInputConnection">
      <Include part="GridDomains"/>
      <InputArrayDomain name="vector_array" number_of_components="2,3" optional="1"/>
      <InputArrayDomain name="scalar_array" number_of_components="1" optional="1"/>
      <Documentation>An image or a rectilinear grid. It needs no arrays.</Documentation>
    </InputProperty>
    <StringVectorProperty name="SelectInputVectors" label="Vectors"
      command="SetInputArrayToProcess" default_values="0;0;0;0;None"
      default_values_delimiter=";" element_types="0 0 0 0 2" animateable="0">
      <ArrayListDomain name="array_list" input_domain_name="vector_array" none_string="None"/>
      <Hints>
        <NoDefault/>
      </Hints>
      <Documentation>
        The velocity at the start, which also goes on flowing in through open faces. With None the
        fluid starts at rest.
      </Documentation>
    </StringVectorProperty>
    <Include part="Mask"
      MaskHelp="An array that marks the fluid. The rest is solid, and nothing enters it."/>
    <Include part="Components"/>
    <DoubleVectorProperty name="EndTime" default_values="10">
      <Documentation>The time of the last frame. The first is at 0.</Documentation>
    </DoubleVectorProperty>
    <IntVectorProperty name="NumberOfTimeSteps" default_values="101">
      <IntRangeDomain name="range" min="2"/>
      <Documentation>The number of frames.</Documentation>
    </IntVectorProperty>
    <PropertyGroup label="Frames">
      <Property name="EndTime"/>
      <Property name="NumberOfTimeSteps"/>
    </PropertyGroup>
    <DoubleVectorProperty name="Buoyancy" default_values="1e299" cxx_default="NAN">
      <BoundsDomain name="bounds" mode="scaled_extent" scale_factor="0.1"/>
      <Documentation>The upward acceleration of fluid whose Temperature is 1.</Documentation>
    </DoubleVectorProperty>
    <DoubleVectorProperty name="Weight" default_values="0">
      <Documentation>The downward acceleration of fluid whose Density is 1.</Documentation>
    </DoubleVectorProperty>
    <DoubleVectorProperty name="UpDirection" default_values="0 0 0">
      <Documentation>
        With 0, up is along the last of the grid's axes that is not flat.
      </Documentation>
    </DoubleVectorProperty>
    <DoubleVectorProperty name="Cooling" default_values="0">
      <Documentation>
        The rate at which Temperature fades, as Density does with Decay.
      </Documentation>
    </DoubleVectorProperty>
    <DoubleVectorProperty name="Viscosity" default_values="0">
      <Documentation>The kinematic viscosity, in length squared over time.</Documentation>
    </DoubleVectorProperty>
    <PropertyGroup label="Fluid">
      <Property name="Buoyancy"/>
      <Property name="Weight"/>
      <Property name="UpDirection"/>
      <Property name="Cooling"/>
      <Property name="Viscosity"/>
    </PropertyGroup>
    <Include part="Transport"/>
    <Include part="Boundaries" with="Wall" Help="Open lets the flow through, and Wall does not."/>
    <Include part="SolveLimits"/>
    <PropertyGroup label="Solver">
      <Property name="DoubleOutput"/>
      <Property name="Tolerance"/>
      <Property name="MaximumIterations"/>
    </PropertyGroup>
    <Include part="Device"/>
  </SourceProxy>
</Filter>
