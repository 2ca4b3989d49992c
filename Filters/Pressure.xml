<Filter function="pressure">
  <SourceProxy name="GPUPressure" label="GPU Pressure">
    <Documentation short_help="Find the pressure of an incompressible flow from its velocity.">
      Finds the relative pressure from the momentum equation, with the time derivative if the input
      has time steps.
    </Documentation>
    <Include part="VectorInput"/>
    <Include part="Components"/>
    <Include part="Mask" MaskHelp="An array that marks the fluid. The pressure is NaN outside it."/>
    <DoubleVectorProperty name="Density" default_values="1">
      <Documentation>
        The fluid's mass per volume. With kg/m³ and speeds in m/s, the pressure is in pascals.
      </Documentation>
    </DoubleVectorProperty>
    <DoubleVectorProperty name="Viscosity" default_values="0">
      <Documentation>
        The dynamic viscosity, in the units of the density times a speed times a length.
      </Documentation>
    </DoubleVectorProperty>
    <DoubleVectorProperty name="TimeScale" default_values="1">
      <Documentation>
        One unit of the input's time steps, as a length over a speed. For millimetres, m/s and time
        steps in seconds it is 1000. With 0 the flow is taken as steady.
      </Documentation>
    </DoubleVectorProperty>
    <Include part="Boundaries"/>
    <Include part="SolveLimits" Left="residual"/>
    <Include part="Device"/>
  </SourceProxy>
</Filter>
