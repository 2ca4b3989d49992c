<Filter function="flow_rate" inputs="2" required_inputs="1" output="vtkTable">
  <SourceProxy name="GPUFlowRate" label="GPU Flow Rate">
    <Documentation short_help="Measure the flow through a plane or a surface.">
      Gives a table of the flow through each connected cross-section, with a row for each time step.
    </Documentation>
    <Include part="VectorInput" Domains="MeshDomains" Kinds="A grid or a mesh"/>
    <InputProperty name="Surface" command="SetSourceConnection" null_on_empty="1">
      <Include part="DataSetDomains"/>
      <Hints>
        <Optional/>
      </Hints>
      <Documentation>Polygons, or lines in flat data, that take the place of the plane.</Documentation>
    </InputProperty>
    <Include part="Components"/>
    <Include part="Mask" MaskHelp="An array that marks the fluid. While Mask Threshold is 0.5, values
      between 0 and 1 count as the share of a voxel that is fluid."/>
    <DoubleVectorProperty name="PlaneOrigin" default_values="1e299 1e299 1e299" cxx_default="1e299 1e299 1e299">
      <BoundsDomain name="bounds" mode="normal" default_mode="mid"/>
      <Documentation>A point of the plane. By default it is the middle of the data.</Documentation>
    </DoubleVectorProperty>
    <DoubleVectorProperty name="PlaneNormal" default_values="1 0 0">
      <Documentation>The flow along this counts as positive.</Documentation>
    </DoubleVectorProperty>
    <PropertyGroup label="Plane" panel_widget="InteractivePlane">
      <Property name="PlaneOrigin" function="Origin"/>
      <Property name="PlaneNormal" function="Normal"/>
      <Property name="Input" function="Input"/>
    </PropertyGroup>
    <Include part="Boundaries"/>
    <Include part="Device"/>
    <Hints>
      <Visibility replace_input="0"/>
    </Hints>
  </SourceProxy>
</Filter>
