<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GPUResampleToImage" label="GPU Resample To Image"
      class="vtkCudaResampleToImage" multiprocess_support="single_process">
      <Documentation short_help="Sample a grid on an axis-aligned image."
        long_help="Sample a grid on an axis-aligned image.">
        Samples every numeric array of an image or a rectilinear grid on a new image, as ParaView's
        Resample To Image does. Points without data are blanked.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection">
        @GridDomains@
        <Documentation>The image or rectilinear grid to sample.</Documentation>
      </InputProperty>
      <IntVectorProperty name="UseInputBounds" command="SetUseInputBounds"
        number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>Sample the input's own bounds.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="SamplingDimensions" command="SetSamplingDimensions"
        number_of_elements="3" default_values="100 100 100">
        <IntRangeDomain name="range" min="1 1 1"/>
        <Documentation>The number of points along each axis.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="SamplingBounds" command="SetSamplingBounds"
        number_of_elements="6" default_values="0 1 0 1 0 1">
        <BoundsDomain name="bounds">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </BoundsDomain>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="UseInputBounds" value="0"/>
        </Hints>
        <Documentation>The box to sample: lowest and highest x, then y, then z.</Documentation>
      </DoubleVectorProperty>
      @Sampling@
      @SamplingBoundaries@
      @Device@
      <Hints>
        <ShowInMenu category="CudaFlow" icon=":/CudaFlow/Icons/GPUResampleToImage.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
