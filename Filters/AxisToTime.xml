<Filter function="axis_to_time" output="vtkRectilinearGrid">
  <SourceProxy name="AxisToTime" label="Axis To Time">
    <Documentation short_help="Make time steps of a grid whose z axis is time.">
      Gives each layer of an image or a rectilinear grid as a flat grid at z = 0, at the time of its
      z coordinate. A reader makes time the z axis where a file does not say what it is.
    </Documentation>
    <InputProperty name="Input" command="SetInputConnection">
      <Include part="GridDomains"/>
      <Documentation>An image or a rectilinear grid, with arrays on its points.</Documentation>
    </InputProperty>
    <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
      <TimeStepsInformationHelper/>
      <Documentation>The times of the layers.</Documentation>
    </DoubleVectorProperty>
  </SourceProxy>
</Filter>
