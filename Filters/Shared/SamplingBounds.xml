<Part>
  <DoubleVectorProperty name="SamplingBounds" default_values="1 0 1 0 1 0"
    cxx_default="0 1 0 1 0 1">
    <BoundsDomain name="bounds"/>
    <Hints>
      <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
        property="UseInputBounds" value="0"/>
    </Hints>
    <Documentation>The box to sample: lowest and highest x, then y, then z.</Documentation>
  </DoubleVectorProperty>
</Part>
