<StringVectorProperty name="Component@Axis@" label="Component @Axis@"
  command="SetInputArrayToProcess"
  number_of_elements="5" default_values="@ArrayIndex@;0;0;0;None"
  default_values_delimiter=";" element_types="0 0 0 0 2" animateable="0">
  <ArrayListDomain name="array_list" input_domain_name="scalar_array" none_string="None">
    <RequiredProperties>
      <Property name="Input" function="Input"/>
    </RequiredProperties>
  </ArrayListDomain>
  <Hints>
    <NoDefault/>
    <PropertyWidgetDecorator type="CudaFlowComponents"/>
  </Hints>
  <Documentation>
    A scalar array that holds the @Axis@ component. If any component is set, they are used in place
    of Vectors, and one that is left out is 0.
  </Documentation>
</StringVectorProperty>
