package reduce

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"example.org/pacelab/internal/cases/redigest"
	"example.org/pacelab/scheduler/cib"
)

// Size counts what a CIB holds.
type Size struct {
	Resources   int `json:"resources"`
	Constraints int `json:"constraints"`
	Nodes       int `json:"nodes"`
	Entries     int `json:"history_entries"`
	Attributes  int `json:"attributes"`
}

// SizeOf measures a CIB.
func SizeOf(c *cib.CIB) Size { return sizeOf(census(c)) }

func sizeOf(counts [kindCount]int) Size {
	return Size{counts[topResources] + counts[members], counts[constraints], counts[nodes], counts[entries], counts[details]}
}

// Total is the sum of the counts.
func (s Size) Total() int { return s.Resources + s.Constraints + s.Nodes + s.Entries + s.Attributes }

func (s Size) String() string {
	return fmt.Sprintf("resources %d, constraints %d, nodes %d, history entries %d, attributes %d", s.Resources, s.Constraints, s.Nodes, s.Entries, s.Attributes)
}

// search is delta debugging, one kind of part at a time.
type search struct {
	goal       goal
	best       *cib.CIB
	census     [kindCount]int // of best
	before     Size
	onProgress func(before, now Size)
	onSmaller  func(*cib.CIB)
}

// run shrinks best until no part of any kind can be taken out.
func (s *search) run(ctx context.Context) error {
	s.census = census(s.best)
	for kind, fruitless := partKind(0), partKind(0); fruitless < kindCount; kind = (kind + 1) % kindCount {
		before := s.best
		for chunk := s.census[kind]; chunk > 0; chunk /= 2 {
			if err := s.sweep(ctx, kind, chunk); err != nil {
				return err
			}
		}
		if fruitless++; s.best != before {
			fruitless = 0
		}
	}
	return nil
}

// sweep tries without each run of so many parts, from the last, so that a success leaves the runs still to be tried in place.
// Several are tried at once, but only the first that succeeds counts: the result does not depend on the number of processors.
func (s *search) sweep(ctx context.Context, kind partKind, chunk int) error {
	for end := s.census[kind]; end > 0; {
		successes := make([]*cib.CIB, min(runtime.GOMAXPROCS(0), (end+chunk-1)/chunk))
		var group sync.WaitGroup
		for i := range successes {
			group.Go(func() { successes[i] = s.try(ctx, newSieve(kind, end-(i+1)*chunk, end-i*chunk)) })
		}
		group.Wait()
		if err := ctx.Err(); err != nil {
			return err
		}
		i := slices.IndexFunc(successes, func(c *cib.CIB) bool { return c != nil })
		if i < 0 {
			end -= len(successes) * chunk
			continue
		}
		s.best, s.census = successes[i], census(successes[i])
		end = min(end-(i+1)*chunk, s.census[kind])
		if s.onSmaller != nil {
			s.onSmaller(s.best)
		}
		if s.onProgress != nil {
			s.onProgress(s.before, sizeOf(s.census))
		}
	}
	return nil
}

// try returns what a sieve leaves, if that is valid and meets the goal.
func (s *search) try(ctx context.Context, sieve *sieve) *cib.CIB {
	candidate := sieve.apply(s.best)
	if candidate.Validate() != nil {
		return nil
	}
	// Otherwise losing a parameter would restart its resource, and a claim could go on holding for that reason alone.
	if sieve.kind.affectsDigests() && redigest.Carry(s.best, candidate, func(digest string) string { return digest }) != nil {
		return nil
	}
	if s.goal.check(ctx, candidate, false) != nil {
		return nil
	}
	return candidate
}
