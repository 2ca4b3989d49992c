<Part Domains="GridDomains" Kinds="An image or a rectilinear grid">
  <InputProperty name="Input" command="SetInputConnection">
    <Include part="${Domains}"/>
    <InputArrayDomain name="any_array"/>
    <InputArrayDomain name="vector_array" number_of_components="2,3" optional="1"/>
    <InputArrayDomain name="scalar_array" number_of_components="1" optional="1"/>
    <Documentation>
      ${Kinds} with a vector field, on points or on cells.
    </Documentation>
  </InputProperty>
  <!-- With no association, Python would take the default from the active source before it sets Input.
    00 is the points, but tells vtkSMCudaFlowInitializationHelper that nobody has chosen them. -->
  <StringVectorProperty name="SelectInputVectors" label="Vectors" command="SetInputArrayToProcess" default_values=";;;00;" default_values_delimiter=";"
    element_types="0 0 0 0 2" animateable="0">
    <ArrayListDomain name="array_list" input_domain_name="vector_array" attribute_type="Vectors"/>
    <Documentation>
      The vector field. An array of two components lies in the plane of a flat grid, and otherwise
      along x and y.
    </Documentation>
  </StringVectorProperty>
</Part>
