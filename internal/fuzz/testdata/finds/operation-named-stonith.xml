<cib validate-with="none" epoch="1" admin_epoch="0" num_updates="0" crm_feature_set="3.20.0" have-quorum="1">
  <configuration>
    <crm_config/><nodes>
      <node id="2" uname="n2"/>
    </nodes>
    <resources>
      <primitive id="web" class="ocf" provider="heartbeat" type="apache">
        <operations>
          <op id="web-monitor-interval-60s" name="stonith" interval="60s"/>
        </operations>
      </primitive>
    </resources><constraints/>
  </configuration>
  <status>
    <node_state id="2" uname="n2" in_ccm="true" crmd="online" join="member" expected="member">
      <lrm id="2">
        <lrm_resources>
          <lrm_resource id="web" class="ocf" provider="heartbeat" type="apache">
            <lrm_rsc_op id="web_monitor_60000" operation="monitor" rc-code="0" op-status="0" call-id="1" interval="0"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
    </node_state>
  </status>
</cib>
