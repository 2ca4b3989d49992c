<Part>
  <IntVectorProperty name="ComputeVorticity" default_values="1" panel_visibility="advanced">
    <BooleanDomain name="bool"/>
    <Documentation>
      Add Vorticity, AngularVelocity, Rotation and Normals, which the Ribbon filter twists by. Turning
      it off makes the output far smaller.
    </Documentation>
  </IntVectorProperty>
</Part>
