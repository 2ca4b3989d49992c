<Part>
  <DoubleVectorProperty name="InputTimeRange" command="GetInputTimeRange" information_only="1"
    number_of_elements="2" default_values="1 0" cxx_default="0 1">
    <SimpleDoubleInformationHelper/>
    <Documentation>The input's first and last time.</Documentation>
  </DoubleVectorProperty>
  <DoubleVectorProperty name="StartTime" default_values="-1e299" cxx_default="NAN">
    <DoubleRangeDomain name="range" default_mode="min">
      <RequiredProperties>
        <Property name="InputTimeRange" function="Range"/>
      </RequiredProperties>
    </DoubleRangeDomain>
    <Documentation>${StartHelp}</Documentation>
  </DoubleVectorProperty>
  <DoubleVectorProperty name="EndTime" default_values="1e299" cxx_default="NAN">
    <DoubleRangeDomain name="range" default_mode="max">
      <RequiredProperties>
        <Property name="InputTimeRange" function="Range"/>
      </RequiredProperties>
    </DoubleRangeDomain>
    <Documentation>${EndHelp}</Documentation>
  </DoubleVectorProperty>
</Part>
