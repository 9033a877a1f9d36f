package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// DropWished takes out what is given as expected, if there is a real status too, and returns its lines.
// A date of its own shows that a status has been printed, whatever is said before it.
func DropWished(all []*Snapshot) (kept []*Snapshot, dropped []int) {
	dates, hasReal := map[int64]bool{}, false
	for _, s := range all {
		if !s.wished {
			dates[s.Date.Unix()], hasReal = true, hasReal || len(s.Resources) > 0
		}
	}
	kept = slices.DeleteFunc(all, func(s *Snapshot) bool {
		drop := s.wished && hasReal && (s.Date.IsZero() || dates[s.Date.Unix()])
		if drop {
			dropped = append(dropped, s.First)
		}
		return drop
	})
	return kept, dropped
}

// Choose returns the latest full account of the cluster, completed from pieces that were posted apart,
// and the first lines of the accounts that it passed over. With no account it returns nil.
func Choose(all []*Snapshot) (chosen *Snapshot, passed []int) {
	all = slices.DeleteFunc(slices.Clone(all), func(s *Snapshot) bool { return s.predicted })
	most, version := 0, ""
	for _, s := range all {
		most, version = max(most, len(s.Resources)), cmp.Or(version, s.Version)
	}
	isFull := func(s *Snapshot) bool {
		return 2*len(s.Resources) > most || s.Shows[Nodes] && (len(s.Resources) > 0 || s.Shows[Summary] && s.Shows[resourceList])
	}
	for _, s := range all {
		if chosen == nil || isFull(s) && !isFull(chosen) || isFull(s) == isFull(chosen) && s.follows(chosen) {
			chosen = s
		}
	}
	if chosen == nil || !slices.ContainsFunc(all, (*Snapshot).saysAnything) {
		return nil, nil
	}
	chosen.Version = cmp.Or(chosen.Version, version)
	slices.SortStableFunc(all, func(a, b *Snapshot) int { return chosen.distance(a) - chosen.distance(b) })
	chosen.locate(all)
	roles := chosen.roles()
	for _, other := range all {
		if other != chosen && !chosen.complete(other, roles) {
			passed = append(passed, other.First)
		}
	}
	slices.Sort(passed)
	return chosen, passed
}

// saysAnything tells a status from a heading that the poster has written.
func (s *Snapshot) saysAnything() bool {
	return s.Shows[Summary] || s.Maintenance || s.Err != nil ||
		len(s.Nodes)+len(s.Resources)+len(s.Attributes)+len(s.Counts)+len(s.Failures)+len(s.Tickets)+len(s.Bans) > 0
}

// follows reports whether a snapshot is the later of two. Without dates, what is quoted is older.
func (s *Snapshot) follows(other *Snapshot) bool {
	if !s.Date.IsZero() && !other.Date.IsZero() && !s.Date.Equal(other.Date) {
		return s.Date.After(other.Date)
	}
	return cmp.Or(other.Depth-s.Depth, s.First-other.First) > 0
}

func (s *Snapshot) distance(other *Snapshot) int { return max(s.First-other.Last, other.First-s.Last) }

// IsUnplaced reports whether a primitive is said to run, but not where. In old releases "pcs resource" and "crm resource status" print no nodes.
func (r *Resource) IsUnplaced() bool {
	return r.Kind == cib.Primitive && len(r.Nodes) == 0 && r.Role != transition.Stopped && !r.Failed
}

// locate gives such a one the node that it has in the nearest of some snapshots.
func (s *Snapshot) locate(others []*Snapshot) {
	unplaced := map[string]*Resource{}
	for resource := range s.All() {
		if resource.IsUnplaced() {
			unplaced[resource.ID] = resource
		}
	}
	for _, other := range others {
		for theirs := range other.All() {
			if ours := unplaced[theirs.ID]; ours != nil && ours.Nodes == nil && ours.Role == theirs.Role {
				ours.Nodes = theirs.Nodes
			}
		}
	}
}

// roles describes where each top-level resource runs, the same way however it was printed.
func (s *Snapshot) roles() map[string]string {
	roles := map[string]string{}
	for _, top := range s.Resources {
		var places []string
		walk([]*Resource{top}, nil, func(r, _ *Resource) bool {
			for _, node := range r.Running() {
				places = append(places, fmt.Sprint(node, r.Role, r.Failed))
			}
			return true
		})
		slices.Sort(places)
		roles[top.ID] += strings.Join(slices.Compact(places), " ")
	}
	return roles
}

// complete takes the parts that the snapshot lacks from another, and reports whether that one is of the same moment, as far as can be told.
func (s *Snapshot) complete(other *Snapshot, roles map[string]string) (agrees bool) {
	agrees = true
	theirs := other.roles()
	for id, role := range theirs {
		if ours, listed := roles[id]; listed && ours != role {
			agrees = false
		}
	}
	// A bare list of resources, such as "pcs resource" prints, leaves out the nodes and the fence devices.
	if !s.Shows[Nodes] && other.Depth == s.Depth && (agrees || other.First < s.First) {
		for _, resource := range other.Resources {
			if _, listed := roles[resource.ID]; !listed {
				s.Resources, roles[resource.ID] = append(s.Resources, resource), theirs[resource.ID]
			}
		}
		s.Nodes, s.Shows[Nodes] = other.Nodes, other.Shows[Nodes]
	} else if other.Shows[Nodes] && !slices.EqualFunc(s.Nodes, other.Nodes, func(a, b *Node) bool { return a.Online == b.Online && a.Standby == b.Standby }) {
		agrees = false
	}
	if !agrees {
		return false
	}
	lacks := func(part Part) bool {
		taken := !s.Shows[part] && other.Shows[part]
		s.Shows[part] = s.Shows[part] || taken
		return taken
	}
	if lacks(Summary) {
		s.Date, s.DC, s.NoDC, s.NoQuorum, s.Maintenance = other.Date, other.DC, other.NoDC, other.NoQuorum, other.Maintenance
	}
	if lacks(Attributes) {
		s.Attributes = other.Attributes
	}
	if lacks(Counts) {
		s.Counts = other.Counts
	}
	// An earlier status that shows a failure shows one that has been cleaned up since.
	if (len(other.Resources) == 0 || !s.Shows[Nodes] || other.follows(s)) && lacks(Failures) {
		s.Failures = other.Failures
	}
	s.Options = append(s.Options, other.Options...)
	if len(s.Tickets) == 0 {
		s.Tickets = other.Tickets
	}
	return true
}
