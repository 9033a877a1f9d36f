package timeline

import (
	"cmp"
	"context"
	"io"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/internal/privacy"
	"example.org/pacelab/internal/syntax/logs"
	"example.org/pacelab/internal/terminal"
	"example.org/pacelab/scheduler/cib"
)

// gathering is all that has been read from the reports.
type gathering struct {
	reports []string
	loader  cib.Loader
	logs    logs.Reader
	live    input.Newest
	skipped []string

	mutex    sync.Mutex // for the rest, which workers add to
	distinct map[identity]*snapshot
	damaged  []string
	secrets  privacy.Secrets
	epochs   map[[2]int]bool // of the configurations whose secrets are known
}

// gather reads the logs as they come, while other cores schedule the inputs.
func gather(ctx context.Context, reports []string, options Options) (*gathering, error) {
	g := &gathering{reports: reports, loader: options.Loader, distinct: map[identity]*snapshot{}, epochs: map[[2]int]bool{}}
	var workers sync.WaitGroup
	queue := make(chan *input.Source, runtime.GOMAXPROCS(0))
	for range cap(queue) {
		workers.Go(func() {
			for source := range queue {
				g.add(source)
			}
		})
	}
	visitor := input.Visitor{
		Input:   func(source *input.Source) error { queue <- source; return ctx.Err() },
		Skipped: func(name, reason string) { g.skipped = append(g.skipped, terminal.Line(name+": "+reason)) },
		Live:    g.live.Offer,
		Text:    g.readLog,
	}
	var err error
	meters := options.meters(reports)
	for i := 0; i < len(reports) && err == nil; i++ {
		visitor.Progress = meters[i]
		err = options.Opener.Walk(ctx, reports[i], visitor)
	}
	close(queue)
	workers.Wait()
	slices.Sort(g.damaged)
	return g, err
}

// meters turn the bytes read of each report into progress through all of them.
func (o Options) meters(reports []string) []func(int64) {
	meters, total := make([]func(int64), len(reports)), int64(1)
	for i := 0; i < len(reports) && o.Progress != nil; i++ {
		before := total
		total += input.Size(reports[i])
		meters[i] = func(read int64) { o.Progress(min(1, float64(before+read)/float64(total))) }
	}
	return meters
}

func (g *gathering) readLog(name string, modified time.Time, contents io.Reader) (bool, error) {
	// These are a report tool's own pick of lines, with gaps that would mislead.
	if base := filepath.Base(name); base == "events.txt" || base == "analysis.txt" {
		return false, nil
	}
	before := len(g.logs.Records)
	err := g.logs.Read(contents)
	if modified.Unix() <= 0 {
		modified = time.Now()
	}
	used := len(g.logs.Records) > before
	if used && modified.After(g.logs.Clock.Latest) {
		g.logs.Clock.Latest = modified
	}
	return used, err
}

func (g *gathering) add(source *input.Source) {
	document, err := source.Load(g.loader)
	var s *snapshot
	if err == nil {
		s, err = newSnapshot(source, document, g.loader)
	}

	g.mutex.Lock()
	defer g.mutex.Unlock()
	if err != nil {
		g.damaged = append(g.damaged, terminal.Line(err.Error()))
		return
	}
	twin := g.distinct[s.identity]
	if twin == nil || cmp.Or(cmp.Compare(s.masked, twin.masked), compareNames(source.Name, twin.source.Name)) < 0 {
		g.distinct[s.identity] = s
	}
	// A copy may show what its twin masks.
	if epoch := [2]int(s.version[:2]); !g.epochs[epoch] || twin != nil && twin.masked != s.masked {
		g.epochs[epoch] = true
		g.secrets.AddConfiguration(document.Configuration())
	}
}

// snapshots lists the distinct inputs, earliest first.
func (g *gathering) snapshots() []*snapshot {
	return slices.SortedFunc(maps.Values(g.distinct), func(a, b *snapshot) int {
		return cmp.Or(a.date.Compare(b.date), slices.Compare(a.version[:], b.version[:]), compareNames(a.source.Name, b.source.Name))
	})
}

// compareNames puts pe-input-9 before pe-input-10, and a file before its copy in a nested archive.
func compareNames(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b)) }
