<DoubleVectorProperty name="FillValue" command="SetFillValue"
  number_of_elements="1" default_values="0" panel_visibility="advanced">
  <Documentation>
    The value of every array at a point that has no data. Integer arrays take the nearest value that
    they can hold, and 0 for NaN.
  </Documentation>
</DoubleVectorProperty>
