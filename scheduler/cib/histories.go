package cib

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/beevik/etree"

	"example.org/pacelab/scheduler/cib/internal/xmltree"
)

// historyReading decodes the nodes' histories, which are nearly all of a large
// CIB. Other cores begin on them while the configuration is being read.
type historyReading struct {
	holes   []*xmltree.Hole
	decoded []NodeState // by hole; only Resources is set
	faults  []error     // likewise
	taken   atomic.Int64
	helpers sync.WaitGroup
}

func startReading(holes []*xmltree.Hole) *historyReading {
	const worthACore = 64 << 10
	r, size := &historyReading{holes: holes, decoded: make([]NodeState, len(holes)), faults: make([]error, len(holes))}, 0
	for _, hole := range holes {
		size += hole.Size()
	}
	for range min(runtime.GOMAXPROCS(0)-1, size/worthACore) {
		r.helpers.Go(r.work)
	}
	return r
}

func (r *historyReading) work() {
	var reader xmltree.Reader
	for i := int(r.taken.Add(1)) - 1; i < len(r.holes); i = int(r.taken.Add(1)) - 1 {
		r.faults[i] = reader.Read(r.holes[i], resourceHistoryTag, func(parent *etree.Element) { decode(parent, r.decoded[i].bindHistory) })
	}
}

// abandon leaves the holes that nobody has begun on.
func (r *historyReading) abandon() { r.taken.Store(int64(len(r.holes))) }

// finish gives the histories to a CIB that was decoded without them.
func (r *historyReading) finish(c *CIB) error {
	r.work()
	r.helpers.Wait()
	holes := r.holes
	c.fillSource = sync.OnceFunc(func() {
		for _, hole := range holes {
			hole.Fill()
		}
	})
	next, nodes := 0, c.Status.Nodes
	for state := range xmltree.Children(xmltree.Child(c.source, "status")) {
		if state.Tag != nodeStateTag {
			continue
		}
		if next < len(holes) && holes[next].Element == historyElement(state) {
			nodes[0].Resources = r.decoded[next].Resources
			next++
		}
		nodes = nodes[1:]
	}
	if next < len(holes) {
		return errors.New("history stands in an unusual place")
	}
	return errors.Join(r.faults...)
}

func historyElement(state *etree.Element) *etree.Element {
	return xmltree.Child(xmltree.Child(state, "lrm"), historyTag)
}
