<Part>
  <ForEachAxis group="Separate Components">
    <StringVectorProperty name="Component${Axis}" label="Component ${Axis}"
      command="SetInputArrayToProcess" default_values="${Number};0;0;0;None"
      default_values_delimiter=";" element_types="0 0 0 0 2" animateable="0">
      <ArrayListDomain name="array_list" input_domain_name="scalar_array" none_string="None"/>
      <Hints>
        <NoDefault/>
        <PropertyWidgetDecorator type="CudaFlowComponents"/>
      </Hints>
      <Documentation>
        A scalar array that holds the ${Axis} component. If any component is set, they are used in place
        of Vectors, and one that is left out is 0.
      </Documentation>
    </StringVectorProperty>
  </ForEachAxis>
</Part>
