<cib validate-with="pacemaker-4.0" epoch="1" admin_epoch="0" num_updates="0">
  <configuration>
    <!-- top -->
    <crm_config>
      <cluster_property_set id="o">
        <nvpair id="o3" name="stonith-enabled" value="false"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="a" type="member">
        <instance_attributes id="ne"/>
      </node>
    </nodes>
    <resources>
      <primitive id="p" class="stonith" type="t">
        <instance_attributes id="pi">
          <nvpair id="pi1" name="pcmk_host_argument" value="x"/>
          <nvpair id="pi2" name="pcmk_off_action" value="x"/>
        </instance_attributes>
        <meta_attributes id="pm">
          <nvpair id="pm1" name="migration-threshold" value="1"/>
        </meta_attributes>
        <utilization id="ue"/>
        <operations id="ops">
          <op id="s" name="start" interval="0">
            <meta_attributes id="_2TO3_s-meta">
              <nvpair id="si1" name="timeout" value="4"/>
            </meta_attributes>
            <meta_attributes id="_2TO3_sr">
              <rule id="r" score="1">
                <expression id="e" attribute="a" operation="defined"/>
              </rule>
              <nvpair id="sr1" name="on-fail" value="stop"/>
            </meta_attributes>
          </op>
          <op id="m" name="monitor" interval="5"/>
        </operations>
        <meta_attributes id="_2TO3_p-meta">
          <nvpair id="_2TO3_s-meta-requires" name="requires" value="nothing"/>
        </meta_attributes>
      </primitive>
      <primitive id="q" class="lsb" type="t">
        <operations id-ref="ops"/>
        <instance_attributes id-ref="pi"/>
      </primitive>
      <primitive id="w" class="lsb" type="t">
        <meta_attributes id="_cibtr-2_gm">
          <nvpair id="__cibtr-2_gm__gm1" name="migration-threshold" value="1"/>
        </meta_attributes>
        <operations>
          <op id="ws" name="start" interval="0"/>
        </operations>
        <meta_attributes id="_2TO3_wm">
          <nvpair id="wm1" name="requires" value="fencing"/>
        </meta_attributes>
      </primitive>
      <group id="g">
        <meta_attributes id="gm">
          <nvpair id="gm1" name="resource-failure-stickiness" value="-INFINITY"/>
        </meta_attributes>
        <meta_attributes id="ge"/>
        <instance_attributes id="gie"/>
        <primitive id="z" class="lsb" type="t">
          <operations/>
        </primitive>
      </group>
    </resources>
    <constraints/>
    <acls>
      <acl_target id="u">
        <role id="ro"/>
      </acl_target>
      <acl_target id="v">
        <role id="auto-v"/>
      </acl_target>
      <acl_role id="auto-v">
        <acl_permission id="wr" kind="write" xpath="/"/>
      </acl_role>
      <acl_role id="ro">
        <acl_permission id="x" kind="read" reference="p"/>
        <acl_permission id="x2" kind="deny" object-type="t" attribute="a"/>
      </acl_role>
    </acls>
    <op_defaults>
      <meta_attributes id="_2TO3_-op-defaults">
        <nvpair id="o1" name="timeout" value="5"/>
      </meta_attributes>
    </op_defaults>
    <rsc_defaults>
      <meta_attributes id="_2TO3_-rsc-defaults">
        <nvpair id="o2" name="is-managed" value="true"/>
        <nvpair id="o4" name="migration-threshold" value="1"/>
      </meta_attributes>
    </rsc_defaults>
  </configuration>
  <status/>
</cib>
