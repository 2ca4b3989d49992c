<IntVectorProperty name="UseInputBounds" command="SetUseInputBounds"
  number_of_elements="1" default_values="1">
  <BooleanDomain name="bool"/>
  <Documentation>Sample the input's own bounds.</Documentation>
</IntVectorProperty>
