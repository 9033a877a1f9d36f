package transition

import (
	"io"
	"slices"
	"strconv"

	"example.org/pacelab/scheduler/internal/value"
)

// XML returns the graph as Pacemaker writes it.
func (g *Graph) XML() []byte {
	w := newGraphWriter(g, len(g.Synapses)*typicalSynapse)
	for i, action := range g.Synapses {
		w.synapse(i, action)
	}
	return w.finish(g)
}

// WriteXML writes what XML returns, without holding all of it in memory.
func (g *Graph) WriteXML(to io.Writer) error {
	const chunk = 128 << 10
	w := newGraphWriter(g, min(2*chunk, len(g.Synapses)*typicalSynapse))
	for i, action := range g.Synapses {
		if w.synapse(i, action); len(w.out) >= chunk {
			if _, err := to.Write(w.out); err != nil {
				return err
			}
			w.out = w.out[:0]
		}
	}
	_, err := to.Write(w.finish(g))
	return err
}

const typicalSynapse = 1024 // bytes

func newGraphWriter(g *Graph, size int) *graphWriter {
	w := &graphWriter{out: make([]byte, 0, size), shared: map[*AttributeList]*writtenList{}}
	w.text("<transition_graph")
	for _, setting := range g.Settings {
		w.attribute(setting.Name, setting.Value)
	}
	if len(g.Synapses) > 0 {
		w.text(">\n")
	}
	return w
}

func (w *graphWriter) finish(g *Graph) []byte {
	if len(g.Synapses) == 0 {
		return append(w.out, "/>\n"...)
	}
	return append(w.out, "</transition_graph>\n"...)
}

type graphWriter struct {
	out    []byte
	shared map[*AttributeList]*writtenList
	// params are the present action's attributes that must be written as elements.
	params []Attribute
}

// writtenList is the XML of a list that many actions share.
type writtenList struct {
	text   []byte
	starts []int // where each attribute begins in text, and then where the last ends
	unfit  bool  // it has a name that cannot be an attribute's
}

func (w *graphWriter) written(list *AttributeList) *writtenList {
	written := w.shared[list]
	if written == nil {
		size := 0
		for _, attribute := range list.Sorted {
			size += len(attribute.Name) + len(attribute.Value) + len(` =""`)
		}
		written = &writtenList{text: make([]byte, 0, size), starts: make([]int, 1, len(list.Sorted)+1)}
		for _, attribute := range list.Sorted {
			written.text = value.AppendAttribute(written.text, attribute.Name, attribute.Value)
			written.starts = append(written.starts, len(written.text))
			written.unfit = written.unfit || value.HasMarkup(attribute.Name)
		}
		w.shared[list] = written
	}
	return written
}

func (w *graphWriter) text(text string) { w.out = append(w.out, text...) }

func (w *graphWriter) attribute(name, text string) { w.out = value.AppendAttribute(w.out, name, text) }

func (w *graphWriter) optional(name, text string) {
	if text != "" {
		w.attribute(name, text)
	}
}

func (w *graphWriter) number(name string, n int64) {
	w.out = append(strconv.AppendInt(appendAll(w.out, " ", name, `="`), n, 10), '"')
}

func (w *graphWriter) synapse(id int, action *Action) {
	w.text("  <synapse")
	w.number("id", int64(id))
	if action.Priority > 0 {
		w.number("priority", int64(action.Priority))
	}
	w.text(">\n    <action_set>\n      ")
	w.action(action)
	w.text("    </action_set>\n")
	if !slices.ContainsFunc(action.Inputs, func(edge Edge) bool { return edge.Trigger }) {
		w.text("    <inputs/>\n  </synapse>\n")
		return
	}
	w.text("    <inputs>\n")
	for _, edge := range action.Inputs {
		if edge.Trigger {
			w.text("      <trigger>\n        ")
			w.startTag(edge.First)
			w.text("/>\n      </trigger>\n")
		}
	}
	w.text("    </inputs>\n  </synapse>\n")
}

