package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.org/pacelab/scheduler/cib"
)

// pace holds the times of waiting.
type pace struct {
	poll  time.Duration // between two looks
	grace time.Duration // for which an idle cluster may differ, since it takes a while to notice a lost node or a failure
	limit time.Duration // for one step
}

// sight is one look at a cluster whose controller is idle.
type sight struct {
	state   state
	version [2]int
}

// lookScript prints the CIB if there is a DC and it is idle.
const lookScript = `dc=$(crmadmin -qD -t 3s) && crmadmin -q -t 3s -S "$dc" 2>&1 | grep -q S_IDLE && cibadmin -Q; true`

// look returns nil if the cluster is busy, or has no DC.
func (p *player) look(ctx context.Context) (*sight, error) {
	text, err := p.onAny(ctx, "", "sh", "-c", lookScript)
	if err != nil || !strings.HasPrefix(text, "<cib") {
		return nil, nil //nolint:nilerr // A node can be fenced at any moment.
	}
	document, err := cib.Parse([]byte(text), "the cluster's CIB")
	if err != nil {
		return nil, err
	}
	found, err := stateOf(document)
	return &sight{found, [2]int{document.Header.Epoch, document.Header.NumUpdates}}, err
}

var errRestless = errors.New("the cluster does not come to rest")

// await returns the state in which the cluster rests: it is idle, and its CIB does not change between two looks.
// A state that is not wanted must last for the time of grace.
func (p *player) await(ctx context.Context, wanted func(state) bool) (state, error) {
	var last *sight
	var since time.Time
	for deadline := time.Now().Add(p.pace.limit); time.Now().Before(deadline); {
		if err := sleep(ctx, p.pace.poll); err != nil {
			return nil, err
		}
		seen, err := p.look(ctx)
		switch {
		case err != nil:
			return nil, err
		case seen == nil || last == nil || seen.version != last.version:
			last, since = seen, time.Now()
		case wanted(seen.state) || time.Since(since) > p.pace.grace:
			return seen.state, nil
		}
	}
	return nil, fmt.Errorf("%w in %s", errRestless, p.pace.limit)
}

func is(wanted state) func(state) bool {
	return func(found state) bool { return slices.Equal(found, wanted) }
}

const nudgeAttribute = "pacelab-recheck"

// nudge stands in for the recheck timer: any new attribute makes the controller schedule.
func (p *player) nudge(ctx context.Context) error {
	_, err := p.onAny(ctx, "", "attrd_updater", "-n", nudgeAttribute, "-U", strconv.FormatInt(time.Now().UnixNano(), 10))
	return err
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(duration):
		return nil
	}
}
