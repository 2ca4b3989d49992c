<Part>
  <Include part="Interpolation"/>
  <IntVectorProperty name="ComputeGradient" default_values="0">
    <BooleanDomain name="bool"/>
    <Documentation>
      Add the derivatives of each point array's interpolant, under its name with Gradient after it.
    </Documentation>
  </IntVectorProperty>
  <StringVectorProperty name="Arrays" command="AddArray" clean_command="ClearArrays"
    repeat_command="1" number_of_elements_per_command="1" panel_visibility="advanced">
    <ArrayListDomain name="array_list" input_domain_name="any_array"/>
    <Hints>
      <NoDefault/>
    </Hints>
    <Documentation>The arrays to sample. With none chosen, all are.</Documentation>
  </StringVectorProperty>
  <Include part="Mask" MaskVisibility="advanced"/>
  <DoubleVectorProperty name="FillValue" default_values="0" panel_visibility="advanced">
    <Documentation>
      The value of every array at a point that has no data. Integer arrays take the nearest value that
      they can hold, and 0 for NaN.
    </Documentation>
  </DoubleVectorProperty>
  <PropertyGroup label="Values">
    <Property name="Interpolation"/>
    <Property name="ComputeGradient"/>
    <Property name="Arrays"/>
    <Property name="Mask"/>
    <Property name="MaskThreshold"/>
    <Property name="InvertMask"/>
    <Property name="MissingValue"/>
    <Property name="FillValue"/>
  </PropertyGroup>
  <Include part="Logarithms"/>
</Part>
