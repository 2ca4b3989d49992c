<Part Help="">
  <Cxx>
    /// CLAMP is for the resampling filters, and WALL for the solvers.
    enum Boundaries { OPEN = 0, PERIODIC = 1, PERIODIC_WITH_REPEATED_END = 2, CLAMP = 3, WALL = 4 };
  </Cxx>
  <ForEachAxis group="Boundaries">
    <IntVectorProperty name="Boundary${Axis}" label="Boundary ${Axis}" default_values="0">
      <EnumerationDomain name="enum">
        <Entry text="Open" value="0"/>
        <Entry text="Periodic" value="1"/>
        <Entry text="Periodic With Repeated End" value="2"/>
        <Entry text="Clamp" value="3" only_with="Clamp"/>
        <Entry text="Wall" value="4" only_with="Wall"/>
      </EnumerationDomain>
      <Documentation>
        What lies beyond the ends of the grid's ${Axis} axis. Periodic joins the last point to the first
        by one more cell; use Periodic With Repeated End if the last point is the first one again.
        ${Help}
      </Documentation>
    </IntVectorProperty>
  </ForEachAxis>
</Part>
