package readback

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

type graphElement struct {
	XMLName  xml.Name   `xml:"transition_graph"`
	Settings []xml.Attr `xml:",any,attr"`
	Synapses []struct {
		Priority int `xml:"priority,attr"`
		Set      struct {
			Action actionElement `xml:",any"`
		} `xml:"action_set"`
	} `xml:"synapse"`
}

type actionElement struct {
	XMLName      xml.Name
	Number       int             `xml:"id,attr"`
	Task         transition.Task `xml:"operation,attr"`
	Key          string          `xml:"operation_key,attr"`
	InternalKey  string          `xml:"internal_operation_key,attr"`
	Node         string          `xml:"on_node,attr"`
	NodeID       string          `xml:"on_node_uuid,attr"`
	Router       string          `xml:"router_node,attr"`
	ShutdownLock int64           `xml:"shutdown-lock,attr"`
	Primitive    *struct {
		ID       string `xml:"id,attr"`
		LongID   string `xml:"long-id,attr"`
		Class    string `xml:"class,attr"`
		Provider string `xml:"provider,attr"`
		Type     string `xml:"type,attr"`
	} `xml:"primitive"`
	Attributes struct {
		Named    []xml.Attr `xml:",any,attr"`
		Numbered []struct {
			Name  string `xml:"name,attr"`
			Value string `xml:"value,attr"`
		} `xml:"param"`
	} `xml:"attributes"`
	Downed      []nodeElement `xml:"downed>node"`
	Maintenance []nodeElement `xml:"maintenance>node"`
}

type nodeElement struct {
	ID            string `xml:"id,attr"`
	InMaintenance bool   `xml:"node_in_maintenance,attr"`
}

// parseGraph reads the actions of a graph. Their labels and edges come from the dot file.
func parseGraph(document []byte) (transition.Graph, error) {
	decoder := xml.NewDecoder(bytes.NewReader(document))
	decoder.Strict = false // parameter names are written as attribute names, valid or not
	var element graphElement
	if err := decoder.Decode(&element); err != nil {
		return transition.Graph{}, fmt.Errorf("graph: %w", err)
	}
	graph := transition.Graph{Settings: attributes(element.Settings)}
	for _, synapse := range element.Synapses {
		action := synapse.Set.Action.action()
		action.Priority = synapse.Priority
		graph.Synapses = append(graph.Synapses, action)
	}
	return graph, nil
}

func attributes(list []xml.Attr) []transition.Attribute {
	converted := make([]transition.Attribute, len(list))
	for i, attribute := range list {
		name := strings.TrimPrefix(attribute.Name.Space+":"+attribute.Name.Local, ":")
		converted[i] = transition.Attribute{Name: name, Value: attribute.Value}
	}
	return converted
}

func (e actionElement) action() *transition.Action {
	a := &transition.Action{Number: e.Number, Task: e.Task, Key: e.Key, InternalKey: e.InternalKey, Extras: e.extras()}
	a.Attributes.Own = attributes(e.Attributes.Named)
	slices.SortFunc(a.Attributes.Own, func(a, b transition.Attribute) int { return strings.Compare(a.Name, b.Name) })
	switch e.XMLName.Local {
	case "pseudo_event":
		a.Kind, a.Pseudo = transition.PseudoEvent, true
	case "crm_event":
		a.Kind = transition.ClusterEvent
	}
	if e.Node != "" {
		a.Node = &transition.ActionNode{Name: e.Node, ID: e.NodeID, Router: e.Router}
	}
	if p := e.Primitive; p != nil {
		a.Resource = &transition.ActionResource{
			Name: cmp.Or(p.LongID, p.ID), Element: "primitive", ID: p.ID, LongID: p.LongID,
			Class: p.Class, Provider: p.Provider, Type: p.Type,
		}
	} else if name, found := strings.CutSuffix(cmp.Or(e.InternalKey, e.Key), "_"+string(e.Task)+"_0"); found {
		a.Resource = &transition.ActionResource{Name: name}
	}
	return a
}

