<Part>
  <IntVectorProperty name="SurfaceStreamlines" default_values="0" panel_visibility="advanced">
    <BooleanDomain name="bool"/>
    <Documentation>
      Trace on the 2-D cells of a mesh that has 3-D cells too, such as its boundary patches. On a
      mesh that is only a surface, lines stay on it either way.
    </Documentation>
  </IntVectorProperty>
</Part>
