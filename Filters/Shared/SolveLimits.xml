<Part Left="divergence">
  <DoubleVectorProperty name="Tolerance" default_values="1e-6" panel_visibility="advanced">
    <Documentation>The solver stops when this share of the ${Left} is left.</Documentation>
  </DoubleVectorProperty>
  <IntVectorProperty name="MaximumIterations" default_values="500" panel_visibility="advanced">
    <IntRangeDomain name="range" min="1"/>
    <Documentation>
      The solver gives up, with a warning, after this many iterations.
    </Documentation>
  </IntVectorProperty>
  <IntVectorProperty name="DoubleOutput" default_values="0" panel_visibility="advanced">
    <BooleanDomain name="bool"/>
    <Documentation>
      Always store the result in double. Rounding to float leaves a divergence of about 3e-8 times the
      speed over the spacing.
    </Documentation>
  </IntVectorProperty>
</Part>
