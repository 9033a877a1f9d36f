package transition

import (
	"io"
	"runtime"
	"slices"
	"strconv"
	"sync"

	"example.org/pacelab/internal/value"
)

// XML returns the graph as Pacemaker writes it.
func (g *Graph) XML() []byte {
	w := graphWriter{dialect: *value.In(g.Release), out: make([]byte, 0, len(g.Synapses)*g.synapseSize())}
	w.part(g, 0, len(g.Synapses))
	return w.out
}

// WriteXML writes what XML returns, without holding all of it in memory.
func (g *Graph) WriteXML(to io.Writer) (err error) {
	const batchSize, maxWorkers = 256 << 10, 4
	size := g.synapseSize()
	batch := max(1, batchSize/size)
	// The workers format batches side by side, and pass a turn around to write them in order.
	turns := make([]chan struct{}, min(runtime.GOMAXPROCS(0), maxWorkers, 1+len(g.Synapses)/batch))
	for i := range turns {
		turns[i] = make(chan struct{}, 1)
	}
	work := func(worker int) {
		w := graphWriter{dialect: *value.In(g.Release), out: make([]byte, 0, 2*size*min(batch, 1+len(g.Synapses)))}
		for from := worker * batch; from == 0 || from < len(g.Synapses); from += len(turns) * batch {
			w.out = w.out[:0]
			w.part(g, from, min(from+batch, len(g.Synapses)))
			<-turns[worker]
			if err == nil {
				_, err = to.Write(w.out)
			}
			turns[(worker+1)%len(turns)] <- struct{}{}
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < len(turns); worker++ {
		others.Go(func() { work(worker) })
	}
	turns[0] <- struct{}{}
	work(0)
	others.Wait()
	return err
}

// synapseSize estimates the bytes of one synapse from a sample. Notifications make them many times as large.
func (g *Graph) synapseSize() int {
	const samples, markup, perInput, perAttribute = 64, 400, 160, 4
	size, count := markup, 1
	for i := 0; i < len(g.Synapses); i += 1 + len(g.Synapses)/samples {
		size, count = size+markup+perInput*len(g.Synapses[i].Inputs), count+1
		for attribute := range g.Synapses[i].Attributes.All() {
			size += len(attribute.Name) + len(attribute.Value) + perAttribute
		}
	}
	return size / count
}

type graphWriter struct {
	dialect value.Dialect
	out     []byte
	// recent holds the lists written last, since the actions that share one stand close together.
	recent [32]writtenList
	latest int
	// params are the present action's attributes that must be written as elements.
	params []Attribute
}

// part writes a range of the synapses, with the graph's own tags if it is the first or the last.
func (w *graphWriter) part(g *Graph, from, to int) {
	if from == 0 {
		w.text("<transition_graph")
		for _, setting := range g.Settings {
			w.attribute(setting.Name, setting.Value)
		}
		if len(g.Synapses) == 0 {
			w.text("/>\n")
			return
		}
		w.text(">\n")
	}
	for i := from; i < to; i++ {
		w.synapse(i, g.Synapses[i])
	}
	if to == len(g.Synapses) {
		w.text("</transition_graph>\n")
	}
}

// writtenList is the XML of a list that many actions share.
type writtenList struct {
	list   *AttributeList
	text   []byte
	starts []int // where each attribute begins in text, and then where the last ends
	unfit  bool  // it has a name that cannot be an attribute's
}

func (w *graphWriter) written(list *AttributeList) *writtenList {
	for age := range len(w.recent) {
		if written := &w.recent[(w.latest+len(w.recent)-age)%len(w.recent)]; written.list == list {
			return written
		}
	}
	w.latest = (w.latest + 1) % len(w.recent)
	written := &w.recent[w.latest]
	*written = writtenList{list: list, text: written.text[:0], starts: append(written.starts[:0], 0)}
	for _, attribute := range list.Sorted {
		written.text = w.dialect.AppendAttribute(written.text, attribute.Name, attribute.Value)
		written.starts = append(written.starts, len(written.text))
		written.unfit = written.unfit || value.HasMarkup(attribute.Name)
	}
	return written
}

func (w *graphWriter) text(text string) { w.out = append(w.out, text...) }

func (w *graphWriter) attribute(name, text string) {
	w.out = w.dialect.AppendAttribute(w.out, name, text)
}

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
