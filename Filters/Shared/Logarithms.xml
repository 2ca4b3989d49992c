<Part>
  <ForEachAxis group="Logarithmic Axes">
    <IntVectorProperty name="Logarithmic${Axis}" label="Logarithmic ${Axis}" default_values="0" panel_visibility="advanced">
      <BooleanDomain name="bool"/>
      <Documentation>
        Interpolate in the logarithm of the ${Axis} coordinate, as suits tables and grids that span
        decades. The coordinates must all have one sign.
      </Documentation>
    </IntVectorProperty>
  </ForEachAxis>
</Part>
