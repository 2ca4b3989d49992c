<DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
  <TimeStepsInformationHelper/>
  <Documentation>The times of the frames.</Documentation>
</DoubleVectorProperty>
<IntVectorProperty name="SourceShape" command="SetSourceShape"
  number_of_elements="1" default_values="1">
  <EnumerationDomain name="enum">
    <Entry text="None" value="0"/>
    <Entry text="Automatic" value="1"/>
    <Entry text="Sphere" value="2"/>
    <Entry text="Array" value="3"/>
  </EnumerationDomain>
  <Documentation>
    Where the release is. Automatic is a small ball: in the middle for dye, and near the bottom for
    smoke. An Array gives the concentration at each point.
  </Documentation>
</IntVectorProperty>
<StringVectorProperty name="SourceArray" command="SetInputArrayToProcess"
  number_of_elements="5" default_values="5;0;0;0;None"
  default_values_delimiter=";" element_types="0 0 0 0 2" animateable="0">
  <ArrayListDomain name="array_list" input_domain_name="scalar_array" none_string="None">
    <RequiredProperties>
      <Property name="Input" function="Input"/>
    </RequiredProperties>
  </ArrayListDomain>
  <Hints>
    <NoDefault/>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
      property="SourceShape" value="3"/>
  </Hints>
  <Documentation>The concentration that is released at each point.</Documentation>
</StringVectorProperty>
<IntVectorProperty name="ContinuousSource" command="SetContinuousSource"
  number_of_elements="1" default_values="1">
  <BooleanDomain name="bool"/>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
      property="SourceShape" value="0" inverse="1"/>
  </Hints>
  <Documentation>
    Keep the concentration in the source up. Otherwise it is only set at the start.
  </Documentation>
</IntVectorProperty>
<PropertyGroup label="Source">
  <Property name="SourceShape"/>
  <Property name="SourceArray"/>
  <Property name="ContinuousSource"/>
</PropertyGroup>
<DoubleVectorProperty name="SourceCenter" command="SetSourceCenter"
  number_of_elements="3" default_values="1e299 1e299 1e299">
  <BoundsDomain name="bounds" mode="normal" default_mode="mid">
    <RequiredProperties>
      <Property name="Input" function="Input"/>
    </RequiredProperties>
  </BoundsDomain>
  <Documentation>The middle of the source's sphere.</Documentation>
</DoubleVectorProperty>
<DoubleVectorProperty name="SourceRadius" command="SetSourceRadius"
  number_of_elements="1" default_values="1e299">
  <BoundsDomain name="bounds" mode="scaled_extent" scale_factor="0.1">
    <RequiredProperties>
      <Property name="Input" function="Input"/>
    </RequiredProperties>
  </BoundsDomain>
  <Documentation>
    The radius of the source's sphere. On a flat grid, that of its disc.
  </Documentation>
</DoubleVectorProperty>
<PropertyGroup label="Source Sphere" panel_widget="InteractiveSphere">
  <Property name="SourceCenter" function="Center"/>
  <Property name="SourceRadius" function="Radius"/>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
      property="SourceShape" value="2"/>
  </Hints>
</PropertyGroup>
<IntVectorProperty name="Scheme" command="SetScheme"
  number_of_elements="1" default_values="1">
  <EnumerationDomain name="enum">
    <Entry text="Semi-Lagrangian" value="0"/>
    <Entry text="MacCormack" value="1"/>
  </EnumerationDomain>
  <Documentation>
    MacCormack is second order. Semi-Lagrangian is first order, blurs more and takes half the time.
    Neither makes new extrema.
  </Documentation>
</IntVectorProperty>
<DoubleVectorProperty name="Decay" command="SetDecay"
  number_of_elements="1" default_values="0">
  <Documentation>The rate at which what is carried fades: it falls as exp(-Decay t).</Documentation>
</DoubleVectorProperty>
<DoubleVectorProperty name="Diffusivity" command="SetDiffusivity"
  number_of_elements="1" default_values="0">
  <Documentation>How fast what is carried spreads, in length squared over time.</Documentation>
</DoubleVectorProperty>
<DoubleVectorProperty name="TimeStep" command="SetTimeStep"
  number_of_elements="1" default_values="0" panel_visibility="advanced">
  <Documentation>
    The longest step. With 0, the fastest point of the flow crosses one cell in a step. Steps always
    end on the frames.
  </Documentation>
</DoubleVectorProperty>
<PropertyGroup label="Transport">
  <Property name="Scheme"/>
  <Property name="Decay"/>
  <Property name="Diffusivity"/>
  <Property name="TimeStep"/>
</PropertyGroup>
