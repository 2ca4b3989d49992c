<Filter function="denoise">
  <SourceProxy name="GPUDenoiseFlow" label="GPU Denoise Flow">
    <Documentation short_help="Remove the noise and the outliers of a measured flow.">
      Finds the smooth, divergence-free field that is nearest to measured vectors, fills their
      holes, and makes it the active vectors.
    </Documentation>
    <Include part="VectorInput"/>
    <Include part="Components"/>
    <Include part="Mask" MaskHelp="An array that marks the fluid, such as a vessel segmentation.
      Holes are filled inside it, and the result is NaN outside it."/>
    <StringVectorProperty name="Confidence" command="SetInputArrayToProcess" default_values="5;0;0;0;None"
      default_values_delimiter=";" element_types="0 0 0 0 2" animateable="0">
      <ArrayListDomain name="array_list" input_domain_name="scalar_array" none_string="None"/>
      <Hints>
        <NoDefault/>
      </Hints>
      <Documentation>
        An array that weights each vector, such as a magnitude image or a correlation peak. Vectors
        where it is 0 or less are replaced.
      </Documentation>
    </StringVectorProperty>
    <DoubleVectorProperty name="Smoothing" default_values="-1">
      <Documentation>
        The weight of smoothness against the data. Waves of about six cells times its fourth root
        are halved. With -1 it is chosen from the data.
      </Documentation>
    </DoubleVectorProperty>
    <IntVectorProperty name="DivergenceFree" default_values="1">
      <BooleanDomain name="bool"/>
      <Documentation>Removes the divergence. Turn it off for a plane of a 3-D flow.</Documentation>
    </IntVectorProperty>
    <IntVectorProperty name="RejectOutliers" default_values="1">
      <BooleanDomain name="bool"/>
      <Documentation>Replaces the vectors that are far from what their neighbours suggest.</Documentation>
    </IntVectorProperty>
    <Include part="Boundaries"/>
    <Include part="SolveLimits" Left="residual"/>
    <Include part="Device"/>
  </SourceProxy>
</Filter>
