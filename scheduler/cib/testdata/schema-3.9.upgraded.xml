<cib validate-with="pacemaker-4.0" epoch="1" admin_epoch="0" num_updates="0">
  <configuration>
    <!-- top -->
    <crm_config>
      <cluster_property_set id="cib-bootstrap-options"/>
      <cluster_property_set id="o" score="5">
        <nvpair id="o1" name="transition-delay" value="5"/>
        <nvpair id="o2" name="stonith-action" value="off"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="a" type="member"/>
    </nodes>
    <resources>
      <primitive id="p" class="lsb" type="t">
        <operations id="nops">
          <op id="no" name="start" interval="0"/>
        </operations>
        <meta_attributes id="pm2" score="INFINITY"/>
        <meta_attributes id="pm" score="2000000"/>
        <meta_attributes id="pm3" score="1000001"/>
        <meta_attributes id="nm">
          <nvpair id="nm1" name="a" value="1"/>
        </meta_attributes>
        <instance_attributes id="pi" score="-INFINITY">
          <nvpair id="a2" name="a" value="1"/>
          <nvpair id="b3" name="b" value="3"/>
          <nvpair id="pcmk__3_10_upgrade-a2-c" name="c" value="1"/>
        </instance_attributes>
      </primitive>
      <clone id="ms">
        <meta_attributes id="pcmk__3_10_upgrade-promotable-legacy-ms-meta_attributes" score="INFINITY">
          <nvpair id="pcmk__3_10_upgrade-promotable-legacy-ms-meta_attributes-promotable" name="promotable" value="true"/>
        </meta_attributes>
        <primitive id="q" class="ocf" provider="x" type="t"/>
        <meta_attributes id="msm"/>
      </clone>
      <bundle id="bu">
        <docker image="i" promoted-max="1" replicas="2"/>
      </bundle>
    </resources>
    <constraints>
      <rsc_location id="l1" rsc="p">
        <rule id="pcmk__3_10_upgrade-l1-lifetime-and-rule" boolean-op="and">
          <rule id="pcmk__3_10_upgrade-l1-node-score-rule" score="1">
            <expression id="pcmk__3_10_upgrade-l1-node-score-rule-expr" attribute="#uname" operation="eq" value="a"/>
          </rule>
          <rule id="lr">
            <date_expression id="d" operation="date_spec">
              <date_spec id="ds"/>
            </date_expression>
          </rule>
        </rule>
      </rsc_location>
      <rsc_location id="pcmk__3_10_upgrade-l2-1">
        <resource_set id="rs">
          <resource_ref id="p"/>
        </resource_set>
        <rule id="pcmk__3_10_upgrade-pcmk__3_10_upgrade-l2-1-lifetime-and-rule" boolean-op="and">
          <rule id="r1" score="1">
            <expression id="e1" attribute="a" operation="defined"/>
          </rule>
          <rule id="pcmk__3_10_upgrade-pcmk__3_10_upgrade-l2-1-lifetime-or-rule" boolean-op="or">
            <rule id-ref="lr"/>
            <rule id="lr2">
              <expression id="e2" attribute="a" operation="defined"/>
            </rule>
          </rule>
        </rule>
      </rsc_location>
      <rsc_location id="pcmk__3_10_upgrade-l2-2">
        <resource_set id-ref="rs"/>
        <rule id="pcmk__3_10_upgrade-pcmk__3_10_upgrade-l2-2-lifetime-and-rule" boolean-op="and">
          <rule id="r2" score="1">
            <rule id-ref="olr"/>
          </rule>
          <rule id="pcmk__3_10_upgrade-pcmk__3_10_upgrade-l2-2-lifetime-or-rule" boolean-op="or">
            <rule id-ref="lr"/>
            <rule id-ref="lr2"/>
          </rule>
        </rule>
      </rsc_location>
      <rsc_order id="or" first="p" then="ms"/>
      <rsc_location id="pcmk__3_10_upgrade-ping-node-ban-a" rsc-pattern=".*" node="a" score="-INFINITY" resource-discovery="never"/>
      <rsc_location id="pcmk__3_10_upgrade-coloc-order-lifetime-rules" rsc-pattern="a^">
        <rule id="pcmk__3_10_upgrade-coloc-order-lifetime-rules-rule" score="-INFINITY">
          <rule id="olr">
            <expression id="e3" attribute="a" operation="defined"/>
          </rule>
        </rule>
      </rsc_location>
    </constraints>
  </configuration>
  <status>
    <node_state id="1" uname="a">
      <transient_attributes id="1">
        <instance_attributes id="t">
          <nvpair id="t1" name="x" value="1"/>
        </instance_attributes>
      </transient_attributes>
    </node_state>
  </status>
</cib>
