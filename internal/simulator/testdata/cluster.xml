<cib crm_feature_set="3.20.0" validate-with="pacemaker-4.0" epoch="1" num_updates="0" admin_epoch="0" have-quorum="1" dc-uuid="1" execution-date="1700000100">
  <configuration>
    <crm_config>
      <cluster_property_set id="cib-bootstrap-options">
        <nvpair id="no-fencing" name="stonith-enabled" value="false"/>
        <nvpair id="health" name="node-health-strategy" value="only-green"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="n1">
        <utilization id="n1-capacity">
          <nvpair id="n1-cpu" name="cpu" value="4"/>
        </utilization>
      </node>
      <node id="2" uname="n2"/>
      <node id="3" uname="n3"/>
    </nodes>
    <resources>
      <group id="site">
        <primitive id="ip" class="ocf" provider="pacemaker" type="Dummy"/>
        <primitive id="web" class="ocf" provider="pacemaker" type="Dummy">
          <operations>
            <op id="web-monitor" name="monitor" interval="10s"/>
          </operations>
        </primitive>
      </group>
      <primitive id="spare" class="ocf" provider="pacemaker" type="Dummy">
        <meta_attributes id="spare-meta">
          <nvpair id="spare-role" name="target-role" value="Stopped"/>
        </meta_attributes>
      </primitive>
      <clone id="db-clone">
        <meta_attributes id="db-meta">
          <nvpair id="db-promotable" name="promotable" value="true"/>
        </meta_attributes>
        <primitive id="db" class="ocf" provider="pacemaker" type="Stateful"/>
      </clone>
      <primitive id="gateway" class="ocf" provider="pacemaker" type="ping">
        <instance_attributes id="gateway-parameters">
          <nvpair id="gateway-hosts" name="host_list" value="a b"/>
          <nvpair id="gateway-multiplier" name="multiplier" value="100"/>
        </instance_attributes>
      </primitive>
    </resources>
    <constraints>
      <rsc_ticket id="site-ticket" rsc="spare" ticket="main"/>
    </constraints>
  </configuration>
  <status>
    <node_state id="1" uname="n1" in_ccm="true" crmd="online" join="member" expected="member">
      <transient_attributes id="1">
        <instance_attributes id="status-1">
          <nvpair id="status-1-master-db" name="master-db" value="10"/>
          <nvpair id="status-1-pingd" name="pingd" value="100"/>
          <nvpair id="status-1-fail-count-web.monitor_10000" name="fail-count-web#monitor_10000" value="1"/>
          <nvpair id="status-1-last-failure-web.monitor_10000" name="last-failure-web#monitor_10000" value="1700000000"/>
        </instance_attributes>
      </transient_attributes>
      <lrm id="1">
        <lrm_resources>
          <lrm_resource id="ip" class="ocf" provider="pacemaker" type="Dummy">
            <lrm_rsc_op id="ip_last_0" operation_key="ip_start_0" operation="start" transition-key="1:1:0:00000000-0000-0000-0000-000000000000" transition-magic="0:0;1:1:0:00000000-0000-0000-0000-000000000000" on_node="n1" call-id="1" rc-code="0" op-status="0" interval="0" last-rc-change="1700000000" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
          <lrm_resource id="web" class="ocf" provider="pacemaker" type="Dummy">
            <lrm_rsc_op id="web_last_0" operation_key="web_start_0" operation="start" transition-key="2:1:0:00000000-0000-0000-0000-000000000000" transition-magic="0:0;2:1:0:00000000-0000-0000-0000-000000000000" on_node="n1" call-id="2" rc-code="0" op-status="0" interval="0" last-rc-change="1700000000" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
            <lrm_rsc_op id="web_last_failure_0" operation_key="web_monitor_10000" operation="monitor" transition-key="3:1:0:00000000-0000-0000-0000-000000000000" transition-magic="0:7;3:1:0:00000000-0000-0000-0000-000000000000" on_node="n1" call-id="3" rc-code="7" op-status="0" interval="10000" last-rc-change="1700000000" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8" exit-reason="no &lt;pid&gt; file" exec-time="12" queue-time="0"/>
          </lrm_resource>
          <lrm_resource id="db" class="ocf" provider="pacemaker" type="Stateful">
            <lrm_rsc_op id="db_last_0" operation_key="db_promote_0" operation="promote" transition-key="4:1:0:00000000-0000-0000-0000-000000000000" transition-magic="0:0;4:1:0:00000000-0000-0000-0000-000000000000" on_node="n1" call-id="4" rc-code="0" op-status="0" interval="0" last-rc-change="1700000000" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
          <lrm_resource id="gateway" class="ocf" provider="pacemaker" type="ping">
            <lrm_rsc_op id="gateway_last_0" operation_key="gateway_start_0" operation="start" transition-key="5:1:0:00000000-0000-0000-0000-000000000000" transition-magic="0:0;5:1:0:00000000-0000-0000-0000-000000000000" on_node="n1" call-id="5" rc-code="0" op-status="0" interval="0" last-rc-change="1700000000" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
    <node_state id="2" uname="n2" in_ccm="true" crmd="online" join="member" expected="member">
      <transient_attributes id="2">
        <instance_attributes id="status-2">
          <nvpair id="status-2-master-db" name="master-db" value="5"/>
        </instance_attributes>
      </transient_attributes>
      <lrm id="2">
        <lrm_resources>
          <lrm_resource id="db" class="ocf" provider="pacemaker" type="Stateful">
            <lrm_rsc_op id="db_last_0" operation_key="db_start_0" operation="start" transition-key="1:1:0:00000000-0000-0000-0000-000000000000" transition-magic="0:0;1:1:0:00000000-0000-0000-0000-000000000000" on_node="n2" call-id="1" rc-code="0" op-status="0" interval="0" last-rc-change="1700000000" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
    <node_state id="3" uname="n3" in_ccm="true" crmd="online" join="member" expected="member">
      <transient_attributes id="3">
        <instance_attributes id="status-3">
          <nvpair id="status-3-.health-disk" name="#health-disk" value="yellow"/>
        </instance_attributes>
      </transient_attributes>
      <lrm id="3">
        <lrm_resources>
          <lrm_resource id="db" class="ocf" provider="pacemaker" type="Stateful">
            <lrm_rsc_op id="db_last_failure_0" operation_key="db_monitor_0" operation="monitor" transition-key="1:1:7:00000000-0000-0000-0000-000000000000" transition-magic="0:5;1:1:7:00000000-0000-0000-0000-000000000000" on_node="n3" call-id="1" rc-code="5" op-status="0" interval="0" last-rc-change="1700000000" op-digest="f2317cad3d54cec5d7d7aa7d0bf35cf8"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
  </status>
</cib>
