<Part>
  <ProxyListDomain name="proxy_list">
    <Group name="seed_sources"/>
    <Proxy group="cudaflow_seeds" name="PlaneGrid"/>
    <Proxy group="cudaflow_seeds" name="RandomPoints"/>
  </ProxyListDomain>
</Part>
