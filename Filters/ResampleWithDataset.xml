<Filter function="probe" grid_input="SourceDataArrays" inputs="2">
  <SourceProxy name="GPUResampleWithDataset" label="GPU Resample With Dataset">
    <Documentation short_help="Sample a grid or a mesh at the points of another data set.">
      Samples every numeric array of a grid or a mesh at the points of any mesh,
      whose structure the output keeps, as ParaView's Resample With Dataset does.
    </Documentation>
    <InputProperty name="SourceDataArrays" command="SetSourceConnection">
      <Include part="MeshDomains"/>
      <InputArrayDomain name="any_array" optional="1"/>
      <InputArrayDomain name="scalar_array" number_of_components="1" optional="1"/>
      <Documentation>The grid or mesh that holds the arrays.</Documentation>
    </InputProperty>
    <InputProperty name="DestinationMesh" command="SetInputConnection">
      <Include part="DataSetDomains"/>
      <Documentation>The mesh at whose points they are sampled.</Documentation>
    </InputProperty>
    <IntVectorProperty name="CategoricalData" default_values="0" panel_visibility="advanced">
      <BooleanDomain name="bool"/>
      <Documentation>
        Treat the active scalars as categories, which take the nearest point's value.
      </Documentation>
    </IntVectorProperty>
    <IntVectorProperty name="PassCellArrays" default_values="0" panel_visibility="advanced">
      <BooleanDomain name="bool"/>
      <Documentation>Keep the destination's cell arrays.</Documentation>
    </IntVectorProperty>
    <IntVectorProperty name="PassPointArrays" default_values="0" panel_visibility="advanced">
      <BooleanDomain name="bool"/>
      <Documentation>
        Keep the destination's point arrays. A sampled array wins a clash of names.
      </Documentation>
    </IntVectorProperty>
    <IntVectorProperty name="PassFieldArrays" default_values="1" panel_visibility="advanced">
      <BooleanDomain name="bool"/>
      <Documentation>Keep the destination's field data.</Documentation>
    </IntVectorProperty>
    <IntVectorProperty name="PassPartialArrays" default_values="0" panel_visibility="advanced">
      <BooleanDomain name="bool"/>
      <Documentation>
        Put NaN, rather than Fill Value, in float and double arrays where there is no data.
      </Documentation>
    </IntVectorProperty>
    <IntVectorProperty name="ComputeTolerance" default_values="1" panel_visibility="advanced">
      <BooleanDomain name="bool"/>
      <Documentation>
        Accept points that lie outside the source by up to a thousandth of a cell's diagonal.
      </Documentation>
    </IntVectorProperty>
    <DoubleVectorProperty name="Tolerance" default_values="2.2204460492503131e-16" panel_visibility="advanced">
      <Hints>
        <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
          property="ComputeTolerance" value="0"/>
      </Hints>
      <Documentation>How far outside the source a point may lie.</Documentation>
    </DoubleVectorProperty>
    <IntVectorProperty name="MarkBlankPointsAndCells" default_values="0" panel_visibility="advanced">
      <BooleanDomain name="bool"/>
      <Documentation>Hide the points that have no data, and their cells.</Documentation>
    </IntVectorProperty>
    <IntVectorProperty name="SnapToCellWithClosestPoint" default_values="0" panel_visibility="advanced">
      <BooleanDomain name="bool"/>
      <Documentation>
        Give a point outside a mesh the values at the mesh's closest point, however far that is. On
        a regular grid, choose the boundary Clamp instead.
      </Documentation>
    </IntVectorProperty>
    <!-- This keeps scripts written for ParaView's Resample With Dataset running. -->
    <ProxyProperty name="CellLocator" si_class="vtkSIProperty" panel_visibility="never">
      <ProxyListDomain name="proxy_list">
        <Group name="cell_locators" default="StaticCellLocator"/>
      </ProxyListDomain>
      <Documentation>Has no effect: the filter has its own locator.</Documentation>
    </ProxyProperty>
    <Include part="Sampling"/>
    <Include part="Boundaries" with="Clamp" Help="Clamp carries the value at the end on for ever."/>
    <Include part="Device"/>
  </SourceProxy>
</Filter>
