<Part>
  <Include part="Coordinates" with="Particles" Help="Spherical is radius, colatitude and longitude,
    and Cylindrical is radius, angle and height, with angles in radians."/>
  <Include part="Boundaries"/>
  <Include part="Logarithms"/>
</Part>
