<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GPUAdvect" label="GPU Advect"
      class="vtkCudaAdvect" multiprocess_support="single_process">
      <Documentation short_help="Carry dye or arrays along a flow."
        long_help="Carry dye or arrays along a flow.">
        Releases dye into a steady or unsteady flow, or carries arrays along it, with decay,
        diffusion and solids. Play the animation to see them move.
      </Documentation>
      @WholeVectorInput@
      <StringVectorProperty name="Arrays" command="AddArray" clean_command="ClearArrays"
        repeat_command="1" number_of_elements_per_command="1">
        <ArrayListDomain name="array_list" input_domain_name="any_array">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>The arrays to carry, besides the dye.</Documentation>
      </StringVectorProperty>
      @SolidMask@
      @Components@
      @FrameTimes@
      <IntVectorProperty name="NumberOfTimeSteps" command="SetNumberOfTimeSteps"
        number_of_elements="1" default_values="0">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          The number of frames. With 0 they are the input's time steps, or 51 in a steady flow.
        </Documentation>
      </IntVectorProperty>
      <PropertyGroup label="Frames">
        <Property name="StartTime"/>
        <Property name="EndTime"/>
        <Property name="NumberOfTimeSteps"/>
      </PropertyGroup>
      @Transport@
      @SolverBoundaries@
      @Device@
      <Hints>
        <InitializationHelper class="vtkSMCudaFlowInitializationHelper"/>
        <ShowInMenu category="CudaFlow" icon=":/CudaFlow/Icons/GPUAdvect.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
