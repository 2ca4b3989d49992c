<Filter function="resample" output="vtkImageData">
  <SourceProxy name="GPUResampleToImage" label="GPU Resample To Image">
    <Documentation short_help="Sample a grid or a mesh on an axis-aligned image.">
      Samples every numeric array of a grid or a mesh on a new image, as ParaView's
      Resample To Image does. Points without data are blanked.
    </Documentation>
    <InputProperty name="Input" command="SetInputConnection">
      <Include part="MeshDomains"/>
      <InputArrayDomain name="any_array" optional="1"/>
      <InputArrayDomain name="scalar_array" number_of_components="1" optional="1"/>
      <Documentation>The grid or mesh to sample.</Documentation>
    </InputProperty>
    <Include part="UseInputBounds"/>
    <IntVectorProperty name="UseSamplingSpacing" default_values="0">
      <BooleanDomain name="bool"/>
      <Documentation>Give the distance between points, rather than their number.</Documentation>
    </IntVectorProperty>
    <IntVectorProperty name="SamplingDimensions" default_values="100 100 100">
      <IntRangeDomain name="range" min="1 1 1"/>
      <Hints>
        <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
          property="UseSamplingSpacing" value="0"/>
      </Hints>
      <Documentation>The number of points along each axis.</Documentation>
    </IntVectorProperty>
    <DoubleVectorProperty name="SamplingSpacing" default_values="0 0 0" cxx_default="1 1 1">
      <BoundsDomain name="bounds" mode="scaled_extent" scale_factor="0.01" default_mode="max"/>
      <Hints>
        <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
          property="UseSamplingSpacing" value="1"/>
      </Hints>
      <Documentation>
        The distance between points along each axis. They start at the low corner, and there are
        as many as fit in the bounds.
      </Documentation>
    </DoubleVectorProperty>
    <Include part="SamplingBounds"/>
    <Include part="Sampling"/>
    <Include part="Boundaries" with="Clamp" Help="Clamp carries the value at the end on for ever."/>
    <Include part="Device"/>
  </SourceProxy>
</Filter>
