package build

import (
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
)

var connectionAgent = cib.Agent{Class: "ocf", Provider: "pacemaker", Type: "remote"}

// addRemoteNodes makes the remote and guest nodes that resources imply, and
// returns the guests' connections. It reads the elements as written, so
// templates, rules and defaults play no part.
func (b *Builder) addRemoteNodes() (connections []*cib.Resource) {
	addGuest := func(launcher *cib.Resource) {
		if connection := guestConnection(launcher); connection != nil {
			connections = append(connections, connection)
			b.remoteNode(connection.ID)
		}
	}
	for _, element := range b.configuration.Resources {
		switch {
		case element.Agent.IsConnection():
			b.remoteNode(element.ID)
		case element.Kind == cib.Primitive:
			addGuest(element)
		case element.Kind == cib.Group:
			for _, member := range element.Children {
				addGuest(member)
			}
		}
	}
	return connections
}

func (b *Builder) remoteNode(name string) *model.Node {
	if node := b.NodeNamed(name); node != nil {
		return node
	}
	return b.AddNode(name, name, true)
}

func guestConnection(launcher *cib.Resource) *cib.Resource {
	last := func(name string) (found cib.Optional) {
		for _, set := range launcher.Meta {
			for _, pair := range set.Pairs {
				if pair.Name == name {
					found = cib.Some(pair.Value)
				}
			}
		}
		return found
	}
	name := last("remote-node")
	if !name.Present {
		return nil
	}
	connection := connectionElement(name.Text, launcher.ID, last("remote-addr"), last("remote-port"))
	setIfPresent(connection.Meta[0], "allow-migrate", last("remote-allow-migrate"))
	setIfPresent(connection.Meta[0], "is-managed", last("is-managed"))
	timeout := last("remote-connect-timeout")
	if !timeout.Present {
		timeout.Text = "60s"
	}
	connection.Operations.List = append(connection.Operations.List, operationElement(name.Text, "start", "0", timeout.Text))
	return connection
}

func connectionElement(id, launcher string, address, port cib.Optional) *cib.Resource {
	parameters := &cib.Set{}
	setIfPresent(parameters, "addr", address)
	setIfPresent(parameters, "port", port)
	connection := primitiveElement(id, connectionAgent, parameters, operationElement(id, "monitor", "30s", "30s"))
	connection.Meta = []*cib.Set{{Pairs: []cib.Pair{{Name: "internal_rsc", Value: "true"}, {Name: "container", Value: launcher}}}}
	return connection
}

func primitiveElement(id string, agent cib.Agent, parameters *cib.Set, monitor *cib.Operation) *cib.Resource {
	return &cib.Resource{
		Kind: cib.Primitive, ID: id, Agent: agent,
		Parameters: []*cib.Set{parameters}, Operations: &cib.Operations{List: []*cib.Operation{monitor}},
	}
}

func operationElement(resource, name, interval, timeout string) *cib.Operation {
	attributes := cib.Attributes{
		{Name: "id", Value: resource + "-" + name + "-" + interval}, {Name: "interval", Value: interval}, {Name: "name", Value: name},
	}
	if timeout != "" {
		attributes = append(attributes, cib.Attribute{Name: "timeout", Value: timeout})
	}
	return &cib.Operation{Attributes: attributes}
}

func set(pairs *cib.Set, name, text string) {
	pairs.Pairs = append(pairs.Pairs, cib.Pair{Name: name, Value: text})
}

func setIfPresent(pairs *cib.Set, name string, text cib.Optional) {
	if text.Present {
		set(pairs, name, text.Text)
	}
}

func setIfGiven(pairs *cib.Set, name, text string) {
	setIfPresent(pairs, name, cib.Optional{Text: text, Present: text != ""})
}
