<Part Help="">
  <IntVectorProperty name="Interpolation" default_values="0">
    <EnumerationDomain name="enum" cxx_enum="Interpolations">
      <Entry text="Linear" value="0"/>
      <Entry text="Nearest" value="1"/>
      <Entry text="Linear (Texture Unit)" value="2"/>
      <Entry text="Cubic" value="3"/>
      <Entry text="Divergence Free" value="4" only_with="Particles"/>
      <Entry text="Between Cell Centres" value="5" only_with="Particles"/>
      <Entry text="Linear To Edges" value="6"/>
    </EnumerationDomain>
    <Documentation>
      How point arrays are blended. Linear is exact, and ParaView's own. Linear (Texture Unit) has the
      8-bit weights of a GPU's texture filter. Cubic is third order and smooth, and may overshoot.
      Linear To Edges also has data beside missing points, up to the edge of the mask.
      Cell arrays are constant in each cell. ${Help}
    </Documentation>
  </IntVectorProperty>
</Part>
