package scrub

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

// pairKind says what the pairs of a set are, as far as scrubbing cares.
type pairKind uint8

const (
	parameter pairKind = iota
	meta
	clusterOption
	nodeAttribute
	utilization
)

func kindOfPairs(kind cib.SetKind) pairKind {
	switch kind {
	case cib.ClusterOptions:
		return clusterOption
	case cib.NodeAttributes:
		return nodeAttribute
	case cib.NodeUtilization, cib.ResourceUtilization:
		return utilization
	case cib.ResourceMeta, cib.OperationMeta, cib.ResourceDefaults, cib.OperationDefaults:
		return meta
	}
	return parameter
}

const digits = "0123456789"

// The names whose values Pacemaker reads as a keyword, a number or a time.
const (
	operationSettings = `interval timeout on-fail role enabled record-pending start-delay interval-origin`
	metaSettings      = operationSettings + ` priority resource-stickiness migration-threshold failure-timeout critical notify
		allow-migrate multiple-active is-managed maintenance globally-unique promotable target-role requires provides
		ordered collocated interleave clone-max clone-min clone-node-max promoted-max promoted-node-max master-max
		master-node-max allow-unhealthy-nodes container-attribute-target remote-connect-timeout remote-allow-migrate
		internal_rsc restart-type can_fail role_after_failure`
	parameterSettings = `reconnect_interval pcmk_monitor_timeout`
	attributeSettings = `standby maintenance probe_complete shutdown terminate resource-discovery-enabled #node-unfenced #kind #is_dc`
	dateFields        = `years months weeks days hours minutes seconds monthdays yeardays yearsdays weekyears weekdays moon`
)

// keywords are the values, besides numbers and times, that a setting can keep. Case does not count.
const keywords = `true false on off yes no y n default infinity +infinity -infinity inf -inf red yellow green epoch
	stopped started promoted unpromoted master slave start stop promote demote
	freeze ignore fence suicide panic reboot poweroff utilization minimal balanced none migrate-on-red only-green progressive custom
	nothing quorum fencing unfencing restart migrate block standby restart-container
	stop_only stop_start stop_unexpected host cluster remote container member ping online offline down pending banned
	optional mandatory serialize always never exclusive group listed and or
	lt gt lte gte eq ne defined not_defined in_range date_spec string integer number version literal param meta`

// scenarioWords are the other words of claims and commands.
const scenarioWords = `expect transition settle within until node crash attr fail running pcs resource constraint property
	recover move re-promote reload blocked probe monitor cancel notify unfence idle unsettled differs before given score promotion role failure warning note`

// hostParameters are the parameters of common agents that hold host names or addresses.
const hostParameters = `addr server ip ipaddr ipv6addr address gateway host hostname nodename plug host_list hostlist node_list pcmk_host_list pcmk_host_map`

// generatedParameters are those of the resources that Pacemaker makes for bundles and guests.
const generatedParameters = `addr port image allow_pull force_kill reuse run_opts mount_points run_cmd monitor_cmd ip nic cidr_netmask CRM_meta_timeout`

// ownNames mean something to Pacemaker, so they stay whole even if a host's name is a part of one.
const ownNames = metaSettings + ` ` + parameterSettings + ` ` + attributeSettings + ` ` + generatedParameters + `
	cluster-name dc-version site-name container remote-node remote-addr remote-port restart-parameters passwd password user id
	#uname #id #cluster-name #site-name #digests-all #digests-secure
	ocf lsb systemd nagios upstart rkt service stonith heartbeat pacemaker remote docker podman IPaddr2
	start stop monitor promote demote migrate migrate_to migrate_from reload reload-agent asyncmon cancel`

var wordLists = sync.OnceValue(func() map[string]*stringSet {
	lists := map[string]*stringSet{}
	for _, list := range []string{operationSettings, metaSettings, parameterSettings, attributeSettings, dateFields, keywords, scenarioWords, hostParameters, ownNames} {
		lists[list] = new(stringSet)
		lists[list].add(strings.Fields(list)...)
	}
	return lists
})

// optionSettings are the cluster options, in any release and under either name, that hold no free text.
var optionSettings = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{"load-threshold": true, option.StonithWatchdogTimeout: true}
	for _, r := range release.Known() {
		for _, o := range option.All(r) {
			if o.Type != option.Text || names[o.Name] {
				names[o.Name], names[cmp.Or(o.NewName, o.Name)] = true, true
			}
		}
	}
	return names
})

