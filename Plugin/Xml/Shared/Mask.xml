<StringVectorProperty name="Mask" command="SetInputArrayToProcess"
  number_of_elements="5" default_values="4;0;0;0;None"
  default_values_delimiter=";" element_types="0 0 0 0 2" animateable="0"
  panel_visibility="@MaskVisibility@">
  <ArrayListDomain name="array_list" input_domain_name="scalar_array" none_string="None">
    <RequiredProperties>
      <Property name="@GridPort@" function="Input"/>
    </RequiredProperties>
  </ArrayListDomain>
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
