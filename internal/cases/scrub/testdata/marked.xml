<cib crm_feature_set="3.19.0" validate-with="pacemaker-3.9" epoch="4" num_updates="2" admin_epoch="0" have-quorum="1" dc-uuid="2887585793" execution-date="1750000000"
     update-origin="zork2.zorkcorp.com" update-user="SECRET" update-client="SECRET" cib-last-written="SECRET">
  <!-- SECRET -->
  <configuration>
    <crm_config>
      <cluster_property_set id="cib-bootstrap-options">
        <nvpair id="o1" name="cluster-name" value="SECRET-cluster"/>
        <nvpair id="o2" name="dc-version" value="SECRET"/>
        <nvpair id="o3" name="db_REPL_INFO" value="zork2.zorkcorp.com|SECRET"/>
        <nvpair id="o4" name="no-quorum-policy" value="SECRET"/>
        <nvpair id="o5" name="stonith-timeout" value="90s SECRET"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="2887585793" uname="zork2.zorkcorp.com" description="SECRET">
        <instance_attributes id="nodes-2887585793">
          <nvpair id="a1-SECRET" name="site" value="SECRET-North"/>
          <nvpair id="a2" name="token" value="SECRET"/>
          <nvpair id="a3" name="weight" value="50 SECRET"/>
          <nvpair id="a4" name="link-to-zork10" value="172.29.12.2"/>
          <nvpair id="a5" name="site-name" value="SECRET-site"/>
        </instance_attributes>
        <utilization id="u1"><nvpair id="u2" name="cpu" value="8SECRET"/></utilization>
      </node>
      <node id="2887585794" uname="zork10.zorkcorp.com">
        <instance_attributes id="b0"><nvpair id="b1" name="site" value="secret-south"/>
          <nvpair id="b2" name="#digests-secure" value="fence-ZORK2:fence_ipmilan:5ec2e75ec2e75ec2e75ec2e75ec2e704,"/>
        </instance_attributes>
      </node>
    </nodes>
    <resources>
      <primitive id="fence-ZORK2" class="stonith" type="fence_ipmilan" description="SECRET">
        <instance_attributes id="f0">
          <nvpair id="f1" name="password" value="SECRET"/>
          <nvpair id="f2" name="ip" value="zorkbmc.zorkcorp.com"/>
          <nvpair id="f3" name="pcmk_host_map" value="zork2.zorkcorp.com:zorkplug;zork10.zorkcorp.com:4"/>
          <nvpair id="f4" name="pin" value="987654"/>
          <nvpair id="f5" name="host" value="admin:SECRET@zorkbmc"/>
        </instance_attributes>
        <meta_attributes id="f6"><nvpair id="f7" name="provides" value="unfencing"/></meta_attributes>
      </primitive>
      <primitive id="ip-172.29.12.50" class="ocf" provider="heartbeat" type="IPaddr2">
        <instance_attributes id="i0">
          <nvpair id="i1" name="ip" value="172.29.12.50"/>
          <nvpair id="i2" name="home" value="secret-north"/>
        </instance_attributes>
        <meta_attributes id="i3"><nvpair id="i4" name="owner" value="SECRET"/></meta_attributes>
        <operations>
          <op id="i5" name="monitor" interval="10s" description="SECRET">
            <instance_attributes id="i6"><nvpair id="i7" name="key" value="SECRET"/></instance_attributes>
            <meta_attributes id="i8"><nvpair id="i9" name="note" value="SECRET"/></meta_attributes>
          </op>
        </operations>
      </primitive>
      <group id="by_zorkbmc" description="SECRET">
        <primitive id="vip_172_29_12_51" class="ocf" provider="pacemaker" type="Dummy"/>
        <primitive id="vip-fd29.12..beef" class="ocf" provider="pacemaker" type="Dummy"/>
        <primitive id="wake-52540029beef" class="ocf" provider="pacemaker" type="Dummy"/>
        <primitive id="web_www.zorkshop.org" class="systemd" type="tunnel@zork10"/>
      </group>
      <primitive id="zorkremote" class="ocf" provider="pacemaker" type="remote">
        <instance_attributes id="r0"><nvpair id="r1" name="server" value="172.29.12.60"/></instance_attributes>
      </primitive>
      <primitive id="vm-zorkguest" class="ocf" provider="heartbeat" type="VirtualDomain">
        <meta_attributes id="g0">
          <nvpair id="g1" name="remote-node" value="zorkguest"/>
          <nvpair id="g2" name="remote-addr" value="fd29:12::61"/>
        </meta_attributes>
      </primitive>
      <bundle id="shop" description="SECRET">
        <podman image="SECRET/shop" replicas="2" options="-e PASSWORD=SECRET" run-command="SECRET" network="SECRET"/>
        <network ip-range-start="172.29.12.254" host-interface="SECRET" host-netmask="24"><port-mapping id="p-SECRET" port="80"/></network>
        <storage>
          <storage-mapping id="m1" source-dir="/SECRET" target-dir="/SECRET/a" options="SECRET"/>
          <storage-mapping id="m2" source-dir-root="/SECRET" target-dir="/SECRET/b"/>
        </storage>
        <primitive id="httpd" class="ocf" provider="heartbeat" type="apache"/>
      </bundle>
    </resources>
    <constraints>
      <rsc_location id="cli-ban-vm-on-zork10.zorkcorp.com" rsc="vm-zorkguest" node="zork10.zorkcorp.com" score="-INFINITY"/>
      <rsc_location id="gone" rsc="zorkremote" node="zorkgone" score="5"/>
      <rsc_location id="by-pattern" rsc-pattern="^(ip-172\.29\.12\.5[0-9]|SECRET)$">
        <rule id="l1" score="30" boolean-op="or">
          <expression id="l2" attribute="site" operation="eq" value="home" value-source="param"/>
          <expression id="l3" attribute="#uname" operation="eq" value="ZORKREMOTE"/>
          <expression id="l4" attribute="#id" operation="eq" value="2887585799"/>
          <expression id="l5" attribute="#cluster-name" operation="ne" value="secret-cluster"/>
          <date_expression id="l6" operation="lt" end="2020-01-01 SECRET"/>
        </rule>
      </rsc_location>
      <rsc_location id="by-weight" rsc="by_zorkbmc">
        <rule id="w1" score-attribute="weight"><expression id="w2" attribute="site" operation="lt" value="secret-p" type="string"/></rule>
      </rsc_location>
      <rsc_colocation id="same-site" rsc="zorkremote" with-rsc="ip-172.29.12.50" score="100" node-attribute="site"/>
      <rsc_ticket id="ticket" rsc="by_zorkbmc" ticket="site-zork2"/>
    </constraints>
    <fencing-topology>
      <fencing-level id="fl-zork2-1" index="1" target="zork2.zorkcorp.com" devices="fence-ZORK2,SECRET"/>
      <fencing-level id="fl-2" index="1" target-pattern="zork.*SECRET" devices="fence-ZORK2"/>
      <fencing-level id="fl-3" index="1" target-attribute="rack" target-value="SECRET" devices="fence-ZORK2"/>
    </fencing-topology>
    <tags><tag id="on-zork2"><obj_ref id="fence-ZORK2"/></tag></tags>
    <acls><acl_role id="role" description="SECRET"/><acl_target id="SECRET"><role id="role"/></acl_target></acls>
    <alerts><alert id="mail" path="/SECRET"><recipient id="to" value="SECRET@zorkcorp.com"/></alert></alerts>
  </configuration>
  <status>
    <node_state id="2887585793" uname="zork2.zorkcorp.com" in_ccm="true" crmd="online" join="member" expected="member" crm-debug-origin="SECRET" extra="SECRET">
      <transient_attributes id="2887585793">
        <instance_attributes id="status-2887585793">
          <nvpair id="t1" name="fail-count-ip-172.29.12.50#monitor_10000" value="1"/>
          <nvpair id="t2" name="#node-unfenced" value="1740000000"/>
          <nvpair id="t3" name="#digests-all" value="fence-ZORK2:fence_ipmilan:5ec2e75ec2e75ec2e75ec2e75ec2e700,"/>
          <nvpair id="t4" name="db-state" value="SECRET"/>
        </instance_attributes>
      </transient_attributes>
      <lrm id="2887585793">
        <lrm_resources>
          <lrm_resource id="ip-172.29.12.50" class="ocf" provider="heartbeat" type="IPaddr2">
            <lrm_rsc_op id="ip-172.29.12.50_last_0" operation_key="ip-172.29.12.50_start_0" operation="start" crm_feature_set="3.19.0"
                        transition-key="4:1:0:SECRET" transition-magic="0:0;4:1:0:SECRET" exit-reason="SECRET" on_node="zork2.zorkcorp.com"
                        call-id="3" rc-code="0" op-status="0" interval="0" last-rc-change="1740000000" crm-debug-origin="SECRET"
                        op-digest="5ec2e75ec2e75ec2e75ec2e75ec2e701" op-force-restart=" ip SECRET " op-restart-digest="5ec2e75ec2e75ec2e75ec2e75ec2e702"
                        op-secure-params=" SECRET " op-secure-digest="5ec2e75ec2e75ec2e75ec2e75ec2e703"/>
          </lrm_resource>
          <lrm_resource id="zorkorphan" class="ocf" provider="pacemaker" type="remote">
            <lrm_rsc_op id="SECRET" operation_key="zorkorphan_migrate_from_0" operation="migrate_from" transition-key="5:1:0:SECRET"
                        call-id="4" rc-code="0" op-status="0" interval="0" migrate_source="zorkold" migrate_target="zork2.zorkcorp.com"/>
          </lrm_resource>
        </lrm_resources>
      </lrm>
      <unknown>SECRET</unknown>
    </node_state>
    <node_state id="2887585794" uname="zork10.zorkcorp.com" in_ccm="true" crmd="online" join="member" expected="member"/>
    <tickets><ticket_state id="site-zork2" granted="true" owner="172.29.12.70" booth-cfg-name="SECRET"/></tickets>
  </status>
</cib>
