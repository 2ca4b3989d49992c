<Part>
  <InputProperty name="Source" label="Seed Source" command="SetSourceConnection">
    <Include part="DataSetDomains"/>
    <Documentation>${SeedHelp}</Documentation>
  </InputProperty>
</Part>
