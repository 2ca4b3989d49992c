<Part MaskVisibility="default" MaskHelp="An array that marks where there is data, such as a vessel
  segmentation. A cell with a corner outside it counts as missing data.">
  <Cxx>
    /// For SetInputArrayToProcess. The components name scalar arrays, in place of VECTORS.
    enum InputArrays { VECTORS = 0, COMPONENT_X = 1, COMPONENT_Y = 2, COMPONENT_Z = 3, MASK = 4 };
    void SetMissingValueToAutomatic() { this->SetMissingValue(1e299); }
  </Cxx>
  <StringVectorProperty name="Mask" command="SetInputArrayToProcess" default_values="4;0;0;0;None"
    default_values_delimiter=";" element_types="0 0 0 0 2" animateable="0"
    panel_visibility="${MaskVisibility}">
    <ArrayListDomain name="array_list" input_domain_name="scalar_array" none_string="None"/>
    <Hints>
      <NoDefault/>
    </Hints>
    <Documentation>
      ${MaskHelp}
    </Documentation>
  </StringVectorProperty>
  <DoubleVectorProperty name="MaskThreshold" default_values="0.5">
    <Hints>
      <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
        property="Mask" index="4" value="None" inverse="1"/>
    </Hints>
    <Documentation>Mask values above this mark data.</Documentation>
  </DoubleVectorProperty>
  <Include part="InvertMask"/>
  <DoubleVectorProperty name="MissingValue" command="AddMissingValue"
    clean_command="SetMissingValueToNone" repeat_command="1" number_of_elements_per_command="1"
    default_values="1e299" panel_visibility="advanced" panel_widget="CudaFlowMissingValue">
    <Documentation>
      The value that stands for missing data, as NaN always does. Automatic takes those that a NetCDF
      file declares, and those that cannot be a velocity, such as 1e20. In Python, give a number, a
      list of them, [] for None, or 1e299 for Automatic.
    </Documentation>
  </DoubleVectorProperty>
</Part>
