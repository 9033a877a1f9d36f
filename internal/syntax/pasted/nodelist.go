package pasted

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/transition"
)

// listedNode is what "crm node show" prints of a node: "NAME(ID): TYPE(offline)", and then its permanent attributes.
type listedNode struct {
	*draft.Element
	kind    string
	offline bool
	// telling says that it has something which a line such as "Severity: normal" would not.
	telling bool
}

func (s *sorter) readNodeList() (found bool, _ error) {
	if s.askedForNodes && s.readMembership() {
		return true, nil
	} else if !strings.HasSuffix(s.Peek(), ":") || !s.AtStart() || s.Line().Typed || s.Line().Number < s.noNodeList {
		return false, nil
	}
	var nodes []*listedNode
	ahead, members := *s.Cursor, 0
	for node := readNodeHeading(&ahead); node != nil; node = readNodeHeading(&ahead) {
		if err := node.readAttributes(&ahead); err != nil {
			return true, err
		}
		if nodes = append(nodes, node); node.kind == "member" {
			members++
		}
		if !ahead.Adjacent() && len(node.Children) == 0 && !node.telling {
			break
		}
	}
	if nodes == nil {
		return false, nil
	} else if !s.askedForNodes && members < 2 && !slices.ContainsFunc(nodes, func(node *listedNode) bool { return node.telling }) {
		s.noNodeList = cmp.Or(ahead.Line().Number, math.MaxInt)
		return false, nil
	}
	s.listing.Close()
	s.addNodeList(nodes)
	*s.Cursor = ahead
	return true, nil
}

// readMembership reads what "crm_node --list" prints: "ID NAME member", or "lost".
func (s *sorter) readMembership() bool {
	var nodes []*listedNode
	var id, name string
	ahead := *s.Cursor
	for line := ahead.Line(); !line.Typed && ahead.Sees("% % member|lost") && strings.Trim(ahead.Peek(), "0123456789") == ""; line = ahead.Line() {
		ahead.Match("% %", &id, &name)
		nodes = append(nodes, &listedNode{Element: draft.New(line.Number, "node", "uname", name, "id", id), offline: ahead.Word() == "lost"})
	}
	if nodes != nil {
		s.addNodeList(nodes)
		*s.Cursor = ahead
	}
	return nodes != nil
}

// asksForNodes recognises the command, as typed at a shell or at crmsh's own prompt.
func asksForNodes(text string) bool {
	_, command, _ := strings.Cut(text, "crm")
	return slices.ContainsFunc([]string{" node show", " node list", "_node -l", "_node --list"}, func(words string) bool { return strings.HasPrefix(command, words) })
}

func readNodeHeading(c *scan.Cursor) *listedNode {
	var label string
	ahead, line := *c, c.Line()
	if line.Typed || !ahead.Match("%:", &label) || ahead.AtStart() && !ahead.Wrapped() {
		return nil
	}
	name, id, hasID := strings.Cut(strings.TrimSuffix(label, ")"), "(")
	kind, offline := strings.CutSuffix(ahead.Word(), "(offline)")
	if !slices.Contains([]string{"member", "normal", "remote", "ping"}, kind) || !scan.IsName(name) || hasID && !scan.IsName(id) {
		return nil
	}
	if skipRemark(&ahead); !ahead.AtStart() && !scan.IsPair(ahead.Peek()) && !strings.HasSuffix(ahead.Peek(), ":") {
		return nil
	}
	node := &listedNode{Element: draft.New(line.Number, "node", "uname", name, "id", id), kind: kind, offline: offline, telling: hasID || offline}
	if *c = ahead; kind == "remote" || kind == "ping" {
		node.Set("type", kind)
	}
	return node
}

func skipRemark(c *scan.Cursor) {
	if !c.AtStart() && (scan.IsRemark(c.Peek()) || c.Peek()[0] == '(') {
		c.SkipLine()
	}
}

// readAttributes takes NAME=VALUE, or "NAME: VALUE" as crmsh 1 printed them. Later releases print only the node's description and score so.
func (n *listedNode) readAttributes(c *scan.Cursor) (err error) {
	for ; c.Adjacent(); skipRemark(c) {
		line, ahead := c.Line().Number, *c
		name, labels := strings.CutSuffix(c.Peek(), ":")
		var text string
		switch {
		case scan.IsPair(c.Peek()):
			if name, text, err = c.Pair(); err != nil {
				return err
			}
			n.telling = true
		case !labels || !scan.IsName(name) || readNodeHeading(&ahead) != nil || beginsItem(*c) || isMessage(c.Peek()):
			return nil
		case c.Indent() <= 0 && unicode.IsUpper(rune(name[0])):
			return nil // a heading of the poster's
		default:
			n.telling = n.telling || c.Indent() > 0 && !unicode.IsUpper(rune(name[0])) || name == "standby" || name == "maintenance"
			c.Word()
			text = readToLabel(c)
		}
		switch {
		case labels && name == "score":
			n.Set(name, text)
		case !labels || name != "description":
			n.Ensure(draft.Parameters).AddPair(line, name, text)
		}
	}
	return nil
}

// readToLabel takes the rest of a line, short of anything that has been run together with it.
func readToLabel(c *scan.Cursor) string {
	var words []string
	for !c.AtStart() && !scan.IsRemark(c.Peek()) && (words == nil || !strings.HasSuffix(c.Peek(), ":") && !scan.IsPair(c.Peek())) {
		words = append(words, c.Word())
	}
	return strings.Join(words, " ")
}

// addNodeList adds the nodes to the configuration. It is a status too if one is offline, since crmsh says nothing of the others.
func (s *sorter) addNodeList(nodes []*listedNode) {
	block := draft.NewBlock(draft.NodeList, s.Depth(), s.Line().Number)
	status := &snapshot.Snapshot{First: block.First, Depth: block.Depth, Shows: map[snapshot.Part]bool{snapshot.Nodes: true}}
	for _, node := range nodes {
		for e := range block.Add(draft.Nodes, node.Element).All() {
			block.Last, status.Last = e.Line, e.Line
		}
		shown := &snapshot.Node{
			Name: node.Get("uname"), Kind: transition.ClusterNode, Online: !node.offline, Line: node.Line,
			Standby: value.IsTrue(node.Value(draft.Parameters, "standby")), Maintenance: value.IsTrue(node.Value(draft.Parameters, "maintenance")),
		}
		if node.kind != "remote" {
			status.Nodes = append(status.Nodes, shown)
		}
	}
	if s.blocks = append(s.blocks, block); slices.ContainsFunc(status.Nodes, func(node *snapshot.Node) bool { return !node.Online }) {
		s.snapshots = append(s.snapshots, status)
	}
}
