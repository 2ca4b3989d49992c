<Part>
  <IntVectorProperty name="InvertMask" default_values="0">
    <BooleanDomain name="bool"/>
    <Hints>
      <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
        property="Mask" index="4" value="None" inverse="1"/>
    </Hints>
    <Documentation>
      Take the values up to Mask Threshold instead, as for flags that mark the bad.
    </Documentation>
  </IntVectorProperty>
</Part>
