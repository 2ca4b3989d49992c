<pqevents>
  <pqcheck object="{toolbar}/GPUStreamTracerButton" property="enabled" arguments="false"/>
  <pqevent object="{toolbar}/AnalyticFlowButton" command="activate" arguments=""/>
  <!-- Not until the source has been applied. -->
  <pqcheck object="{toolbar}/GPUStreamTracerButton" property="enabled" arguments="false"/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqcheck object="{toolbar}/GPUStreamTracerButton" property="enabled" arguments="true"/>
  <pqcheck object="{toolbar}/ReplaceWithGPUFilterButton" property="enabled" arguments="false"/>
  <pqevent object="{toolbar}/GPUDivergenceFreeProjectionButton" command="activate" arguments=""/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="application.has_output('GPUDivergenceFreeProjection1')"/>
  <pqevent object="{toolbar}/GPUResampleToImageButton" command="activate" arguments=""/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="application.has_output('GPUResampleToImage1')"/>
  <pqevent object="{toolbar}/GPUStreamTracerButton" command="activate" arguments=""/>
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="application.has_output('GPUStreamTracer1')"/>
  <!-- Poly data is a mesh, which the solvers do not take. -->
  <pqcheck object="{toolbar}/GPUResampleToImageButton" property="enabled" arguments="true"/>
  <pqcheck object="{toolbar}/GPUHelmholtzDecompositionButton" property="enabled" arguments="false"/>
  <pqcheck object="{toolbar}/GPUDivergenceFreeProjectionButton" property="enabled" arguments="false"/>
</pqevents>
