<Part>
  <Include part="Interpolation" with="Particles" Help="Divergence Free keeps lines on their flux
    surfaces. Between Cell Centres makes vectors on cells linear between those."/>
</Part>
