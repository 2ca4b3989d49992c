<Part>
  <IntVectorProperty name="WrapPeriodicLines" default_values="1">
    <BooleanDomain name="bool"/>
    <Hints>
      <PropertyWidgetDecorator type="CompositeDecorator">
        <Expression type="or">
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="BoundaryX" value="0" inverse="1"/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="BoundaryY" value="0" inverse="1"/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="BoundaryZ" value="0" inverse="1"/>
        </Expression>
      </PropertyWidgetDecorator>
    </Hints>
    <Documentation>
      Cut a line where it crosses a periodic boundary, and go on from the other side. When off, it
      runs on beyond the data in one piece.
    </Documentation>
  </IntVectorProperty>
</Part>
