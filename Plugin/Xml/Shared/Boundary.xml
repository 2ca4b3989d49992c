<IntVectorProperty name="Boundary@Axis@" label="Boundary @Axis@" command="SetBoundary@Axis@"
  number_of_elements="1" default_values="0">
  <EnumerationDomain name="enum">
    <Entry text="Open" value="0"/>
    <Entry text="Periodic" value="1"/>
    <Entry text="Periodic With Repeated End" value="2"/>
    @ExtraEntry@
  </EnumerationDomain>
  <Documentation>
    What lies beyond the ends of the grid's @Axis@ axis. Periodic joins the last point to the first
    by one more cell; use Periodic With Repeated End if the last point is the first one again.
    @ExtraHelp@
  </Documentation>
</IntVectorProperty>
