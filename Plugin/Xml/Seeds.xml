<ServerManagerConfiguration>
  <ProxyGroup name="cudaflow_seeds">
    <SourceProxy name="PlaneGrid" label="Plane Grid" class="vtkCudaPlaneSeeds">
      <Documentation>A lattice of seeds where a plane cuts the data.</Documentation>
      <InputProperty name="Input" command="SetInputConnection" is_internal="1"/>
      <DoubleVectorProperty name="Origin" command="SetOrigin"
        number_of_elements="3" default_values="0 0 0" animateable="1">
        <BoundsDomain name="range" mode="normal" default_mode="mid">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </BoundsDomain>
        <Documentation>A point on the plane.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Normal" command="SetNormal"
        number_of_elements="3" default_values="0 0 1" animateable="1">
        <Documentation>
          The plane's normal. To cover flat data, make it the data's own normal.
        </Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="Resolution" command="SetResolution"
        number_of_elements="2" default_values="32 32">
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

    <SourceProxy name="RandomPoints" label="Random Points" class="vtkCudaRandomSeeds">
      <Documentation>Seeds spread evenly through the data, or through a mask.</Documentation>
      <InputProperty name="Input" command="SetInputConnection" is_internal="1">
        <InputArrayDomain name="scalar_array" number_of_components="1" optional="1"/>
      </InputProperty>
      <IntVectorProperty name="NumberOfPoints" command="SetNumberOfPoints"
        number_of_elements="1" default_values="1000" animateable="1">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>How many seeds. Raising it keeps the seeds that there were.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="RandomSeed" command="SetRandomSeed"
        number_of_elements="1" default_values="0">
        <Documentation>The same number gives the same seeds, on any machine.</Documentation>
      </IntVectorProperty>
      <StringVectorProperty name="Mask" command="SetInputArrayToProcess"
        number_of_elements="5" default_values="0;0;0;0;None"
        default_values_delimiter=";" element_types="0 0 0 0 2" animateable="0">
        <ArrayListDomain name="array_list" input_domain_name="scalar_array" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>
          Seeds go only in the cells where this array is above Mask Threshold, at every corner.
        </Documentation>
      </StringVectorProperty>
      <DoubleVectorProperty name="MaskThreshold" command="SetMaskThreshold"
        number_of_elements="1" default_values="0.5">
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="Mask" index="4" value="None" inverse="1"/>
        </Hints>
        <Documentation>Mask values above this may hold seeds.</Documentation>
      </DoubleVectorProperty>

      @InvertMask@
      <Hints>
        <ProxyList>
          <Link name="Input" with_property="Input"/>
        </ProxyList>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
