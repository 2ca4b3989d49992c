<IntVectorProperty name="OutsideMask" command="SetOutsideMask"
  number_of_elements="1" default_values="0">
  <EnumerationDomain name="enum">
    <Entry text="Missing" value="0"/>
    <Entry text="Solid" value="1"/>
  </EnumerationDomain>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
      property="Mask" index="4" value="None" inverse="1"/>
  </Hints>
  <Documentation>
    Missing: nothing is assumed outside the mask, and the result there is NaN; best for
    measured data. Solid: nothing flows there, which seals a vessel that ends inside the
    image.
  </Documentation>
</IntVectorProperty>
<PropertyGroup label="Fluid">
  <Property name="Mask"/>
  <Property name="MaskThreshold"/>
  <Property name="InvertMask"/>
  <Property name="MissingValue"/>
  <Property name="OutsideMask"/>
</PropertyGroup>
