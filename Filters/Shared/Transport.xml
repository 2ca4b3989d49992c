<Part>
  <Cxx>enum SourceArray { SOURCE = 5 };</Cxx>
  <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
    <TimeStepsInformationHelper/>
    <Documentation>The times of the frames.</Documentation>
  </DoubleVectorProperty>
  <IntVectorProperty name="SourceShape" default_values="1">
    <EnumerationDomain name="enum" cxx_enum="SourceShapes">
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
  <StringVectorProperty name="SourceArray" command="SetInputArrayToProcess" default_values="5;0;0;0;None"
    default_values_delimiter=";" element_types="0 0 0 0 2" animateable="0">
    <ArrayListDomain name="array_list" input_domain_name="scalar_array" none_string="None"/>
    <Hints>
      <NoDefault/>
      <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
        property="SourceShape" value="3"/>
    </Hints>
    <Documentation>The concentration that is released at each point.</Documentation>
  </StringVectorProperty>
  <IntVectorProperty name="ContinuousSource" default_values="1">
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
  <DoubleVectorProperty name="SourceCenter" default_values="1e299 1e299 1e299" cxx_default="0 0 0">
    <BoundsDomain name="bounds" mode="normal" default_mode="mid"/>
    <Documentation>The middle of the source's sphere.</Documentation>
  </DoubleVectorProperty>
  <DoubleVectorProperty name="SourceRadius" default_values="1e299" cxx_default="1">
    <BoundsDomain name="bounds" mode="scaled_extent" scale_factor="0.1"/>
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
  <IntVectorProperty name="Scheme" default_values="1">
    <EnumerationDomain name="enum" cxx_enum="Schemes">
      <Entry text="Semi-Lagrangian" value="0"/>
      <Entry text="MacCormack" value="1"/>
    </EnumerationDomain>
    <Documentation>
      MacCormack is second order. Semi-Lagrangian is first order, blurs more and takes half the time.
      Neither makes new extrema.
    </Documentation>
  </IntVectorProperty>
  <DoubleVectorProperty name="Decay" default_values="0">
    <Documentation>The rate at which what is carried fades: it falls as exp(-Decay t).</Documentation>
  </DoubleVectorProperty>
  <DoubleVectorProperty name="Diffusivity" default_values="0">
    <Documentation>How fast what is carried spreads, in length squared over time.</Documentation>
  </DoubleVectorProperty>
  <DoubleVectorProperty name="TimeStep" default_values="0" panel_visibility="advanced">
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
</Part>