func (e actionElement) extras() *transition.ActionExtras {
	if e.ShutdownLock == 0 && len(e.Attributes.Numbered)+len(e.Downed)+len(e.Maintenance) == 0 {
		return nil
	}
	extras := &transition.ActionExtras{ShutdownLock: e.ShutdownLock}
	for _, parameter := range e.Attributes.Numbered {
		extras.Numbered = append(extras.Numbered, transition.Attribute(parameter))
	}
	for _, node := range e.Downed {
		extras.Downed = append(extras.Downed, node.ID)
	}
	for _, node := range e.Maintenance {
		extras.Maintenance = append(extras.Maintenance, transition.MaintenanceChange{NodeID: node.ID, On: node.InMaintenance})
	}
	return extras
}

// joinDot gives the graph's actions their labels and edges, and returns them
// with the blocked ones, which only the dot file has.
func joinDot(synapses []*transition.Action, dot string) ([]*transition.Action, error) {
	actions := make(map[int]*transition.Action, len(synapses))
	for _, action := range synapses {
		actions[action.Number] = action
	}
	for line := range strings.Lines(dot) {
		// A vertex line has its name in piece 1; an edge has its second name in piece 3.
		pieces := strings.Split(line, `"`)
		if len(pieces) < 5 || pieces[0] != "" {
			continue
		}
		first, err := vertex(actions, pieces[1])
		if err != nil {
			return nil, err
		}
		if pieces[2] != " -> " {
			if first.Fate == transition.Optional {
				first.Fate, first.Pseudo = transition.Blocked, strings.Contains(line, `fontcolor="orange"`)
				if strings.Contains(line, "style=bold") {
					first.Fate = transition.InGraph
				}
			}
			continue
		}
		then, err := vertex(actions, pieces[3])
		if err != nil {
			return nil, err
		}
		then.Inputs = append(then.Inputs, transition.Edge{First: first, Trigger: strings.Contains(pieces[4], "bold")})
	}
	maps.DeleteFunc(actions, func(_ int, a *transition.Action) bool { return a.Fate == transition.Optional })
	return slices.SortedFunc(maps.Values(actions), func(a, b *transition.Action) int { return a.Number - b.Number }), nil
}

// Saved rebuilds a transition's decisions, scores, actions and edges from what
// crm_simulate printed, and a dot file without action numbers. It has no Graph.
func Saved(printed, dot string) (t *transition.Transition, err error) {
	var numbered strings.Builder
	numbers := map[string]int{}
	for line := range strings.Lines(dot) {
		pieces := strings.Split(line, `"`)
		for i := 1; i < len(pieces) && (i == 1 || pieces[i-1] == " -> "); i += 2 {
			if numbers[pieces[i]] == 0 {
				numbers[pieces[i]] = len(numbers) + 1
			}
			pieces[i] += " (" + strconv.Itoa(numbers[pieces[i]]) + ")"
		}
		numbered.WriteString(strings.Join(pieces, `"`))
	}
	t = parseText(printed)
	t.Actions, err = joinDot(nil, numbered.String())
	return t, err
}

// vertex finds or creates the action that a dot file calls "LABEL [NODE] (NUMBER)".
func vertex(actions map[int]*transition.Action, name string) (*transition.Action, error) {
	end := strings.LastIndex(name, " (")
	number, err := strconv.Atoi(strings.Trim(name[end+1:], "()"))
	if end < 0 || err != nil {
		return nil, fmt.Errorf("dot file: %q has no action number, despite -V", name)
	}
	action := actions[number]
	if action == nil {
		action = &transition.Action{Number: number, Fate: transition.Optional}
		actions[number] = action
	}
	label, node := transition.SplitActionName(name[:end])
	action.Label = label
	action.ReadLabel()
	// Only the name shows this of an action that has an edge but no line of its own, as an unmanaged one has.
	action.Pseudo = action.Pseudo || node == ""
	if action.Node == nil && node != "" && node != "<none>" {
		action.Node = &transition.ActionNode{Name: node}
	}
	return action, nil
}
