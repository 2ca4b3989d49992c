<DoubleVectorProperty name="SamplingBounds" command="SetSamplingBounds"
  number_of_elements="6" default_values="1 0 1 0 1 0">
  <BoundsDomain name="bounds">
    <RequiredProperties>
      <Property name="Input" function="Input"/>
    </RequiredProperties>
  </BoundsDomain>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
      property="UseInputBounds" value="0"/>
  </Hints>
  <Documentation>The box to sample: lowest and highest x, then y, then z.</Documentation>
</DoubleVectorProperty>
