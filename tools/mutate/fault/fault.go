// Package fault is the switch that instrumented code asks at each site.
package fault

import (
	"os"
	"strconv"
)

// Variable names the environment variable that holds the number of the site to break.
const Variable = "PACELAB_FAULT"

var (
	active, _ = strconv.Atoi(os.Getenv(Variable)) // 0, which is no site, if unset
	reached   []bool
)

// On reports whether a site is broken. If none is, it notes that the site was
// reached, and is then not safe to call concurrently.
func On(site int) bool {
	if active == 0 {
		if site >= len(reached) {
			reached = append(reached, make([]bool, site+1-len(reached))...)
		}
		reached[site] = true
	}
	return site == active
}

// TakeReached returns the sites reached since the last call.
func TakeReached() (sites []int) {
	for site, wasReached := range reached {
		if wasReached {
			sites = append(sites, site)
		}
	}
	clear(reached)
	return sites
}

// Run is what the runner prints about one scenario, as a line of JSON.
type Run struct {
	File    string
	Failed  bool
	Seconds float64
	Reached []int
}

// ExitUnusable is the runner's exit status when it could not try the scenarios at all.
// Any other but 0 means that a fault was noticed.
const ExitUnusable = 3
