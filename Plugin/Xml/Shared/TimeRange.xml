<DoubleVectorProperty name="InputTimeRange" command="GetInputTimeRange" information_only="1"
  number_of_elements="2" default_values="1 0">
  <SimpleDoubleInformationHelper/>
  <Documentation>The input's first and last time.</Documentation>
</DoubleVectorProperty>
<DoubleVectorProperty name="StartTime" command="SetStartTime"
  number_of_elements="1" default_values="-1e299">
  <DoubleRangeDomain name="range" default_mode="min">
    <RequiredProperties>
      <Property name="InputTimeRange" function="Range"/>
    </RequiredProperties>
  </DoubleRangeDomain>
  <Documentation>@StartHelp@</Documentation>
</DoubleVectorProperty>
<DoubleVectorProperty name="EndTime" command="SetEndTime"
  number_of_elements="1" default_values="1e299">
  <DoubleRangeDomain name="range" default_mode="max">
    <RequiredProperties>
      <Property name="InputTimeRange" function="Range"/>
    </RequiredProperties>
  </DoubleRangeDomain>
  <Documentation>@EndHelp@</Documentation>
</DoubleVectorProperty>
