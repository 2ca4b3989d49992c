<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GPUDivergenceFreeProjection" label="GPU Divergence Free Projection"
      class="vtkCudaDivergenceFreeProjection" multiprocess_support="single_process">
      <Documentation short_help="Remove the divergence of a vector field."
        long_help="Remove the divergence of a vector field.">
        Finds the nearest field in which ParaView's Gradient filter sees no divergence, and makes it
        the active vectors.
      </Documentation>
      @VectorInput@
      @Components@
      @FluidMask@
      <IntVectorProperty name="OutsideMask" command="SetOutsideMask"
        number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry text="Missing" value="0"/>
          <Entry text="Solid" value="1"/>
        </EnumerationDomain>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="Mask" index="4" value="None" inverse="1"/>
        </Hints>
        <Documentation>
          Missing: nothing is assumed outside the mask, and the result there is NaN; best for
          measured data. Solid: nothing flows there, which seals a vessel that ends inside the
          image.
        </Documentation>
      </IntVectorProperty>
      <PropertyGroup label="Fluid">
        <Property name="Mask"/>
        <Property name="MaskThreshold"/>
        <Property name="OutsideMask"/>
      </PropertyGroup>
      @SolverBoundaries@
      <DoubleVectorProperty name="Tolerance" command="SetTolerance"
        number_of_elements="1" default_values="1e-6" panel_visibility="advanced">
        <Documentation>The solver stops when this share of the divergence is left.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="MaximumIterations" command="SetMaximumIterations"
        number_of_elements="1" default_values="500" panel_visibility="advanced">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>
          The solver gives up, with a warning, after this many iterations.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="DoubleOutput" command="SetDoubleOutput"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Store the result in double even if the input is float. Rounding to float leaves a
          divergence of about 3e-8 times the speed over the spacing.
        </Documentation>
      </IntVectorProperty>
      <StringVectorProperty name="ResultArrayName" command="SetResultArrayName"
        number_of_elements="1" default_values="DivergenceFree">
        <Documentation>The name of the result.</Documentation>
      </StringVectorProperty>
      <PropertyGroup label="Result">
        <Property name="ResultArrayName"/>
        <Property name="DoubleOutput"/>
        <Property name="Tolerance"/>
        <Property name="MaximumIterations"/>
      </PropertyGroup>
      @Device@
      <Hints>
        <ShowInMenu category="CudaFlow" icon=":/CudaFlow/Icons/GPUDivergenceFreeProjection.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
