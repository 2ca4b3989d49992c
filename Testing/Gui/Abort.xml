<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_flow()"/>
  <pqevent object="{toolbar}/GPUStreamTracerButton" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="application.click_along_the_status_bar_during_the_update()"/>
  <!-- This would run for hours. -->
  <pqevent object="{apply}" command="activate" arguments=""/>
  <pqcheck object="{panel}/CudaFlowLastRun/Aborted" property="text" arguments="There is no output."/>
  <pqevent object="{shell}" command="executeCommand" arguments="application.was_aborted()"/>
  <pqcheck object="{panel}/CudaFlowLastRun/Linesoutofsteps" property="text" arguments="2,002"/>
</pqevents>
