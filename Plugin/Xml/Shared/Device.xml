<IntVectorProperty name="Device" command="SetDevice"
  number_of_elements="1" default_values="0">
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
