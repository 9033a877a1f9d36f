<cib crm_feature_set="3.20.0" validate-with="pacemaker-4.0" epoch="1" num_updates="0" admin_epoch="0">
  <configuration>
    <crm_config>
      <cluster_property_set id="cib-bootstrap-options">
        <nvpair id="cib-bootstrap-options-stonith-enabled" name="stonith-enabled" value="true"/>
        <nvpair id="cib-bootstrap-options-maintenance-mode" name="maintenance-mode" value="false"/>
      </cluster_property_set>
      <cluster_property_set id="other">
        <rule id="other-rule" score="INFINITY">
          <date_expression id="other-rule-expression" operation="date_spec">
            <date_spec years="2014" id="other-rule-expression-date_spec"/>
          </date_expression>
        </rule>
        <nvpair id="other-batch-limit" name="batch-limit" value="3"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="n1">
        <instance_attributes id="n1-instance_attributes">
          <nvpair id="n1-instance_attributes-rack" name="rack" value="1"/>
        </instance_attributes>
      </node>
      <node id="2" uname="n2"/>
      <node id="3" uname="n3">
        <instance_attributes id="n3-instance_attributes">
          <nvpair id="n3-instance_attributes-a" name="a" value="1"/>
        </instance_attributes>
        <instance_attributes id="n3-instance_attributes-0" score="5">
          <rule id="n3-instance_attributes-0-rule" score="INFINITY">
            <expression id="n3-instance_attributes-0-rule-expression" attribute="#uname" operation="eq" value="n1"/>
          </rule>
          <nvpair id="n3-instance_attributes-0-b" name="b" value="2"/>
        </instance_attributes>
        <utilization id="n3-utilization">
          <nvpair id="n3-utilization-cpu" name="cpu" value="2"/>
        </utilization>
      </node>
      <node id="r1" uname="r1" type="remote">
        <instance_attributes id="r1-instance_attributes">
          <nvpair id="r1-instance_attributes-q" name="q" value="1"/>
        </instance_attributes>
      </node>
    </nodes>
    <resources>
      <template id="t" class="ocf" provider="pacemaker" type="Dummy">
        <instance_attributes id="t-instance_attributes">
          <nvpair id="t-instance_attributes-fake" name="fake" value="1"/>
        </instance_attributes>
        <operations>
          <op name="monitor" interval="5s" id="t-monitor-5s"/>
        </operations>
      </template>
      <primitive id="a" class="ocf" provider="heartbeat" type="Dummy" description="hi there">
        <instance_attributes id="a-instance_attributes">
          <nvpair id="a-instance_attributes-state" name="state" value="a &quot;b&quot; c\d"/>
          <nvpair id="a-instance_attributes-fake" name="fake" value="x &quot;y&quot;"/>
          <nvpair id="a-instance_attributes-e" name="e" value=""/>
        </instance_attributes>
        <meta_attributes id="a-meta_attributes">
          <nvpair id="a-meta_attributes-priority" name="priority" value="1"/>
        </meta_attributes>
        <utilization id="a-utilization">
          <nvpair id="a-utilization-cpu" name="cpu" value="1"/>
        </utilization>
        <operations>
          <op name="monitor" interval="10s" timeout="3s" id="a-monitor-10s">
            <instance_attributes id="a-monitor-10s-instance_attributes">
              <nvpair id="a-monitor-10s-instance_attributes-OCF_CHECK_LEVEL" name="OCF_CHECK_LEVEL" value="10"/>
              <nvpair id="a-monitor-10s-instance_attributes-depth" name="depth" value="0"/>
            </instance_attributes>
          </op>
          <op name="start" timeout="4s" interval="0s" id="a-start-0s"/>
          <op name="monitor" interval="10s" role="Promoted" id="a-monitor-10s-0">
            <instance_attributes id="a-monitor-10s-0-instance_attributes" score="1">
              <nvpair id="a-monitor-10s-0-instance_attributes-z" name="z" value="1"/>
            </instance_attributes>
            <meta_attributes id="a-monitor-10s-0-meta_attributes">
              <nvpair id="a-monitor-10s-0-meta_attributes-y" name="y" value="2"/>
            </meta_attributes>
          </op>
        </operations>
      </primitive>
      <primitive id="b" template="t">
        <instance_attributes id="b-instance_attributes">
          <nvpair id="lent" name="fake" value="2"/>
        </instance_attributes>
        <instance_attributes id="b-instance_attributes-0" score="2">
          <rule id="season" score="INFINITY">
            <date_expression id="season-expression" operation="in_range" start="2020-01-01">
              <duration months="1" id="season-expression-duration"/>
            </date_expression>
          </rule>
          <nvpair id="b-instance_attributes-0-state" name="state" value="1"/>
        </instance_attributes>
        <operations id="b-ops">
          <op name="stop" interval="0" timeout="5s" id="b-ops-stop-0"/>
        </operations>
      </primitive>
      <primitive id="c" class="ocf" provider="pacemaker" type="Dummy">
        <instance_attributes id="c-instance_attributes">
          <nvpair id-ref="lent"/>
        </instance_attributes>
        <meta_attributes id-ref="a-meta_attributes"/>
        <operations id-ref="b-ops"/>
      </primitive>
      <primitive id="e" class="ocf" provider="pacemaker" type="ping">
        <instance_attributes id="own" score="10">
          <nvpair id="own-host_list" name="host_list" value="x"/>
        </instance_attributes>
      </primitive>
      <primitive id="h" class="ocf" provider="heartbeat" type="Dummy"/>
      <primitive id="i" class="ocf" provider="pacemaker" type="Dummy"/>
      <primitive id="fe" class="stonith" type="fence_xvm"/>
      <primitive id="fe2" class="stonith" type="external/ipmi"/>
      <bundle id="B">
        <docker image="i" replicas="2"/>
        <network control-port="3121">
          <port-mapping id="B-0" port="80"/>
          <port-mapping id="pm" range="1-4"/>
        </network>
        <storage>
          <storage-mapping id="B-1" source-dir="/b" target-dir="/a" options="rw"/>
        </storage>
        <primitive id="in" class="ocf" provider="heartbeat" type="Dummy"/>
        <meta_attributes id="B-meta_attributes">
          <nvpair id="B-meta_attributes-a" name="a" value="1"/>
        </meta_attributes>
      </bundle>
      <clone id="M">
        <primitive id="d" class="ocf" provider="heartbeat" type="Stateful">
          <instance_attributes id="d-instance_attributes">
            <rule id="d-instance_attributes-rule" score="INFINITY">
              <date_expression id="d-instance_attributes-rule-expression" operation="date_spec">
                <date_spec hours="1-3" weekdays="1" id="d-instance_attributes-rule-expression-date_spec"/>
              </date_expression>
            </rule>
            <nvpair id="d-instance_attributes-state" name="state" value="2"/>
          </instance_attributes>
          <meta_attributes id="d-meta_attributes">
            <rule id-ref="season"/>
            <nvpair id="d-meta_attributes-x" name="x" value="1"/>
          </meta_attributes>
        </primitive>
        <meta_attributes id="M-meta_attributes">
          <nvpair id="M-meta_attributes-promotable" name="promotable" value="true"/>
          <nvpair id="M-meta_attributes-interleave" name="interleave" value="false"/>
        </meta_attributes>
      </clone>
      <clone id="C">
        <group id="G" description="x">
          <primitive id="f" class="lsb" type="x"/>
          <primitive id="g" class="systemd" type="x@y"/>
          <instance_attributes id="G-instance_attributes">
            <nvpair id="G-instance_attributes-b" name="b" value="2"/>
          </instance_attributes>
          <meta_attributes id="G-meta_attributes">
            <nvpair id="G-meta_attributes-a" name="a" value="1"/>
          </meta_attributes>
        </group>
        <meta_attributes id="C-meta_attributes">
          <nvpair id="C-meta_attributes-interleave" name="interleave" value="true"/>
        </meta_attributes>
      </clone>
    </resources>
    <constraints>
      <rsc_location id="l1" rsc="a" role="Promoted" node="n1" score="-INFINITY" resource-discovery="never"/>
      <rsc_location id="l2" node="n1" score="+INFINITY">
        <resource_set id="l2-0">
          <resource_ref id="a"/>
          <resource_ref id="b"/>
        </resource_set>
      </rsc_location>
      <rsc_location id="l3" rsc-pattern="x.*">
        <rule id="l3-rule" role="Promoted" score-attribute="pingd">
          <expression id="l3-rule-expression" attribute="pingd" operation="defined"/>
          <expression id="l3-rule-expression-0" attribute="a" operation="lte" value="0" type="number"/>
          <expression id="l3-rule-expression-1" attribute="b" operation="eq" value="p" value-source="param"/>
        </rule>
      </rsc_location>
      <rsc_location id="l4" rsc="a">
        <rule id="l4-rule" boolean-op="or" score="INFINITY">
          <expression id="l4-rule-expression" attribute="#uname" operation="eq" value="n1"/>
          <date_expression id="l4-rule-expression-0" operation="lt" end="2020-01-01 10:00:00Z"/>
        </rule>
      </rsc_location>
      <rsc_location id="l5">
        <resource_set id="l5-0" sequential="false">
          <resource_ref id="a"/>
          <resource_ref id="b"/>
        </resource_set>
        <resource_set id="l5-1" role="Promoted">
          <resource_ref id="M"/>
        </resource_set>
        <rule id-ref="l4-rule"/>
      </rsc_location>
      <rsc_location id="l6" rsc="tg" role="Started" node="n1" score="5"/>
      <rsc_location id="l7" rsc="a">
        <rule id="l7-rule" score="-5">
          <date_expression id="l7-rule-expression" operation="in_range" start="2020-01-01" end="2021-01-01"/>
          <date_expression id="l7-rule-expression-0" operation="gt" start="2019-01-01"/>
        </rule>
      </rsc_location>
      <rsc_colocation id="c1" rsc="a" with-rsc="M" with-rsc-role="Promoted" score="INFINITY" node-attribute="x"/>
      <rsc_colocation id="c2" score="-INFINITY">
        <resource_set id="c2-0">
          <resource_ref id="a"/>
          <resource_ref id="b"/>
          <resource_ref id="c"/>
        </resource_set>
      </rsc_colocation>
      <rsc_colocation id="c3" score="5">
        <resource_set id="c3-0">
          <resource_ref id="a"/>
        </resource_set>
        <resource_set id="c3-1" sequential="false">
          <resource_ref id="b"/>
          <resource_ref id="c"/>
        </resource_set>
        <resource_set id="c3-2" sequential="false" require-all="false">
          <resource_ref id="e"/>
          <resource_ref id="h"/>
        </resource_set>
        <resource_set id="c3-3" role="Promoted">
          <resource_ref id="M"/>
        </resource_set>
        <resource_set id="c3-4">
          <resource_ref id="i"/>
        </resource_set>
      </rsc_colocation>
      <rsc_colocation id="c4" score="INFINITY">
        <resource_set id="c4-0" sequential="false">
          <resource_ref id="a"/>
          <resource_ref id="b"/>
        </resource_set>
      </rsc_colocation>
      <rsc_colocation id="c5" score="0">
        <resource_set id="c5-0" sequential="false" require-all="false">
          <resource_ref id="c"/>
          <resource_ref id="e"/>
        </resource_set>
      </rsc_colocation>
      <rsc_colocation id="c6" score="INFINITY">
        <resource_set id="c6-0" sequential="false">
          <resource_ref id="a"/>
          <resource_ref id="b"/>
        </resource_set>
        <resource_set id="c6-1" role="Started">
          <resource_ref id="c"/>
          <resource_ref id="e"/>
        </resource_set>
        <resource_set id="c6-2">
          <resource_ref id="h"/>
        </resource_set>
      </rsc_colocation>
      <rsc_colocation id="c7" score="INFINITY">
        <resource_set id="c7-0">
          <resource_ref id="a"/>
          <resource_ref id="b"/>
        </resource_set>
      </rsc_colocation>
      <rsc_order id="o1" first="a" then="b"/>
      <rsc_order id="o2" first="M" first-action="promote" then="b" kind="Mandatory" symmetrical="false"/>
      <rsc_order id="o3" kind="Optional">
        <resource_set id="o3-0">
          <resource_ref id="a"/>
          <resource_ref id="b"/>
          <resource_ref id="c"/>
        </resource_set>
      </rsc_order>
      <rsc_order id="o4" kind="Serialize">
        <resource_set id="o4-0" action="start">
          <resource_ref id="a"/>
        </resource_set>
        <resource_set id="o4-1" sequential="false" action="start">
          <resource_ref id="b"/>
        </resource_set>
        <resource_set id="o4-2" sequential="false" action="stop">
          <resource_ref id="c"/>
        </resource_set>
        <resource_set id="o4-3">
          <resource_ref id="e"/>
        </resource_set>
      </rsc_order>
      <rsc_order id="o5" kind="Optional">
        <resource_set id="o5-0">
          <resource_ref id="a"/>
        </resource_set>
        <resource_set id="o5-1" require-all="false" action="stop">
          <resource_ref id="b"/>
        </resource_set>
      </rsc_order>
      <rsc_order id="o6" kind="Mandatory">
        <resource_set id="o6-0" sequential="false" require-all="false">
          <resource_ref id="a"/>
          <resource_ref id="b"/>
        </resource_set>
        <resource_set id="o6-1">
          <resource_ref id="c"/>
        </resource_set>
      </rsc_order>
      <rsc_order id="o7" kind="Mandatory">
        <resource_set id="o7-0" sequential="false">
          <resource_ref id="a"/>
          <resource_ref id="b"/>
          <resource_ref id="c"/>
        </resource_set>
      </rsc_order>
      <rsc_ticket id="k1" rsc="a" ticket="T"/>
      <rsc_ticket id="k2" ticket="T" loss-policy="fence">
        <resource_set id="k2-0" role="Promoted">
          <resource_ref id="M"/>
        </resource_set>
        <resource_set id="k2-1">
          <resource_ref id="b"/>
        </resource_set>
      </rsc_ticket>
    </constraints>
    <rsc_defaults>
      <meta_attributes id="rsc-options">
        <nvpair id="rsc-options-resource-stickiness" name="resource-stickiness" value="1"/>
      </meta_attributes>
    </rsc_defaults>
    <op_defaults>
      <meta_attributes id="op-options">
        <nvpair id="op-options-timeout" name="timeout" value="5s"/>
      </meta_attributes>
    </op_defaults>
    <tags>
      <tag id="tg">
        <obj_ref id="a"/>
        <obj_ref id="b"/>
      </tag>
    </tags>
    <fencing-topology>
      <fencing-level id="fencing" index="1" devices="fe,fe2" target="n1"/>
      <fencing-level id="fencing-0" index="2" devices="fe" target="n1"/>
      <fencing-level id="fencing-1" index="1" devices="fe" target-pattern="x.*"/>
      <fencing-level id="fencing-2" index="1" devices="fe2" target-attribute="rack" target-value="1"/>
    </fencing-topology>
  </configuration>
  <status/>
</cib>
