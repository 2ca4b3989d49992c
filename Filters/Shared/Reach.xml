<Part>
  <IntVectorProperty name="IntegrationDirection" default_values="2">
    <EnumerationDomain name="enum" cxx_enum="Directions">
      <Entry text="FORWARD" value="0"/>
      <Entry text="BACKWARD" value="1"/>
      <Entry text="BOTH" value="2"/>
    </EnumerationDomain>
    <Documentation>
      Whether lines follow the flow, go against it, or both. Both gives two lines for each seed.
    </Documentation>
  </IntVectorProperty>
  <DoubleVectorProperty name="MaximumPropagation" label="Maximum Streamline Length" default_values="-1e299"
    cxx_default="1">
    <BoundsDomain name="bounds" mode="scaled_extent" scale_factor="1" default_mode="max"/>
    <Documentation>The greatest length of a line in each direction, in world units.</Documentation>
  </DoubleVectorProperty>
</Part>
