package release

// The rules. Each is described in the table below.
const (
	ReleaseStamps Rule = iota
	NoUpgrade
	OldClasses
	Rkt
	PingNode
	MasterElement
	Lifetime
	RestartType
	RemoveAfterStop
	RoleAfterFailure
	CanFail
	Moon
	InstanceConstraints
	SerialFencing
	SuicideOnly
	NewOptionNames
	AnonymousByDefault
	OddThreshold
	SecondsTruncate
	UnsignedDurations
	Midnight
	JoinedOffset
	VersionPrefix
	TransientSetsOverwrite
	OperationSetsOverwrite
	EagerParameters
	WholeCIBReferences
	OwnElementReferences
	RuleScore
	EmptyValue
	LenientRules
	StartedRule
	OrRule
	ProviderMustMatch
	NoNodeFails
	RoleAttribute
	LiteralSource
	UnresolvedRulePasses
	OperationNodeRules
	AnyActionCounts
	OddExitCode
	EntryWithoutNode
	OldFailCounts
	UnmanagedParents
	RemoteWithoutQuorum
	MemberWithoutGroupLocations
	PrimariesCountTwice
	MemberPriorityOnly
	PrimaryRoleAfterMatch
	InactiveRank
	PromoteByAttribute
	GuestConnectionLock
	MissingCapacity
	OldEscapes
	SplitLists
	ZeroTimeout
	ProbeAgain
	FirstNotifyValue
	FirstActionValue
	FenceCarriesAttributes
	TransitionZero
	FencingTimeoutHeader
	InjectedCount
	ResultsWithoutNode
	OldResultTexts
	OddHealth
	PlainScoreLayout
	WholeUnits
	BundleCapacityLines
	ProfileOrder
	RemovedInXML
	ruleCount
)

