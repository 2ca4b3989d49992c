<Part Help="">
  <IntVectorProperty name="Coordinates" default_values="0">
    <EnumerationDomain name="enum" cxx_enum="CoordinateSystems">
      <Entry text="Auto" value="0" cxx_name="AUTO_COORDINATES"/>
      <Entry text="Cartesian" value="1"/>
      <Entry text="Geographic" value="2"/>
      <Entry text="Spherical" value="3" only_with="Particles"/>
      <Entry text="Cylindrical" value="4" only_with="Particles"/>
    </EnumerationDomain>
    <Documentation>
      What x, y and z measure. Auto is Geographic, which is longitude and latitude in degrees and a
      level, where the data says so and the vectors are speeds. Otherwise it is Cartesian. ${Help}
    </Documentation>
  </IntVectorProperty>
  <DoubleVectorProperty name="PlanetRadius" default_values="6371000" panel_visibility="advanced">
    <Documentation>For Geographic, in metres.</Documentation>
  </DoubleVectorProperty>
  <DoubleVectorProperty name="SecondsPerTimeUnit" default_values="0" only_with="Particles">
    <Documentation>
      The unit of times, where speeds are for each second: 3600 for hours. With 0 it is the one
      that a Geographic series names, and otherwise 1.
    </Documentation>
  </DoubleVectorProperty>
  <IntVectorProperty name="OutputCoordinates" default_values="0" only_with="Particles">
    <EnumerationDomain name="enum" cxx_enum="OutputCoordinateSystems">
      <Entry text="Input" value="0" cxx_name="OUTPUT_LIKE_INPUT"/>
      <Entry text="Cartesian" value="1" cxx_name="OUTPUT_CARTESIAN"/>
    </EnumerationDomain>
    <Documentation>
      Input gives positions as the input has them. Cartesian gives their places in space, such as on
      the globe.
    </Documentation>
  </IntVectorProperty>
  <PropertyGroup label="Coordinate System">
    <Property name="Coordinates"/>
    <Property name="PlanetRadius"/>
    <Property name="SecondsPerTimeUnit" only_with="Particles"/>
    <Property name="OutputCoordinates" only_with="Particles"/>
  </PropertyGroup>
</Part>
