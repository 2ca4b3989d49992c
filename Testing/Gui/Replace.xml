<pqevents>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.add_flow()"/>
  <pqevent object="{shell}" command="executeCommand" arguments="application.add_stock_scene()"/>
  <pqevent object="{toolbar}/ReplaceWithGPUFilterButton" command="activate" arguments=""/>
  <pqevent object="{shell}" command="executeCommand" arguments="application.scene_is_made_by('GPUResampleToImage1', 'StreamTracer')"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.select('My lines')"/>
  <pqevent object="{menu}" command="activate" arguments="menu_Edit"/>
  <pqevent object="{menu}/menu_Edit" command="activate" arguments="ReplaceWithGPUFilter"/>
  <pqcheck object="{toolbar}/ReplaceWithGPUFilterButton" property="enabled" arguments="false"/>
  <pqcheck object="{apply}" property="enabled" arguments="false"/>
  <!-- No Python before an undo: the shell clears the undo stack. -->
  <pqevent object="{menu}" command="activate" arguments="menu_Edit"/>
  <pqevent object="{menu}/menu_Edit" command="activate" arguments="actionEditUndo"/>
  <pqevent object="{shell}" command="executeCommand" arguments="application.scene_is_made_by('GPUResampleToImage1', 'StreamTracer')"/>
  <pqevent object="{shell}" command="executeCommand" arguments="checks.select('My lines')"/>
  <pqevent object="{toolbar}/ReplaceWithGPUFilterButton" command="activate" arguments=""/>
  <pqevent object="{menu}" command="activate" arguments="menu_Edit"/>
  <pqevent object="{menu}/menu_Edit" command="activate" arguments="actionEditUndo"/>
  <pqevent object="{menu}" command="activate" arguments="menu_Edit"/>
  <pqevent object="{menu}/menu_Edit" command="activate" arguments="actionEditRedo"/>
  <pqcheck object="{apply}" property="enabled" arguments="false"/>
  <pqevent object="{shell}" command="executeCommand" arguments="application.scene_is_made_by('GPUResampleToImage1', 'GPUStreamTracer')"/>
</pqevents>
