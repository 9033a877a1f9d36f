<cib validate-with="pacemaker-4.0" crm_feature_set="3.20.0" admin_epoch="0" epoch="1" num_updates="0" have-quorum="1" dc-uuid="1">
  <configuration>
    <crm_config/>
    <nodes>
      <node id="1" uname="n1"/>
      <node id="2" uname="n2"/>
      <node id="3" uname="n3"/>
    </nodes>
    <resources>
      <primitive id="fence" class="stonith" type="fence_xvm"/>
      <primitive id="a" class="ocf" provider="pacemaker" type="Dummy">
        <operations><op id="a-check" name="monitor" interval="10s"/></operations>
      </primitive>
      <primitive id="b" class="ocf" provider="pacemaker" type="Dummy"/>
      <primitive id="c" class="ocf" provider="pacemaker" type="Dummy"/>
      <primitive id="d" class="ocf" provider="pacemaker" type="Dummy"/>
      <primitive id="db" class="ocf" provider="pacemaker" type="Stateful"/>
      <group id="g">
        <primitive id="g1" class="ocf" provider="pacemaker" type="Dummy">
          <operations><op id="g1-check" name="monitor" interval="10s"/></operations>
        </primitive>
        <primitive id="g2" class="ocf" provider="pacemaker" type="Dummy"/>
      </group>
      <clone id="k-clone">
        <primitive id="k" class="ocf" provider="pacemaker" type="Dummy"/>
      </clone>
      <clone id="s-clone">
        <primitive id="s" class="ocf" provider="pacemaker" type="Stateful"/>
        <meta_attributes id="s-meta"><nvpair id="s-promotable" name="promotable" value="true"/></meta_attributes>
      </clone>
    </resources>
    <constraints/>
  </configuration>
  <status>
    <node_state id="1" uname="n1" in_ccm="true" crmd="online" join="member" expected="member">
      <lrm id="1"><lrm_resources>
        <lrm_resource id="a" class="ocf" provider="pacemaker" type="Dummy">
          <lrm_rsc_op id="a_last_0" operation_key="a_start_0" operation="start" interval="0" call-id="1" rc-code="0" op-status="0"
            transition-key="1:1:0:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx" crm_feature_set="3.20.0" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
        </lrm_resource>
      </lrm_resources></lrm>
    </node_state>
    <node_state id="2" uname="n2" in_ccm="true" crmd="online" join="member" expected="member"/>
    <node_state id="3" uname="n3" in_ccm="true" crmd="online" join="member" expected="member"/>
  </status>
</cib>
