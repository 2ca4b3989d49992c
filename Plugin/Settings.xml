<ServerManagerConfiguration>
  <ProxyGroup name="settings">
    <SettingsProxy name="CudaFlowSettings" label="CudaFlow"
      class="vtkCudaFlowSettings" processes="client|dataserver">
      <Documentation short_help="CudaFlow's device and memory."
        long_help="CudaFlow's device and memory.">
        Where CudaFlow's filters run, and how much memory they keep between updates.
      </Documentation>
      <IntVectorProperty name="DefaultDevice" command="SetDefaultDevice"
        number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry text="Faster Side" value="0"/>
          <Entry text="GPU" value="1"/>
          <Entry text="CPU" value="2"/>
        </EnumerationDomain>
        <Documentation>
          Where filters whose Device is Auto run. They still finish on the CPU if the GPU fails.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="GpuIndex" label="GPU Index" command="SetGpuIndex"
        number_of_elements="1" default_values="0">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          Which of the machine's GPUs to use, counting from 0. Further MPI ranks on a machine take
          the ones that follow.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="DeviceMemoryLimit" command="SetDeviceMemoryLimit"
        number_of_elements="1" default_values="-1">
        <Documentation>
          MiB of GPU memory that a process may use. -1 is all. A larger field is paged through.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="CacheSize" command="SetCacheSize"
        number_of_elements="1" default_values="-1">
        <Documentation>
          MiB of GPU memory for fields that stay there between updates. -1 is a quarter of the card.
          0 turns the cache off.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="DevicePoolSize" command="SetDevicePoolSize"
        number_of_elements="1" default_values="-1">
        <Documentation>
          MiB of idle GPU memory kept for the next update. -1 is an eighth of the card.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="HostPoolSize" command="SetHostPoolSize"
        number_of_elements="1" default_values="-1">
        <Documentation>
          MiB of idle host memory kept for the next update. -1 is a quarter of the machine's.
        </Documentation>
      </IntVectorProperty>
      <PropertyGroup label="Device">
        <Property name="DefaultDevice"/>
        <Property name="GpuIndex"/>
      </PropertyGroup>
      <PropertyGroup label="Memory">
        <Property name="DeviceMemoryLimit"/>
        <Property name="CacheSize"/>
        <Property name="DevicePoolSize"/>
        <Property name="HostPoolSize"/>
      </PropertyGroup>
      <Hints>
        <UseDocumentationForLabels/>
      </Hints>
    </SettingsProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
