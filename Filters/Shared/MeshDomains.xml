<Part>
  <ProxyGroupDomain name="groups">
    <Group name="sources"/>
    <Group name="filters"/>
  </ProxyGroupDomain>
  <DataTypeDomain name="input_type" composite_data_supported="1">
    <DataType value="vtkDataSet"/>
    <DataType value="vtkHyperTreeGrid"/>
  </DataTypeDomain>
</Part>
