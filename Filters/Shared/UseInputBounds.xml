<Part>
  <IntVectorProperty name="UseInputBounds" default_values="1">
    <BooleanDomain name="bool"/>
    <Documentation>Sample the input's own bounds.</Documentation>
  </IntVectorProperty>
</Part>
