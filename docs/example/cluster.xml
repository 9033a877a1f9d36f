<configuration>
  <crm_config/>
  <nodes>
    <node id="1" uname="n1"/>
    <node id="2" uname="n2"/>
  </nodes>
  <resources>
    <primitive id="fencing" class="stonith" type="fence_sbd"/>
    <group id="site">
      <primitive id="address" class="ocf" provider="heartbeat" type="IPaddr2">
        <instance_attributes id="address-parameters">
          <nvpair id="address-ip" name="ip" value="192.0.2.10"/>
        </instance_attributes>
        <operations>
          <op id="address-monitor" name="monitor" interval="10s"/>
        </operations>
      </primitive>
      <primitive id="web" class="ocf" provider="heartbeat" type="apache">
        <operations>
          <op id="web-monitor" name="monitor" interval="10s"/>
        </operations>
      </primitive>
    </group>
  </resources>
  <constraints>
    <rsc_location id="site-prefers-n1" rsc="site" node="n1" score="50"/>
  </constraints>
  <rsc_defaults>
    <meta_attributes id="defaults">
      <nvpair id="defaults-stickiness" name="resource-stickiness" value="100"/>
    </meta_attributes>
  </rsc_defaults>
</configuration>
