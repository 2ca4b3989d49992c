<Filter function="plane_seeds" group="cudaflow_seeds" required_inputs="0" output="vtkPolyData">
  <SourceProxy name="PlaneGrid" label="Plane Grid">
    <Documentation>A lattice of seeds where a plane cuts the data.</Documentation>
    <InputProperty name="Input" command="SetInputConnection" is_internal="1"/>
    <DoubleVectorProperty name="Origin" default_values="0 0 0" animateable="1">
      <BoundsDomain name="range" mode="normal" default_mode="mid"/>
      <Documentation>A point on the plane.</Documentation>
    </DoubleVectorProperty>
    <DoubleVectorProperty name="Normal" default_values="0 0 1" animateable="1">
      <Documentation>
        The plane's normal. To cover flat data, make it the data's own normal.
      </Documentation>
    </DoubleVectorProperty>
    <IntVectorProperty name="Resolution" default_values="32 32">
      <IntRangeDomain name="range" min="1 1"/>
      <Documentation>
        The seeds along each side of the rectangle round the cut. Those that fall outside the data
        are left out.
      </Documentation>
    </IntVectorProperty>
    <PropertyGroup label="Plane Parameters" panel_widget="InteractivePlane">
      <Property name="Origin" function="Origin"/>
      <Property name="Normal" function="Normal"/>
      <Property name="Input" function="Input"/>
    </PropertyGroup>
    <Hints>
      <ProxyList>
        <Link name="Input" with_property="Input"/>
      </ProxyList>
    </Hints>
  </SourceProxy>
</Filter>
