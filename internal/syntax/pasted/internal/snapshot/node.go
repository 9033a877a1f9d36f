package snapshot

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/scheduler/transition"
)

// mostNames bounds the search for the end of a list in brackets.
const mostNames = 2000

// readNames takes "[ a b ]", without dots, or the ids that a detailed list has in parentheses.
func (r *Reader) readNames() []string {
	inner, closed := r.Enclosed("[", "]", mostNames)
	if !closed {
		r.fail("this list of nodes has no closing bracket")
	}
	return slices.DeleteFunc(strings.Fields(strings.ReplaceAll(inner, ",", " ")), func(word string) bool { return word[0] == '(' || strings.Trim(word, ".…") == "" })
}

func kindOf(label string) transition.NodeKind {
	switch {
	case strings.HasPrefix(label, "Remote"):
		return transition.RemoteNode
	case strings.HasPrefix(label, "Guest"), strings.HasPrefix(label, "Container"):
		return transition.GuestNode
	}
	return transition.ClusterNode
}

// addNode takes a name as it is printed: a guest's can be followed by its host, or by its launcher.
func (r *Reader) addNode(name string, kind transition.NodeKind) *Node {
	node := &Node{Kind: kind, Line: r.line}
	node.Name, node.Host, _ = strings.Cut(name, "@")
	if kind == transition.GuestNode {
		node.Name, node.Launcher, _ = strings.Cut(node.Name, ":")
	}
	s := r.once("node " + node.Name)
	s.Nodes, s.Shows[Nodes] = append(s.Nodes, node), true
	if r.warned {
		s.Options, r.warned = append(s.Options, Fencing), false
	}
	return node
}

func (r *Reader) readNodes() bool {
	label := r.Peek()
	switch {
	case r.Sees("Online:|OFFLINE:|RemoteOnline:|RemoteOFFLINE:|GuestOnline:|Containers: [|[%"):
		r.once(r.Word())
		r.Interrupt()
		// A list's archive writes " at " for what looks like the @ of an address.
		for name := range strings.FieldsSeq(strings.ReplaceAll(strings.Join(r.readNames(), " "), " at ", "@")) {
			r.addNode(name, kindOf(label)).Online = !strings.HasSuffix(strings.ToUpper(label), "OFFLINE:")
		}
		return true
	case (r.under == nodeTable || r.under == remoteTable) && (r.Match("Online:|Standby:|Maintenance:|Offline:") || r.Match("Standby with resource(s) running:")):
		for !r.AtStart() {
			node := r.addNode(r.Word(), transition.ClusterNode)
			if r.under == remoteTable {
				node.Kind = transition.RemoteNode
			}
			node.Online, node.Standby, node.Maintenance = label != "Offline:", strings.HasPrefix(label, "Standby"), label == "Maintenance:"
		}
		return true
	}
	var name string
	ahead := *r.Cursor
	if !ahead.Match("Node|Node:|RemoteNode|GuestNode|ContainerNode") || label == "node" || !ahead.Match("%:", &name) && !ahead.Match("% (%):", &name) {
		return false
	}
	switch {
	case slices.Contains([]string{"online", "offline", "standby", "unclean", "pending", "maintenance"}, strings.ToLower(strings.TrimRight(ahead.Peek(), ",:"))) && !ahead.Sees("% :"):
		*r.Cursor = ahead
		r.Interrupt()
		r.readNodeState(r.addNode(name, kindOf(label)))
	case r.under == Attributes || r.under == Counts:
		*r.Cursor = ahead
		r.node, _, _ = strings.Cut(name, "@")
		if connectivity := ""; r.Adjacent() && r.Match("pingd=%", &connectivity) { // the one attribute that Pacemaker 1.0 showed
			r.present.Attributes = append(r.present.Attributes, Attribute{r.node, "pingd", connectivity})
		}
	default:
		return false
	}
	return true
}

