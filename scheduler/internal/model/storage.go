package model

import (
	"runtime"
	"weak"

	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/transition"
)

// storage holds most of a run's memory. Nearly every command schedules many times, and memory that is used again at once
// is still in the cache, costs no page faults, and brings on no collection.
type storage struct {
	Orderings   Arena[Ordering]
	actions     Arena[Action]
	actionLists Arena[*Action]
	operations  Arena[Operation]
	tables      Arena[rules.Table]
	pairs       Arena[transition.Attribute]
	edges       Arena[Edge]
	keys        Arena[Key]
	resources   Arena[Resource]
}

// spareStorage is that of finished runs. A sync.Pool would keep their CIBs alive through a collection; this keeps nothing.
var spareStorage = make(chan weak.Pointer[storage], runtime.NumCPU())

func takeStorage() *storage {
	for {
		select {
		case spare := <-spareStorage:
			if s := spare.Value(); s != nil {
				s.reset()
				return s
			}
		default:
			return &storage{}
		}
	}
}

func (s *storage) reset() {
	s.Orderings.reset()
	s.actions.reset()
	s.actionLists.reset()
	s.operations.reset()
	s.tables.reset()
	s.pairs.reset()
	s.edges.reset()
	s.keys.reset()
	s.resources.reset()
}

// Close hands the cluster's memory to a later run. None of its resources, actions and tables may be used afterwards.
func (c *Cluster) Close() {
	if c == nil || c.storage == nil {
		return
	}
	select {
	case spareStorage <- weak.Make(c.storage):
	default:
	}
	c.storage, c.Resources, c.Actions = nil, nil, nil
}
