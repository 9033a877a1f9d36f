<cib crm_feature_set="3.20.0" validate-with="pacemaker-4.0" epoch="7" num_updates="3" admin_epoch="0" update-user="alice" have-quorum="1" dc-uuid="1">
  <configuration>
    <!-- a remark -->
    <crm_config>
      <cluster_property_set id="cib-bootstrap-options">
        <nvpair id="no-fencing" name="stonith-enabled" value="false"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node uname="n1" id="1" description="rack 4">
        <utilization id="n1-capacity">
          <nvpair id="n1-cpu" name="cpu" value="4"/>
        </utilization>
      </node>
      <node id="2" uname="n2" type="member" score="5"/>
    </nodes>
    <resources>
      <template id="dummy" class="ocf" provider="pacemaker" type="Dummy">
        <operations id="dummy-ops">
          <op id="dummy-monitor" name="monitor" interval="10s" on-fail="restart" role="Started" enabled="true">
            <meta_attributes id="dummy-monitor-meta">
              <nvpair id="dummy-monitor-timeout" name="timeout" value="20s"/>
            </meta_attributes>
          </op>
        </operations>
      </template>
      <primitive id="web" template="dummy" description="café &lt;&amp;&gt; &quot;bar&quot;">
        <instance_attributes id="web-parameters" score="10">
          <rule id="office-hours" boolean-op="or">
            <date_expression id="weekdays" operation="date_spec">
              <date_spec id="weekdays-spec" weekdays="1-5" hours="9-16"/>
            </date_expression>
            <date_expression id="launch" operation="in_range" start="2020-01-01">
              <duration id="launch-length" days="3"/>
            </date_expression>
          </rule>
          <nvpair id="web-fake" name="fake" value=""/>
        </instance_attributes>
      </primitive>
      <clone id="stack-clone">
        <group id="stack">
          <primitive id="disk" class="systemd" type="disk">
            <operations id-ref="dummy-ops"/>
          </primitive>
          <primitive id="db" class="lsb" type="db">
            <instance_attributes id-ref="web-parameters"/>
          </primitive>
        </group>
        <meta_attributes id="stack-clone-meta">
          <nvpair id="stack-clone-max" name="clone-max" value="2"/>
          <nvpair id-ref="web-fake"/>
        </meta_attributes>
      </clone>
      <bundle id="box">
        <podman image="box:1" replicas="2" options=""/>
        <network control-port="3121" add-host="false">
          <port-mapping id="box-http" port="80" internal-port="8080"/>
        </network>
        <storage>
          <storage-mapping id="box-data" source-dir="/srv" target-dir="/data" options="rw"/>
        </storage>
        <primitive id="boxed" class="ocf" provider="pacemaker" type="Dummy"/>
      </bundle>
    </resources>
    <constraints>
      <rsc_location id="web-on-n1" rsc="web" node="n1" score="100" resource-discovery="always"/>
      <rsc_location id="box-on-big" rsc-pattern="^box">
        <rule id="big" score="INFINITY">
          <expression id="big-memory" attribute="memory" operation="gte" value="8" type="integer"/>
          <rule id-ref="office-hours"/>
        </rule>
      </rsc_location>
      <rsc_colocation id="web-with-stack" rsc="web" with-rsc="stack-clone" score="INFINITY" with-rsc-role="Started"/>
      <rsc_order id="in-turn" kind="Mandatory" symmetrical="true">
        <resource_set id="in-turn-set" sequential="true" action="start">
          <resource_ref id="stack-clone"/>
          <resource_ref id="web"/>
        </resource_set>
      </rsc_order>
      <rsc_ticket id="web-needs-site" rsc="web" ticket="site" loss-policy="stop"/>
    </constraints>
    <op_defaults>
      <meta_attributes id="slow-starts">
        <rule id="dummy-start">
          <rsc_expression id="is-dummy" class="ocf" type="Dummy"/>
          <op_expression id="is-start" name="start" interval="0"/>
        </rule>
        <nvpair id="slow-timeout" name="timeout" value="90s"/>
      </meta_attributes>
    </op_defaults>
    <tags>
      <tag id="front">
        <obj_ref id="web"/>
      </tag>
    </tags>
    <fencing-topology>
      <fencing-level id="n1-first" index="1" target="n1" devices="ipmi,pdu"/>
    </fencing-topology>
    <alerts>
      <alert id="mail" path="/bin/mail">
        <recipient id="mail-root" value="root"/>
      </alert>
    </alerts>
    <acls>
      <acl_role id="viewer">
        <acl_permission id="view-all" kind="read" xpath="/cib"/>
      </acl_role>
      <acl_target id="alice">
        <role id="viewer"/>
      </acl_target>
    </acls>
  </configuration>
  <status>
    <node_state id="1" uname="n1" in_ccm="true" crmd="online" crm-debug-origin="peer_update" join="member" expected="member">
      <transient_attributes id="1">
        <instance_attributes id="status-1">
          <nvpair id="status-1-ping" name="ping" value="100"/>
        </instance_attributes>
      </transient_attributes>
      <lrm id="1">
        <lrm_resources>
          <lrm_resource id="web" type="Dummy" class="ocf" provider="pacemaker">
            <lrm_rsc_op id="web_last_0" operation="start" last-run="17" call-id="4" rc-code="0" op-status="0" interval="0" exit-reason=""/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
    <tickets>
      <ticket_state id="site" granted="true" owner="booth"/>
    </tickets>
  </status>
</cib>
