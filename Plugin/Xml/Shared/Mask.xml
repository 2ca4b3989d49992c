<StringVectorProperty name="Mask" command="SetInputArrayToProcess"
  number_of_elements="5" default_values="4;0;0;0;None"
  default_values_delimiter=";" element_types="0 0 0 0 2" animateable="0"
  panel_visibility="@MaskVisibility@">
  <ArrayListDomain name="array_list" input_domain_name="scalar_array" none_string="None">
    <RequiredProperties>
      <Property name="@GridPort@" function="Input"/>
    </RequiredProperties>
  </ArrayListDomain>
  <Hints>
    <NoDefault/>
  </Hints>
  <Documentation>
    @MaskHelp@
  </Documentation>
</StringVectorProperty>
<DoubleVectorProperty name="MaskThreshold" command="SetMaskThreshold"
  number_of_elements="1" default_values="0.5">
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
      property="Mask" index="4" value="None" inverse="1"/>
  </Hints>
  <Documentation>Mask values above this mark data.</Documentation>
</DoubleVectorProperty>

@InvertMask@

<DoubleVectorProperty name="MissingValue" command="AddMissingValue"
  clean_command="SetMissingValueToNone" repeat_command="1" number_of_elements_per_command="1"
  number_of_elements="1" default_values="1e299"
  panel_visibility="advanced" panel_widget="CudaFlowMissingValue">
  <Documentation>
    The value that stands for missing data, as NaN always does. Automatic takes those that a NetCDF
    file declares, and those that cannot be a velocity, such as 1e20. In Python, give a number, a
    list of them, [] for None, or 1e299 for Automatic.
  </Documentation>
</DoubleVectorProperty>
