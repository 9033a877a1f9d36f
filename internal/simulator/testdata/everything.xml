<pacemaker-result api-version="2.38" request="crm_simulate -x testdata/cluster.xml -SAcsU --output-as=xml">
  <cluster_status>
    <nodes>
      <node name="n1" id="1" online="true" standby="false" standby_onfail="false" maintenance="false" pending="false" unclean="false" health="green" feature_set="&lt;3.15.1" shutdown="false" expected_up="true" is_dc="true" resources_running="4" type="member"/>
      <node name="n2" id="2" online="true" standby="false" standby_onfail="false" maintenance="false" pending="false" unclean="false" health="green" feature_set="&lt;3.15.1" shutdown="false" expected_up="true" is_dc="false" resources_running="1" type="member"/>
      <node name="n3" id="3" online="true" standby="false" standby_onfail="false" maintenance="false" pending="false" unclean="false" health="yellow" feature_set="&lt;3.15.1" shutdown="false" expected_up="true" is_dc="false" resources_running="0" type="member"/>
    </nodes>
    <resources>
      <group id="site" number_resources="2" maintenance="false" managed="true" disabled="false">
        <resource id="ip" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" maintenance="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
          <node name="n1" id="1" cached="true"/>
        </resource>
        <resource id="web" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" maintenance="false" managed="true" failed="true" failure_ignored="false" nodes_running_on="1">
          <node name="n1" id="1" cached="true"/>
        </resource>
      </group>
      <resource id="spare" resource_agent="ocf:pacemaker:Dummy" role="Stopped" target_role="Stopped" active="false" orphaned="false" blocked="false" maintenance="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
      <clone id="db-clone" multi_state="true" unique="false" maintenance="false" managed="true" disabled="false" failed="false" failure_ignored="false">
        <resource id="db" resource_agent="ocf:pacemaker:Stateful" role="Promoted" active="true" orphaned="false" blocked="false" maintenance="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
          <node name="n1" id="1" cached="true"/>
        </resource>
        <resource id="db" resource_agent="ocf:pacemaker:Stateful" role="Unpromoted" active="true" orphaned="false" blocked="false" maintenance="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
          <node name="n2" id="2" cached="true"/>
        </resource>
        <resource id="db" resource_agent="ocf:pacemaker:Stateful" role="Stopped" active="false" orphaned="false" blocked="false" maintenance="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
      </clone>
      <resource id="gateway" resource_agent="ocf:pacemaker:ping" role="Started" active="true" orphaned="false" blocked="false" maintenance="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="n1" id="1" cached="true"/>
      </resource>
    </resources>
    <node_attributes>
      <node name="n1">
        <attribute name="master-db" value="10"/>
        <attribute name="pingd" value="100" expected="200"/>
      </node>
      <node name="n2">
        <attribute name="master-db" value="5"/>
      </node>
    </node_attributes>
    <node_history>
      <node name="n1">
        <resource_history id="web" orphan="false" migration-threshold="1000000" fail-count="1" last-failure="Tue Nov 14 22:13:20 2023"/>
      </node>
    </node_history>
    <failures>
      <failure op_key="web_monitor_10000" node="n1" exitstatus="Not running" exitreason="no &amp;lt;pid&amp;gt; file" exitcode="7" call="3" status="Done" last-rc-change="2023-11-14 22:13:20Z" queued="0" exec="12" interval="10000" task="monitor"/>
    </failures>
  </cluster_status>
  <allocations_utilizations>
    <capacity node="n1" comment="Original">
      <cpu>4</cpu>
    </capacity>
    <capacity node="n2" comment="Original"/>
    <capacity node="n3" comment="Original"/>
    <node_weight function="pcmk__group_assign" node="n1" score="0" id="site"/>
    <node_weight function="pcmk__group_assign" node="n2" score="0" id="site"/>
    <node_weight function="pcmk__group_assign" node="n3" score="-INFINITY" id="site"/>
    <node_weight function="pcmk__group_assign" node="n1" score="0" id="ip"/>
    <node_weight function="pcmk__group_assign" node="n2" score="0" id="ip"/>
    <node_weight function="pcmk__group_assign" node="n3" score="-INFINITY" id="ip"/>
    <node_weight function="pcmk__group_assign" node="n1" score="0" id="web"/>
    <node_weight function="pcmk__group_assign" node="n2" score="0" id="web"/>
    <node_weight function="pcmk__group_assign" node="n3" score="0" id="web"/>
    <node_weight function="pcmk__primitive_assign" node="n1" score="0" id="ip"/>
    <node_weight function="pcmk__primitive_assign" node="n2" score="0" id="ip"/>
    <node_weight function="pcmk__primitive_assign" node="n3" score="-INFINITY" id="ip"/>
    <utilization resource="ip" node="n1" function="pcmk__assign_resource"/>
    <node_weight function="pcmk__primitive_assign" node="n1" score="0" id="web"/>
    <node_weight function="pcmk__primitive_assign" node="n2" score="-INFINITY" id="web"/>
    <node_weight function="pcmk__primitive_assign" node="n3" score="-INFINITY" id="web"/>
    <utilization resource="web" node="n1" function="pcmk__assign_resource"/>
    <node_weight function="pcmk__primitive_assign" node="n1" score="-INFINITY" id="spare"/>
    <node_weight function="pcmk__primitive_assign" node="n2" score="-INFINITY" id="spare"/>
    <node_weight function="pcmk__primitive_assign" node="n3" score="-INFINITY" id="spare"/>
    <node_weight function="pcmk__clone_assign" node="n1" score="0" id="db-clone"/>
    <node_weight function="pcmk__clone_assign" node="n2" score="0" id="db-clone"/>
    <node_weight function="pcmk__clone_assign" node="n3" score="-INFINITY" id="db-clone"/>
    <node_weight function="pcmk__clone_assign" node="n1" score="11" id="db:0"/>
    <node_weight function="pcmk__clone_assign" node="n2" score="0" id="db:0"/>
    <node_weight function="pcmk__clone_assign" node="n3" score="-INFINITY" id="db:0"/>
    <node_weight function="pcmk__clone_assign" node="n1" score="0" id="db:1"/>
    <node_weight function="pcmk__clone_assign" node="n2" score="6" id="db:1"/>
    <node_weight function="pcmk__clone_assign" node="n3" score="-INFINITY" id="db:1"/>
    <node_weight function="pcmk__clone_assign" node="n1" score="0" id="db:2"/>
    <node_weight function="pcmk__clone_assign" node="n2" score="0" id="db:2"/>
    <node_weight function="pcmk__clone_assign" node="n3" score="-INFINITY" id="db:2"/>
    <node_weight function="pcmk__primitive_assign" node="n1" score="11" id="db:0"/>
    <node_weight function="pcmk__primitive_assign" node="n2" score="0" id="db:0"/>
    <node_weight function="pcmk__primitive_assign" node="n3" score="-INFINITY" id="db:0"/>
    <utilization resource="db:0" node="n1" function="pcmk__assign_resource"/>
    <node_weight function="pcmk__primitive_assign" node="n1" score="-INFINITY" id="db:1"/>
    <node_weight function="pcmk__primitive_assign" node="n2" score="6" id="db:1"/>
    <node_weight function="pcmk__primitive_assign" node="n3" score="-INFINITY" id="db:1"/>
    <utilization resource="db:1" node="n2" function="pcmk__assign_resource"/>
    <node_weight function="pcmk__primitive_assign" node="n1" score="-INFINITY" id="db:2"/>
    <node_weight function="pcmk__primitive_assign" node="n2" score="-INFINITY" id="db:2"/>
    <node_weight function="pcmk__primitive_assign" node="n3" score="-INFINITY" id="db:2"/>
    <promotion_score id="db:0" score="10" node="n1"/>
    <promotion_score id="db:1" score="5" node="n2"/>
    <promotion_score id="db:2" score="-INFINITY"/>
    <node_weight function="pcmk__primitive_assign" node="n1" score="0" id="gateway"/>
    <node_weight function="pcmk__primitive_assign" node="n2" score="0" id="gateway"/>
    <node_weight function="pcmk__primitive_assign" node="n3" score="-INFINITY" id="gateway"/>
    <utilization resource="gateway" node="n2" function="pcmk__assign_resource"/>
    <capacity node="n1" comment="Remaining">
      <cpu>4</cpu>
    </capacity>
    <capacity node="n2" comment="Remaining"/>
    <capacity node="n3" comment="Remaining"/>
  </allocations_utilizations>
  <actions>
    <rsc_action action="recover" resource="web" node="n1"/>
    <rsc_action action="move" resource="gateway" source="n1" dest="n2"/>
  </actions>
  <transition>
    <pseudo_action task="site_stop_0"/>
    <rsc_action resource="ip" op="monitor" node="n3"/>
    <rsc_action resource="ip" op="monitor" node="n2"/>
    <rsc_action resource="web" op="monitor" node="n3"/>
    <rsc_action resource="web" op="monitor" node="n2"/>
    <rsc_action resource="web" op="stop" node="n1"/>
    <cluster_action task="clear_failcount" node="n1" id="web"/>
    <rsc_action resource="spare" op="monitor" node="n3"/>
    <rsc_action resource="spare" op="monitor" node="n2"/>
    <rsc_action resource="spare" op="monitor" node="n1"/>
    <rsc_action resource="gateway" op="stop" node="n1"/>
    <rsc_action resource="gateway" op="monitor" node="n3"/>
    <rsc_action resource="gateway" op="monitor" node="n2"/>
    <rsc_action resource="gateway" op="start" node="n2"/>
    <pseudo_action task="site_stopped_0"/>
    <pseudo_action task="site_start_0"/>
    <rsc_action resource="web" op="start" node="n1"/>
    <rsc_action resource="web" op="monitor" node="n1" interval="10000"/>
    <pseudo_action task="site_running_0"/>
  </transition>
  <revised_cluster_status>
    <nodes>
      <node name="n1" id="1" online="true" standby="false" standby_onfail="false" maintenance="false" pending="false" unclean="false" health="green" feature_set="&lt;3.15.1" shutdown="false" expected_up="true" is_dc="true" resources_running="3" type="member"/>
      <node name="n2" id="2" online="true" standby="false" standby_onfail="false" maintenance="false" pending="false" unclean="false" health="green" feature_set="&lt;3.15.1" shutdown="false" expected_up="true" is_dc="false" resources_running="2" type="member"/>
      <node name="n3" id="3" online="true" standby="false" standby_onfail="false" maintenance="false" pending="false" unclean="false" health="yellow" feature_set="&lt;3.15.1" shutdown="false" expected_up="true" is_dc="false" resources_running="0" type="member"/>
    </nodes>
    <resources>
      <group id="site" number_resources="2" maintenance="false" managed="true" disabled="false">
        <resource id="ip" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" maintenance="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
          <node name="n1" id="1" cached="true"/>
        </resource>
        <resource id="web" resource_agent="ocf:pacemaker:Dummy" role="Started" active="true" orphaned="false" blocked="false" maintenance="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
          <node name="n1" id="1" cached="true"/>
        </resource>
      </group>
      <resource id="spare" resource_agent="ocf:pacemaker:Dummy" role="Stopped" target_role="Stopped" active="false" orphaned="false" blocked="false" maintenance="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
      <clone id="db-clone" multi_state="true" unique="false" maintenance="false" managed="true" disabled="false" failed="false" failure_ignored="false">
        <resource id="db" resource_agent="ocf:pacemaker:Stateful" role="Promoted" active="true" orphaned="false" blocked="false" maintenance="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
          <node name="n1" id="1" cached="true"/>
        </resource>
        <resource id="db" resource_agent="ocf:pacemaker:Stateful" role="Unpromoted" active="true" orphaned="false" blocked="false" maintenance="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
          <node name="n2" id="2" cached="true"/>
        </resource>
        <resource id="db" resource_agent="ocf:pacemaker:Stateful" role="Stopped" active="false" orphaned="false" blocked="false" maintenance="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="0"/>
      </clone>
      <resource id="gateway" resource_agent="ocf:pacemaker:ping" role="Started" active="true" orphaned="false" blocked="false" maintenance="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="1">
        <node name="n2" id="2" cached="true"/>
      </resource>
    </resources>
    <node_attributes>
      <node name="n1">
        <attribute name="master-db" value="10"/>
        <attribute name="pingd" value="100"/>
      </node>
      <node name="n2">
        <attribute name="master-db" value="5"/>
      </node>
    </node_attributes>
    <node_history>
      <node name="n1">
        <resource_history id="web" orphan="false" migration-threshold="1000000" fail-count="1" last-failure="Tue Nov 14 22:13:20 2023"/>
      </node>
    </node_history>
    <failures>
      <failure op_key="web_monitor_10000" node="n1" exitstatus="Not running" exitreason="no &amp;lt;pid&amp;gt; file" exitcode="7" call="3" status="Done" last-rc-change="2023-11-14 22:13:20Z" queued="0" exec="12" interval="10000" task="monitor"/>
    </failures>
  </revised_cluster_status>
  <status code="0" message="OK"/>
</pacemaker-result>
