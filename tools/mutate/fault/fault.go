// Package fault is the switch that instrumented code asks at each site. Nothing here is safe to call concurrently.
package fault

import (
	"math"
	"runtime"
	"sync/atomic"
)

// Site is the number of a place at which a fault can be planted.
type Site uint16

// MostSites is how many a program can have.
const MostSites = math.MaxUint16

// Unlimited is more steps than any run takes.
const Unlimited = math.MaxInt

var (
	planted, touched [MostSites + 1]bool
	stepsLeft        = Unlimited

	// Overgrown ends the run at its next step. Whoever watches the memory sets it.
	Overgrown atomic.Bool
)

// On reports whether a site is broken.
func On(site Site) bool {
	const lookEvery = 1 << 18
	if stepsLeft--; stepsLeft < 0 || Overgrown.Load() || (stepsLeft%lookEvery == 0 && isTooDeep()) {
		giveUp()
	}
	touched[site] = true
	return planted[site]
}

// isTooDeep finds an endless recursion before the stack overflows, which would end the process.
func isTooDeep() bool {
	const mostFrames = 100_000
	_, _, _, exists := runtime.Caller(mostFrames)
	return exists
}

// giveUp mends every site first, so that deferred calls can do their work.
func giveUp() {
	clear(planted[:])
	stepsLeft = Unlimited
	Overgrown.Store(false)
	panic("it does not end")
}

// Either returns the wrong value if the site is broken.
func Either[T any](site Site, right, wrong T) T {
	if On(site) {
		return wrong
	}
	return right
}

// Pick is [Either] for values that can be compared. Where they are the same, the site does not count as touched.
func Pick[T comparable](site Site, right, wrong T) T {
	if right != wrong && On(site) {
		return wrong
	}
	return right
}

// With calls run with some sites broken, and reports whether it returned, within so many steps. A step is a visit to a site.
func With(sites []Site, steps int, run func()) (returned bool) {
	for _, site := range sites {
		planted[site] = true
	}
	stepsLeft = steps
	defer func() {
		for _, site := range sites {
			planted[site] = false
		}
		stepsLeft, returned = Unlimited, recover() == nil
	}()
	run()
	return true
}

// Watch calls run with nothing broken, and counts its steps. [Touched] then says where a fault could have mattered to it.
func Watch(run func()) (steps int) {
	clear(touched[:])
	stepsLeft = Unlimited
	run()
	return Unlimited - stepsLeft
}

// Touched reports whether a site has been visited since [Watch] began.
func Touched(site Site) bool { return touched[site] }