func (r *Reader) readNodeState(node *Node) {
	state := []string{r.Word()}
	for {
		const mostWords = 4
		note, found := r.Enclosed("(", ")", mostWords)
		if !found {
			break
		}
		state = append(state, note)
	}
	says := func(word string) bool { return strings.Contains(strings.ToLower(strings.Join(state, " ")), word) }
	node.Unclean, node.Pending, node.Standby, node.Maintenance = says("unclean"), says("pending"), says("standby"), says("maintenance")
	node.Online = !says("offline") && !node.Pending
	for _, health := range []string{"red", "yellow"} {
		if says("health is " + health) {
			node.Health = health
		}
	}
	r.node = node.Name // crm_mon --group-by-node goes on with what runs there
}

// readDetail reads a line under a heading: an attribute, a fail count, a ticket or a ban.
func (r *Reader) readDetail() bool {
	var name, word, node string
	switch ahead := *r.Cursor; {
	case r.under == Counts && r.node != "" && r.Sees("%: migration-threshold=%") && r.Match("%:", &name):
		r.readCount(name)
	case r.under == Counts && r.Sees("(%) %:"): // an operation, from crm_mon --operations
		r.SkipLine()
	case r.under == Attributes && r.node != "" && r.Adjacent() && (ahead.Match("% :", &name) || ahead.Match("%:", &name) && !r.AtStart()) && scan.IsName(name):
		*r.Cursor = ahead
		r.present.Attributes = append(r.present.Attributes, Attribute{r.node, name, r.readValue()})
	case (r.under == tickets || r.askedForTickets && r.AtStart()) && ahead.Match("%:|% %", &name, &word) && slices.Contains([]string{"granted", "revoked"}, strings.TrimSuffix(word, ",")):
		*r.Cursor = ahead
		r.snapshot().Tickets = append(r.snapshot().Tickets, Ticket{name, strings.HasPrefix(word, "granted"), r.Match("[standby]|[standby],")})
	case r.Match("% prevents % from running on %", &name, &word, &node):
		r.snapshot().Bans = append(r.snapshot().Bans, Ban{ID: name, Resource: word, Node: node, Line: r.line})
	case r.Match("% prevents % from running as Master|Promoted on %", &name, &word, &node):
		r.snapshot().Bans = append(r.snapshot().Bans, Ban{ID: name, Resource: word, Node: node, Role: transition.Promoted.String(), Line: r.line})
	case r.Match("Failcounts for resource '%'", &name) || r.Match("Failcounts for %", &name):
		r.Interrupt()
		r.counted = name
	case r.counted != "" && r.Adjacent() && ahead.Match("%: %", &node, &word):
		count, valid := transition.ParseScore(word)
		if !valid {
			return false
		}
		*r.Cursor, r.snapshot().Counts = ahead, append(r.snapshot().Counts, Count{Resource: r.counted, Node: node, Count: count})
	default:
		return false
	}
	return true
}

// readValue takes an attribute's value, without what crm_mon says about connectivity.
func (r *Reader) readValue() string {
	var words []string
	for !r.Sees("*|+|:") && !scan.IsRemark(r.Peek()) && (!r.AtStart() || r.beforeBullet() || len(words) == 0 && r.Adjacent() && !r.Sees("%:") && !r.Sees("% :|%:")) {
		words = append(words, r.Word())
	}
	if r.Match(": Connectivity is %") {
		r.Match("(Expected=%)")
	}
	return strings.Join(words, " ")
}

// beforeBullet reports whether a line can only be the rest of an item, since it has no bullet of its own and the list goes on after it.
func (r *Reader) beforeBullet() bool {
	ahead := *r.Cursor
	ahead.SkipLine()
	return r.Wrapped() && !strings.Contains(r.Rest(), ":") && ahead.Adjacent() && ahead.Sees("*|+")
}

func (r *Reader) readCount(resource string) {
	count := Count{Resource: resource, Node: r.node}
	var text string
	r.Match("migration-threshold=%", &text)
	count.Threshold, _ = transition.ParseScore(strings.TrimSuffix(text, ":"))
	if r.Match("fail-count=%", &text) {
		count.Count, _ = transition.ParseScore(strings.TrimSuffix(text, ":"))
	}
	if r.Sees("last-failure=%") {
		count.When = readDate(r.Cursor)
	}
	if count.Count != 0 {
		r.present.Counts = append(r.present.Counts, count)
	}
}
