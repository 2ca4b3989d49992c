<Part>
  <Include part="VectorInput"/>
  <Include part="Components"/>
  <Include part="Mask" MaskHelp="An array that marks the fluid, such as a vessel segmentation.
    Without one, noise outside the flow leaks into it."/>
  <IntVectorProperty name="OutsideMask" default_values="0">
    <EnumerationDomain name="enum" cxx_enum="OutsideMaskModes">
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
      image unless Openings marks that end.
    </Documentation>
  </IntVectorProperty>
  <StringVectorProperty name="Openings" command="SetInputArrayToProcess" default_values="5;0;0;0;None"
    default_values_delimiter=";" element_types="0 0 0 0 2" animateable="0">
    <ArrayListDomain name="array_list" input_domain_name="scalar_array" none_string="None"/>
    <Hints>
      <NoDefault/>
      <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
        property="OutsideMask" value="1"/>
    </Hints>
    <Documentation>
      An array that is above 0.5 round the ends of vessels. There the flow may pass through a solid
      mask.
    </Documentation>
  </StringVectorProperty>
  <PropertyGroup label="Fluid">
    <Property name="Mask"/>
    <Property name="MaskThreshold"/>
    <Property name="InvertMask"/>
    <Property name="MissingValue"/>
    <Property name="OutsideMask"/>
    <Property name="Openings"/>
  </PropertyGroup>
  <Include part="Coordinates"/>
  <Include part="Boundaries" with="Wall" Help="Open lets the flow through, and Wall does not."/>
  <Include part="SolveLimits"/>
</Part>
