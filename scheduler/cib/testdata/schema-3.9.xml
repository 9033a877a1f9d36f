<cib validate-with="pacemaker-3.9" epoch="1" admin_epoch="0" num_updates="0">
  <configuration>
    <!-- top -->
    <crm_config>
      <cluster_property_set id="o" score="5">
        <nvpair id="o1" name="crmd-transition-delay" value="5"/>
        <nvpair id="o5" name="transition-delay" value="6"/>
        <nvpair id="o2" name="stonith-action" value="poweroff"/>
        <nvpair id="o3" name="remove-after-stop" value="false"/>
      </cluster_property_set>
      <cluster_property_set id="cib-bootstrap-options"/>
    </crm_config>
    <nodes>
      <node id="1" uname="a" type="ping"/>
    </nodes>
    <resources>
      <primitive id="n" class="nagios" type="t">
        <meta_attributes id="nm">
          <nvpair id="nm1" name="a" value="1"/>
        </meta_attributes>
        <operations id="nops">
          <op id="no" name="start" interval="0"/>
        </operations>
      </primitive>
      <primitive id="p" class="lsb" type="t">
        <meta_attributes id-ref="nm"/>
        <instance_attributes id="pi" score="-INFINITY">
          <nvpair id="a" name="a"/>
          <nvpair id="a2" name="a" value="1"/>
          <nvpair id="b1" name="b" value="1"/>
          <nvpair id="b2" name="b" value="#default"/>
          <nvpair id="b3" name="b" value="3"/>
          <nvpair id-ref="a2" name="c"/>
        </instance_attributes>
        <meta_attributes id="pm" score="2000000"/>
        <meta_attributes id="pm2" score="INFINITY"/>
        <meta_attributes id="pm3" score="1000001"/>
        <operations id-ref="nops"/>
      </primitive>
      <master id="ms">
        <meta_attributes id="msm"/>
        <primitive id="q" class="ocf" provider="x" type="t"/>
      </master>
      <bundle id="bu">
        <docker image="i" masters="1" replicas="2"/>
      </bundle>
    </resources>
    <constraints>
      <rsc_location id="l1" rsc="p" node="a" score="1">
        <lifetime>
          <rule id="lr">
            <date_expression id="d" operation="date_spec">
              <date_spec id="ds" moon="1"/>
            </date_expression>
          </rule>
        </lifetime>
      </rsc_location>
      <rsc_location id="l2">
        <resource_set id="rs">
          <resource_ref id="p"/>
          <resource_ref id="n"/>
        </resource_set>
        <rule id="r1" score="1">
          <expression id="e1" attribute="a" operation="defined"/>
        </rule>
        <rule id="r2" score="1">
          <rule id-ref="olr"/>
        </rule>
        <lifetime>
          <rule id-ref="lr"/>
          <rule id="lr2">
            <expression id="e2" attribute="a" operation="defined"/>
          </rule>
        </lifetime>
      </rsc_location>
      <rsc_order id="or" first="p" then="ms">
        <lifetime>
          <rule id="olr">
            <expression id="e3" attribute="a" operation="defined"/>
          </rule>
        </lifetime>
      </rsc_order>
    </constraints>
  </configuration>
  <status>
    <node_state id="1" uname="a">
      <transient_attributes id="1">
        <instance_attributes id="t">
          <nvpair id="t1" name="x" value="1"/>
          <nvpair id="t2" name="x" value="2"/>
          <nvpair id="t3" name="y"/>
        </instance_attributes>
      </transient_attributes>
    </node_state>
  </status>
</cib>