var actionElements = [...]string{ResourceOperation: "rsc_op", PseudoEvent: "pseudo_event", ClusterEvent: "crm_event"}

// startTag writes what an action has in common with a trigger for it.
func (w *graphWriter) startTag(action *Action) {
	w.out = appendAll(w.out, "<", actionElements[action.Kind])
	if action.Task == DeleteHistory {
		w.text(` mode="cib"`)
	}
	w.number("id", int64(action.Number))
	w.attribute("operation", string(action.Task))
	w.attribute("operation_key", action.Key)
	w.optional("internal_operation_key", action.InternalKey)
	if action.CarriesNode() {
		w.attribute("on_node", action.Node.Name)
		w.attribute("on_node_uuid", action.Node.ID)
		w.optional("router_node", action.Node.Router)
	}
}

func (w *graphWriter) action(action *Action) {
	var extras ActionExtras
	if action.Extras != nil {
		extras = *action.Extras
	}
	w.startTag(action)
	if extras.ShutdownLock != 0 {
		w.number("shutdown-lock", extras.ShutdownLock)
	}
	w.text(">\n")
	if resource := action.Resource; resource != nil && !action.Pseudo {
		w.out = appendAll(w.out, "        <", resource.Element)
		w.attribute("id", resource.ID)
		w.optional("long-id", resource.LongID)
		w.optional("class", resource.Class)
		w.optional("provider", resource.Provider)
		w.optional("type", resource.Type)
		w.text("/>\n")
	}
	w.params = append(w.params[:0], extras.Numbered...)
	w.text("        <attributes")
	w.attributes(action.Attributes)
	w.endAttributes()
	w.downed(extras.Downed)
	w.maintenance(extras.Maintenance)
	w.out = appendAll(w.out, "      </", actionElements[action.Kind], ">\n")
}

// attributes copies the shared ones in runs, between those of the action itself.
func (w *graphWriter) attributes(attributes Attributes) {
	var written *writtenList
	if attributes.Shared != nil {
		written = w.written(attributes.Shared)
	}
	if written == nil || written.unfit {
		for attribute := range attributes.All() {
			w.parameter(attribute)
		}
		return
	}
	shared, next := attributes.Shared.Sorted, 0
	for _, own := range attributes.Own {
		from := next
		for next < len(shared) && shared[next].Name < own.Name {
			next++
		}
		w.out = append(w.out, written.text[written.starts[from]:written.starts[next]]...)
		if next < len(shared) && shared[next].Name == own.Name {
			next++
		}
		w.parameter(own)
	}
	w.out = append(w.out, written.text[written.starts[next]:]...)
}

// parameter writes an attribute, unless its name would be read as markup.
func (w *graphWriter) parameter(attribute Attribute) {
	if value.HasMarkup(attribute.Name) {
		w.params = append(w.params, attribute)
	} else {
		w.attribute(attribute.Name, attribute.Value)
	}
}

func (w *graphWriter) endAttributes() {
	if len(w.params) == 0 {
		w.text("/>\n")
		return
	}
	w.text(">\n")
	for _, param := range w.params {
		w.text("          <param")
		w.attribute("name", param.Name)
		w.attribute("value", param.Value)
		w.text("/>\n")
	}
	w.text("        </attributes>\n")
}

func (w *graphWriter) downed(ids []string) {
	if len(ids) == 0 {
		return
	}
	w.text("        <downed>\n")
	for _, id := range ids {
		w.text("          <node")
		w.attribute("id", id)
		w.text("/>\n")
	}
	w.text("        </downed>\n")
}

func (w *graphWriter) maintenance(changes []MaintenanceChange) {
	if len(changes) == 0 {
		return
	}
	w.text("        <maintenance>\n")
	for _, change := range changes {
		w.text("          <node")
		w.attribute("id", change.NodeID)
		if change.On {
			w.text(` node_in_maintenance="1"/>` + "\n")
		} else {
			w.text(` node_in_maintenance="0"/>` + "\n")
		}
	}
	w.text("        </maintenance>\n")
}
