<cib validate-with="pacemaker-1.2" epoch="1" admin_epoch="0" num_updates="0">
  <configuration>
    <!-- top -->
    <crm_config>
      <cluster_property_set id="o">
        <nvpair id="o1" name="default-action-timeout" value="5"/>
        <nvpair id="o2" name="is_managed_default" value="true"/>
        <nvpair id="o3" name="stonith_enabled" value="false"/>
        <nvpair id="o4" name="default-resource-failure-stickiness" value="-INFINITY"/>
      </cluster_property_set>
      <cluster_property_set id="empty"/>
    </crm_config>
    <nodes>
      <node id="1" uname="a" type="normal">
        <instance_attributes id="ne"/>
      </node>
    </nodes>
    <resources>
      <primitive id="p" class="stonith" type="t">
        <instance_attributes id="pi">
          <nvpair id="pi1" name="pcmk_arg_map" value="port:x"/>
          <nvpair id="pi2" name="pcmk_off_cmd" value="x"/>
        </instance_attributes>
        <meta_attributes id="pe"/>
        <meta_attributes id="pm">
          <nvpair id="pm1" name="resource-failure-stickiness" value="-INFINITY"/>
          <nvpair id="pm2" name="isolation" value="x"/>
        </meta_attributes>
        <utilization id="ue"/>
        <operations id="ops">
          <op id="s" name="start" interval="0" requires="nothing">
            <instance_attributes id="si">
              <nvpair id="si1" name="timeout" value="4"/>
            </instance_attributes>
            <instance_attributes id="sr">
              <rule id="r" score="1">
                <expression id="e" attribute="a" operation="defined"/>
              </rule>
              <nvpair id="sr1" name="on-fail" value="stop"/>
            </instance_attributes>
          </op>
          <op id="m" name="monitor" interval="5">
            <meta_attributes id="me"/>
          </op>
        </operations>
      </primitive>
      <primitive id="q" class="lsb" type="t">
        <operations id-ref="ops"/>
        <instance_attributes id-ref="pi"/>
      </primitive>
      <primitive id="w" class="lsb" type="t">
        <meta_attributes id-ref="gm"/>
        <operations>
          <op id="ws" name="start" interval="0">
            <meta_attributes id="wm">
              <nvpair id="wm1" name="requires" value="fencing"/>
            </meta_attributes>
            <instance_attributes id="wi">
              <nvpair id="wi1" name="requires" value="quorum"/>
              <nvpair id="wi2" name="requires" value="nothing"/>
            </instance_attributes>
          </op>
        </operations>
      </primitive>
      <group id="g">
        <meta_attributes id="gm">
          <nvpair id="gm1" name="resource-failure-stickiness" value="-INFINITY"/>
        </meta_attributes>
        <meta_attributes id="ge"/>
        <instance_attributes id="gie"/>
        <primitive id="z" class="lsb" type="t">
          <instance_attributes id="zie"/>
          <operations/>
        </primitive>
      </group>
    </resources>
    <constraints/>
    <acls>
      <acl_user id="u">
        <role_ref id="ro"/>
      </acl_user>
      <acl_user id="v">
        <write id="wr" xpath="/"/>
      </acl_user>
      <acl_role id="ro">
        <read id="x" tag="t" ref="p" attribute="a"/>
        <deny id="x2" tag="t" attribute="a"/>
      </acl_role>
    </acls>
  </configuration>
  <status/>
</cib>
