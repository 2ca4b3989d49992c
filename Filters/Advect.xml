<Filter function="advect">
  <SourceProxy name="GPUAdvect" label="GPU Advect" multiprocess_support="single_process">
    <Documentation short_help="Carry dye or arrays along a flow.">
      Releases dye into a steady or unsteady flow, or carries arrays along it, with decay,
      diffusion and solids. Play the animation to see them move.
    </Documentation>
    <Include part="VectorInput"/>
    <StringVectorProperty name="Arrays" command="AddArray" clean_command="ClearArrays"
      repeat_command="1" number_of_elements_per_command="1">
      <ArrayListDomain name="array_list" input_domain_name="any_array"/>
      <Hints>
        <NoDefault/>
      </Hints>
      <Documentation>The arrays to carry, besides the dye.</Documentation>
    </StringVectorProperty>
    <Include part="Mask"
      MaskHelp="An array that marks the fluid. The rest is solid, and nothing enters it."/>
    <Include part="Components"/>
    <Include part="TimeRange" EndHelp="The time of the last frame."
      StartHelp="The time of the first frame, at which the arrays are read."/>
    <IntVectorProperty name="NumberOfTimeSteps" default_values="0">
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
    <Include part="Transport"/>
    <Include part="Boundaries" with="Wall" Help="Open lets the flow through, and Wall does not."/>
    <Include part="Device"/>
  </SourceProxy>
</Filter>
