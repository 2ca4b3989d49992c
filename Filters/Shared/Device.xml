<Part declared_by="vtkCudaAlgorithm">
  <IntVectorProperty name="Device" default_values="0">
    <EnumerationDomain name="enum">
      <Entry text="Auto" value="0"/>
      <Entry text="GPU" value="1"/>
      <Entry text="CPU" value="2"/>
    </EnumerationDomain>
    <Documentation>
      Auto takes the faster side, and finishes on the CPU if the GPU fails. With GPU, a GPU that is
      missing or fails is an error. Both give the same result, to rounding.
    </Documentation>
  </IntVectorProperty>
  <StringVectorProperty name="LastRun" command="GetLastRun" information_only="1"
    number_of_elements="1" panel_visibility="default">
    <SimpleStringInformationHelper/>
    <Documentation>Where the last update ran, how long it took, and what came of it.</Documentation>
  </StringVectorProperty>
  <PropertyGroup label="Run">
    <Property name="Device"/>
  </PropertyGroup>
  <PropertyGroup label="Last Run" panel_widget="CudaFlowLastRun">
    <Property name="LastRun"/>
  </PropertyGroup>
</Part>
