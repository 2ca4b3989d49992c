<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GPUResampleWithDataset" label="GPU Resample With Dataset"
      class="vtkCudaResampleWithDataset">
      <Documentation short_help="Sample a grid at the points of another data set."
        long_help="Sample a grid at the points of another data set.">
        Samples every numeric array of an image or a rectilinear grid at the points of any mesh,
        whose structure the output keeps, as ParaView's Resample With Dataset does.
      </Documentation>
      <InputProperty name="SourceDataArrays" command="SetSourceConnection">
        @GridDomains@
        <InputArrayDomain name="any_array" optional="1"/>
        <InputArrayDomain name="scalar_array" number_of_components="1" optional="1"/>
        <Documentation>The image or rectilinear grid that holds the arrays.</Documentation>
      </InputProperty>
      <InputProperty name="DestinationMesh" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>The mesh at whose points they are sampled.</Documentation>
      </InputProperty>
      <IntVectorProperty name="CategoricalData" command="SetCategoricalData"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Treat the active scalars as categories, which take the nearest point's value.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="PassCellArrays" command="SetPassCellArrays"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Keep the destination's cell arrays.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="PassPointArrays" command="SetPassPointArrays"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Keep the destination's point arrays. A sampled array wins a clash of names.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="PassFieldArrays" command="SetPassFieldArrays"
        number_of_elements="1" default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Keep the destination's field data.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="PassPartialArrays" command="SetPassPartialArrays"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Put NaN, rather than Fill Value, in float and double arrays where there is no data.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ComputeTolerance" command="SetComputeTolerance"
        number_of_elements="1" default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Accept points that lie outside the source by up to a thousandth of a cell's diagonal.
        </Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Tolerance" command="SetTolerance"
        number_of_elements="1" default_values="2.2204460492503131e-16" panel_visibility="advanced">
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="ComputeTolerance" value="0"/>
        </Hints>
        <Documentation>How far outside the source a point may lie.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="MarkBlankPointsAndCells" command="SetMarkBlankPointsAndCells"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Hide the points that have no data, and their cells.</Documentation>
      </IntVectorProperty>
      <!-- These two keep scripts written for ParaView's Resample With Dataset running. -->
      <IntVectorProperty name="SnapToCellWithClosestPoint"
        number_of_elements="1" default_values="0" panel_visibility="never">
        <BooleanDomain name="bool"/>
        <Documentation>Has no effect on a regular grid.</Documentation>
      </IntVectorProperty>
      <ProxyProperty name="CellLocator" si_class="vtkSIProperty" panel_visibility="never">
        <ProxyListDomain name="proxy_list">
          <Group name="cell_locators" default="StaticCellLocator"/>
        </ProxyListDomain>
        <Documentation>Has no effect: a regular grid needs no locator.</Documentation>
      </ProxyProperty>
      @SamplingOfSource@
      @SamplingBoundaries@
      @Device@
      <Hints>
        <InitializationHelper class="vtkSMCudaFlowInitializationHelper"/>
        <ShowInMenu category="CudaFlow" icon=":/CudaFlow/Icons/GPUResampleWithDataset.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