// table holds all that the releases do differently from 3.0.0. Each rule is
// shown by the scenario of its name in scenarios/releases.
var table = [ruleCount]row{
	// What each release writes about itself.
	ReleaseStamps: {name: "release-stamps", in: allBut300, outputOnly: true,
		text:    "The release writes its own feature set into graphs and history, and reads a file with a higher one as an empty cluster.",
		earlyIn: only217, earlyText: "It schedules a file whatever its feature set."},

	// Forms that 2.1 has and 3.0 removed.
	NoUpgrade: {name: "no-upgrade", in: all21,
		text: "The configuration is not upgraded to schema 4.0: its old forms are valid, and its sets are neither sorted nor rid of duplicates."},
	OldClasses: {name: "old-classes", in: all21,
		text: "Resources of class upstart or nagios are ordinary resources."},
	Rkt: {name: "rkt", in: all21,
		text: "A bundle may run its containers with rkt."},
	PingNode: {name: "ping-node", in: all21,
		text: "A node of type ping is a cluster node that is always offline."},
	MasterElement: {name: "master-element", in: all21,
		text: "A <master> is promotable whatever its meta-attributes say."},
	Lifetime: {name: "lifetime", in: all21,
		text: "A constraint with a <lifetime> holds only while one of the rules there passes."},
	RestartType: {name: "restart-type", in: all21,
		text: "With restart-type=restart, an optional ordering restarts the later resource whenever the earlier one starts."},
	RemoveAfterStop: {name: "remove-after-stop", in: all21,
		text: "With the option remove-after-stop, each stop is followed by a clean-up of the resource on that node."},
	RoleAfterFailure: {name: "role-after-failure", in: all21,
		text: "An operation's role_after_failure sets the role in which its failure leaves the resource."},
	CanFail: {name: "can-fail", in: all21, outputOnly: true,
		text: "An operation's can_fail is passed on in the graph."},
	Moon: {name: "moon", in: all21,
		text: "A date_spec may test the phase of the moon."},
	InstanceConstraints: {name: "instance-constraints", in: all21,
		text:    `Under validate-with="pacemaker-next" or "none", a constraint may aim at one instance of a clone.`,
		earlyIn: only217, earlyText: `Only under "none".`},

	// Values, sets and options.
	SerialFencing: {name: "serial-fencing", in: all21,
		text: "concurrent-fencing defaults to false, so nodes are fenced one after another. RHEL's and SUSE's builds lack this rule."},
	SuicideOnly: {name: "suicide-only", in: upTo218,
		text: "no-quorum-policy=fence is invalid and acts as stop; the value is spelled suicide."},
	NewOptionNames: {name: "new-option-names", in: only302,
		text: "Cluster options have new names, such as fencing-enabled for stonith-enabled, which win over the old ones."},
	AnonymousByDefault: {name: "anonymous-by-default", in: all21,
		text: "A clone is anonymous unless globally-unique says otherwise, even with clone-node-max above 1."},
	OddThreshold: {name: "odd-threshold", in: all21,
		text: "A negative migration-threshold acts as 1, and one that is not a score turns the threshold off."},
	SecondsTruncate: {name: "seconds-truncate", in: all21,
		text: "Durations that count in whole seconds, such as failure-timeout, are rounded down, so under a second is 0."},
	UnsignedDurations: {name: "unsigned-durations", in: only217,
		text: "A duration with a leading + is invalid."},
	Midnight: {name: "midnight", in: upTo218,
		text: "A time that is carried forward to exactly midnight falls on the next day, as it should."},
	JoinedOffset: {name: "joined-offset", in: only302,
		text: "An offset straight after a time of day, as in 10:00:00+02:00, is read as it is meant."},
	VersionPrefix: {name: "version-prefix", in: only302,
		text: "Only the leading dotted numbers of a version are compared."},
	TransientSetsOverwrite: {name: "transient-sets-overwrite", in: all21,
		text: "Within a set of transient node attributes the last duplicate wins, and #default deletes the permanent attribute."},
	OperationSetsOverwrite: {name: "operation-sets-overwrite", in: all21,
		text: "Within a set of an operation's meta-attributes the last duplicate wins, and #default erases the value from op_defaults."},
	EagerParameters: {name: "eager-parameters", in: all21, outputOnly: true,
		text: "Every resource's parameters are evaluated, so date rules among them always feed the recheck time."},
	WholeCIBReferences: {name: "whole-cib-references", in: only217,
		text: "An id-ref on a set or a pair is looked up in the whole CIB, even from inside a clone, bundle or template."},
	OwnElementReferences: {name: "own-element-references", in: only302,
		text: "Inside a resource, an id-ref on a set or a rule sees only that resource's element; one on a pair sees the whole CIB."},

	// Rules and expressions.
	RuleScore: {name: "rule-score", in: all21,
		text: "A location rule with score-attribute bans the nodes that lack the attribute, and a value that is not a score counts as 0."},
	EmptyValue: {name: "empty-value", in: all21,
		text:    `An expression with value="" compares with an undefined value, not with the empty string.`,
		earlyIn: only217, earlyText: "Only in location rules."},
	LenientRules: {name: "lenient-rules", in: all21,
		text: "Some mistakes in an expression, such as a value beside defined or an invalid range of dates, are overlooked and do not make it fail."},
	StartedRule: {name: "started-rule", in: only217,
		text: "A location whose rule has role=Started changes no score."},
	OrRule: {name: "or-rule", in: only217,
		text: "A location whose rule has boolean-op=or adds the node's base score to its own."},
	ProviderMustMatch: {name: "provider-must-match", in: only217,
		text: "An rsc_expression without a provider matches only resources that have none."},
	NoNodeFails: {name: "no-node-fails", in: only217,
		text: "Where there is no node to test, every attribute expression fails, not_defined and ne included."},
	RoleAttribute: {name: "role-attribute", in: only217,
		text: "An expression on the attribute #role always fails."},
	LiteralSource: {name: "literal-source", in: only217,
		text: "value-source is ignored outside location rules."},
	UnresolvedRulePasses: {name: "unresolved-rule-passes", in: only217,
		text: "A rule whose id-ref resolves to nothing passes."},
	OperationNodeRules: {name: "operation-node-rules", in: all21,
		text: "Rules in an operation's meta-attributes and in op_defaults can test the node's attributes."},

	// History and fencing.
	AnyActionCounts: {name: "any-action-counts", in: all21,
		text: "The result of an operation of any name counts, so a failure of one that Pacemaker does not know leads to recovery."},
	OddExitCode: {name: "odd-exit-code", in: all21,
		text: "A result whose exit code is missing or out of range counts as exit code 1, and is not ignored."},
	EntryWithoutNode: {name: "entry-without-node", in: all21,
		text: "A history entry without on_node belongs to the node under which it stands."},
	OldFailCounts: {name: "old-fail-counts", in: all21,
		text: "In a file with a feature set below 3.0.13, fail counts are kept for each resource, not for each operation."},
	UnmanagedParents: {name: "unmanaged-parents", in: since2110,
		text: "The group or clone of an unmanaged resource counts as active on its node even if that node is offline."},
	RemoteWithoutQuorum: {name: "remote-without-quorum", in: since2110,
		text:    "Without quorum, a remote node is not fenced while a node that could host its connection is offline, unless fence-remote-without-quorum is true.",
		earlyIn: late21, earlyText: "That option defaults to true."},

	// Placement and promotion.
	MemberWithoutGroupLocations: {name: "member-without-group-locations", in: only217,
		text: "When a later member of a group is colocated with a resource, the group's locations do not draw that resource."},
	PrimariesCountTwice: {name: "primaries-count-twice", in: only217,
		text: "When a promoted role is colocated with a resource, that resource's own scores also count towards promotion."},
	MemberPriorityOnly: {name: "member-priority-only", in: only217,
		text: "A colocation of a member of a promotable group changes the member's promotion priority, not the group's."},
	PrimaryRoleAfterMatch: {name: "primary-role-after-match", in: only217,
		text: "In a colocation of a promoted role, the primary's role is looked at only where the nodes match."},
	InactiveRank: {name: "inactive-rank", in: only217, outputOnly: true,
		text: "An instance that has no node keeps its promotion score, which is normally 0."},
	PromoteByAttribute: {name: "promote-by-attribute", in: only302,
		text: "A colocation with a promoted role finds the instance by its node-attribute, not by node."},
	GuestConnectionLock: {name: "guest-connection-lock", in: only217,
		text: "shutdown-lock also holds the connections of guest nodes."},
	MissingCapacity: {name: "missing-capacity", in: upTo218,
		text: "A resource that uses a kind of capacity which its node lacks leaves that capacity at 0, not below."},

	// Actions, digests and the graph.
	OldEscapes: {name: "old-escapes", in: only217,
		text: "Digests and XML escape apostrophes, tabs and line breaks in an older way, so other releases take such a parameter for changed."},
	SplitLists: {name: "split-lists", in: only302,
		text: "The lists of parameters in a history entry are split at spaces, so their first and last names need no space around them."},
	ZeroTimeout: {name: "zero-timeout", in: only217,
		text: "An operation's timeout of 0 stays 0, and does not become 20 seconds."},
	ProbeAgain: {name: "probe-again", in: all21,
		text: "A node whose attribute probe_complete is false gets one probe_again action in place of its probes."},
	FirstNotifyValue: {name: "first-notify-value", in: only217, outputOnly: true,
		text: "An action that already lists a resource stopped by fencing keeps that list in its notification data."},
	FirstActionValue: {name: "first-action-value", in: only217, outputOnly: true,
		text: "A configured record-pending stands on migrate_to, and a cancellation names the oldest call of its operation."},
	FenceCarriesAttributes: {name: "fence-carries-attributes", in: all21, outputOnly: true,
		text: "A fencing action carries all the attributes of its node."},
	TransitionZero: {name: "transition-zero", in: upTo218, outputOnly: true,
		text: "Transitions are numbered from 0."},
	FencingTimeoutHeader: {name: "fencing-timeout-header", in: only302, outputOnly: true,
		text: "The graph's attribute stonith-timeout is named fencing-timeout."},

	// crm_simulate.
	InjectedCount: {name: "injected-count", in: upTo219,
		text:    "A simulated failure adds 1 to the fail count, even that of a start or a stop.",
		earlyIn: only217, earlyText: "The sum is printed as value++."},
	ResultsWithoutNode: {name: "results-without-node", in: all21, outputOnly: true,
		text: "Simulated history entries are written without on_node."},
	OldResultTexts: {name: "old-result-texts", in: all21, outputOnly: true,
		text: `Exit codes and statuses are described in older words, such as "not running" and "Timed Out".`},
	OddHealth: {name: "odd-health", in: all21, outputOnly: true,
		text: "A health attribute that is not a score counts as 0 for the node's colour."},
	PlainScoreLayout: {name: "plain-score-layout", in: only217, outputOnly: true,
		text: "With scores or utilization, crm_simulate prints lists without bullets or labels."},
	WholeUnits: {name: "whole-units", in: only217, outputOnly: true,
		text: "The note on private parameters gives a minute as 60s, and an hour as 60m."},
	BundleCapacityLines: {name: "bundle-capacity-lines", in: since301, outputOnly: true,
		text: "Bundle nodes get no lines of original and remaining capacity."},
	ProfileOrder: {name: "profile-order", in: since301, outputOnly: true,
		text: "crm_simulate --profile takes its files in alphabetical order."},
	RemovedInXML: {name: "removed-in-xml", in: only302, outputOnly: true,
		text: "XML output has the attribute removed beside orphaned."},
}
