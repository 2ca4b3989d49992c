<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GPUSmoke" label="GPU Smoke"
      class="vtkCudaSmoke" multiprocess_support="single_process">
      <Documentation short_help="Simulate buoyant smoke."
        long_help="Simulate buoyant smoke.">
        Fills the input's grid with an incompressible fluid, releases warm smoke into it, and adds
        Velocity, Temperature and Density. Play the animation to see it rise.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection">
        @WholeGridDomains@
        <InputArrayDomain name="vector_array" number_of_components="2,3" optional="1"/>
        <InputArrayDomain name="scalar_array" number_of_components="1" optional="1"/>
        <Documentation>An image or a rectilinear grid. It needs no arrays.</Documentation>
      </InputProperty>
      <StringVectorProperty name="SelectInputVectors" label="Vectors"
        command="SetInputArrayToProcess" number_of_elements="5" default_values="0;0;0;0;None"
        default_values_delimiter=";" element_types="0 0 0 0 2" animateable="0">
        <ArrayListDomain name="array_list" input_domain_name="vector_array" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>
          The velocity at the start, which also goes on flowing in through open faces. With None the
          fluid starts at rest.
        </Documentation>
      </StringVectorProperty>
      @SolidMask@
      @Components@
      <DoubleVectorProperty name="EndTime" command="SetEndTime"
        number_of_elements="1" default_values="10">
        <Documentation>The time of the last frame. The first is at 0.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="NumberOfTimeSteps" command="SetNumberOfTimeSteps"
        number_of_elements="1" default_values="101">
        <IntRangeDomain name="range" min="2"/>
        <Documentation>The number of frames.</Documentation>
      </IntVectorProperty>
      <PropertyGroup label="Frames">
        <Property name="EndTime"/>
        <Property name="NumberOfTimeSteps"/>
      </PropertyGroup>
      <DoubleVectorProperty name="Buoyancy" command="SetBuoyancy"
        number_of_elements="1" default_values="1e299">
        <BoundsDomain name="bounds" mode="scaled_extent" scale_factor="0.1">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </BoundsDomain>
        <Documentation>The upward acceleration of fluid whose Temperature is 1.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Weight" command="SetWeight"
        number_of_elements="1" default_values="0">
        <Documentation>The downward acceleration of fluid whose Density is 1.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="UpDirection" command="SetUpDirection"
        number_of_elements="3" default_values="0 0 0">
        <Documentation>
          With 0, up is along the last of the grid's axes that is not flat.
        </Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Cooling" command="SetCooling"
        number_of_elements="1" default_values="0">
        <Documentation>
          The rate at which Temperature fades, as Density does with Decay.
        </Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Viscosity" command="SetViscosity"
        number_of_elements="1" default_values="0">
        <Documentation>The kinematic viscosity, in length squared over time.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Fluid">
        <Property name="Buoyancy"/>
        <Property name="Weight"/>
        <Property name="UpDirection"/>
        <Property name="Cooling"/>
        <Property name="Viscosity"/>
      </PropertyGroup>
      @Transport@
      @SolverBoundaries@
      @SolveLimits@
      <PropertyGroup label="Solver">
        <Property name="DoubleOutput"/>
        <Property name="Tolerance"/>
        <Property name="MaximumIterations"/>
      </PropertyGroup>
      @Device@
      <Hints>
        <InitializationHelper class="vtkSMCudaFlowInitializationHelper"/>
        <ShowInMenu category="CudaFlow" icon=":/CudaFlow/Icons/GPUSmoke.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