// listed reports whether a word is in one of the lists above.
func listed(list, word string) bool { return wordLists()[list].has[word] }

func isSetting(kind pairKind, name string) bool {
	switch kind {
	case clusterOption:
		return optionSettings()[name]
	case meta:
		return listed(metaSettings, name)
	case nodeAttribute:
		return listed(attributeSettings, name) || forms().ownAttribute.MatchString(name)
	case parameter:
		return listed(parameterSettings, name)
	}
	return kind == utilization
}

func holdsHosts(kind pairKind, name string) bool {
	return (kind == parameter && listed(hostParameters, name)) || (kind == meta && name == "remote-addr")
}

// hostItems matches each item of a parameter that holds hosts.
func hostItems(name string) *regexp.Regexp {
	if name == "pcmk_host_map" {
		return forms().mapItem
	}
	return forms().listItem
}

// isPlaceholder reports whether a value has a meaning of its own, whatever its name.
func isPlaceholder(value string) bool {
	return value == "" || cib.IsMasked(value) || strings.EqualFold(value, "#default") || strings.EqualFold(value, "#uname")
}

type textForms struct {
	quantity, unit, isoDuration, date, span, number, version *regexp.Regexp
	ownAttribute, operationKey, unfenced                     *regexp.Regexp
	hostName, domainName, ipv4, ipv6, mac                    *regexp.Regexp
	listItem, mapItem, word, submatch                        *regexp.Regexp
}

var forms = sync.OnceValue(func() *textForms {
	const octet = `(?:25[0-5]|2[0-4]\d|[01]?\d?\d)`
	return &textForms{
		quantity:    regexp.MustCompile(`^\s*[+-]?\d+(?:\.\d*)?\s*(?i:ms|us|[smh%])?`),
		unit:        regexp.MustCompile(`^(?i:|ec|ecs|econds?|in|ins|inutes?|r|rs|ours?|d|days?)\s*$`),
		isoDuration: regexp.MustCompile(`^P(?:T?-?\d+[YMWDHS])+$`),
		date:        regexp.MustCompile(`^(?i:epoch)|^(?:\d{4}[\dW-]*|T?\d\d:[\d:]+)(?:[T ]\d[\d:]*(?:\.\d+)?)?(?: *Z| *[+-][\d:]+| +[\d:]+)?`),
		span:        regexp.MustCompile(`^\d*-\d*$`),
		number:      regexp.MustCompile(`^\s*[+-]?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?`),
		version:     regexp.MustCompile(`^\d+(?:[.-]\d+)*`),

		ownAttribute: regexp.MustCompile(`^(#health|master-|fail-count-|last-failure-)([^#]*)(?:(#)(.+)(_\d+))?`),
		operationKey: regexp.MustCompile(`^(:\d+)?_(.+)(_\d+)$`),
		unfenced:     regexp.MustCompile(`([^,]+):([^,:]+):([0-9a-f]{32})`),

		hostName:   regexp.MustCompile(`^[\pL\d_.-]*\pL[\pL\d_.-]*$`),
		domainName: regexp.MustCompile(`(?i)((?:[a-z\d]+(?:-+[a-z\d]+)*\.)+(?:com|org|net|edu|gov|mil|int|info|biz|cloud|corp|local|localdomain|lan|internal|intra|home|site|test|example|invalid|[a-z]{2}))(?:[^a-z\d]|$)`),
		ipv4:       regexp.MustCompile(`(?:^|\D)(` + octet + `(?:(?:\.` + octet + `){3}|(?:-` + octet + `){3}|(?:_` + octet + `){3}))(?:\D|$)`),
		ipv6:       regexp.MustCompile(`(?i)(?:^|[^a-z\d])((?:[23][\da-f]{3}|f[cde][\da-f]{2})(?:[.:_-]{1,2}[\da-f]{1,4}){2,7}|(?:[23][\da-f]{3}|f[cde][\da-f]{2})(?:::|\.\.|--|__)[\da-f]{1,4})(?:[^a-z\d]|$)`),
		mac:        regexp.MustCompile(`(?i)(?:^|[^a-z\d])([\da-f]{2}(?:(?:[.:_-][\da-f]{2}){5}|[\da-f]{10}))(?:[^a-z\d]|$)`),

		listItem: regexp.MustCompile(`[^\s,;]+`),
		mapItem:  regexp.MustCompile(`[^\s,;:=]+`),
		word:     regexp.MustCompile(`[^\s'"]+`),
		submatch: regexp.MustCompile(`%\d`),
	}
})
