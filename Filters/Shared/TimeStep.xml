<Part>
  <DoubleVectorProperty name="TimeStep" default_values="0" panel_visibility="advanced">
    <Documentation>
      The longest step of the integrator. With 0, the fastest point of the flow crosses one cell in a
      step. Steps always end on the input's own time steps.
    </Documentation>
  </DoubleVectorProperty>
</Part>
