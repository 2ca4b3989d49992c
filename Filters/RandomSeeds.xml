<Filter function="random_seeds" group="cudaflow_seeds" required_inputs="0" output="vtkPolyData">
  <SourceProxy name="RandomPoints" label="Random Points">
    <Documentation>Seeds spread evenly through the data, or through a mask.</Documentation>
    <InputProperty name="Input" command="SetInputConnection" is_internal="1">
      <InputArrayDomain name="scalar_array" number_of_components="1" optional="1"/>
    </InputProperty>
    <IntVectorProperty name="NumberOfPoints" default_values="1000" animateable="1"
      cxx_type="vtkIdType">
      <IntRangeDomain name="range" min="1"/>
      <Documentation>How many seeds. Raising it keeps the seeds that there were.</Documentation>
    </IntVectorProperty>
    <IntVectorProperty name="RandomSeed" default_values="0">
      <Documentation>The same number gives the same seeds, on any machine.</Documentation>
    </IntVectorProperty>
    <StringVectorProperty name="Mask" command="SetInputArrayToProcess" default_values="0;0;0;0;None"
      default_values_delimiter=";" element_types="0 0 0 0 2" animateable="0">
      <ArrayListDomain name="array_list" input_domain_name="scalar_array" none_string="None"/>
      <Hints>
        <NoDefault/>
      </Hints>
      <Documentation>
        Seeds go only in the cells where this array is above Mask Threshold, at every corner.
      </Documentation>
    </StringVectorProperty>
    <DoubleVectorProperty name="MaskThreshold" default_values="0.5">
      <Hints>
        <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
          property="Mask" index="4" value="None" inverse="1"/>
      </Hints>
      <Documentation>Mask values above this may hold seeds.</Documentation>
    </DoubleVectorProperty>
    <Include part="InvertMask"/>
    <Hints>
      <ProxyList>
        <Link name="Input" with_property="Input"/>
      </ProxyList>
    </Hints>
  </SourceProxy>
</Filter>
