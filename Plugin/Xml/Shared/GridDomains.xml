<ProxyGroupDomain name="groups">
  <Group name="sources"/>
  <Group name="filters"/>
</ProxyGroupDomain>
<DataTypeDomain name="input_type" composite_data_supported="@TakesBlocks@">
  <DataType value="vtkImageData"/>
  <DataType value="vtkRectilinearGrid"/>
</DataTypeDomain>
