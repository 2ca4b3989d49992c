<Part>
  <IntVectorProperty name="Precision" default_values="0" panel_visibility="advanced">
    <EnumerationDomain name="enum" cxx_enum="Precisions">
      <Entry text="Double" value="0" cxx_name="DOUBLE_PRECISION"/>
      <Entry text="Single" value="1" cxx_name="SINGLE_PRECISION"/>
    </EnumerationDomain>
    <Hints>
      <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
        property="Interpolation" value="0"/>
    </Hints>
    <Documentation>
      The arithmetic of the steps. Single is far faster on desktop cards and a little less exact.
      It applies to float fields with Linear interpolation.
    </Documentation>
  </IntVectorProperty>
</Part>
