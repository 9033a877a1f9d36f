package generate

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// theme is a family of features. Each cluster draws on a few, since one with
// everything at once would be blocked and stopped, and exercise little.
type theme uint8

const (
	withGroups theme = iota
	withClones
	withPromotion
	withBundles
	withRemotes
	withGuests
	withTemplates
	withTags
	withSets
	withRules
	withDates
	withUtilization
	withHealth
	withTickets
	withUnfencing
	withLocks
	withOnFail
	withMigration
	withMaintenance
	withOddities
	themeCount
)

// generator makes random changes to a cluster.
type generator struct {
	builder
	*rand.Rand
	cluster *simulate.Cluster
	themes  [themeCount]bool
}

// The streams of random numbers of one seed. Themes have their own, so that a story keeps those of its cluster.
const (
	themeStream = iota
	clusterStream
	storyStream
	mutationStream
	namingStream
	injectionStream
	disturbanceStream
)

func newGenerator(seed, stream uint64) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, themeStream))}
	for t := range themeCount {
		g.themes[t] = g.chance(25) || (t <= withPromotion && g.chance(45))
	}
	g.Rand = rand.New(rand.NewPCG(seed, stream))
	return g
}

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

// in is chance, within a theme.
func (g *generator) in(t theme, percent int) bool { return g.themes[t] && g.chance(percent) }

func (g *generator) between(least, most int) int { return least + g.IntN(most-least+1) }

func (g *generator) number(least, most int) string { return strconv.Itoa(g.between(least, most)) }

// pick returns one of the choices, or the zero value if there are none.
func pick[T any](g *generator, choices []T) (chosen T) {
	if len(choices) > 0 {
		chosen = choices[g.IntN(len(choices))]
	}
	return chosen
}

func (g *generator) oneOf(choices ...string) string { return pick(g, choices) }

// maybe returns one of the choices, or more often nothing.
func (g *generator) maybe(percent int, choices ...string) string {
	if g.chance(percent) {
		return g.oneOf(choices...)
	}
	return ""
}

// several returns up to so many of the choices, in a random order.
func (g *generator) several(count int, choices []string) []string {
	choices = slices.Clone(choices)
	g.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
	return choices[:min(count, len(choices))]
}

func (g *generator) boolean(percent int) string { return g.maybe(percent, "true", "false") }

func (g *generator) score() string {
	return g.oneOf("INFINITY", "INFINITY", "INFINITY", "-INFINITY", "100", "100", "50", "1", "1000", "0", "-1", "-50", "-200", "600000")
}

// setting is a name and the values worth giving it.
type setting struct {
	name    string
	percent int
	values  []string
	themes  []theme // any of which it needs, if there are some
}

func choice(name string, percent int, values ...string) setting {
	return setting{name: name, percent: percent, values: values}
}

func (s setting) only(themes ...theme) setting {
	s.themes = themes
	return s
}

func (g *generator) allows(s setting) bool {
	return len(s.themes) == 0 || slices.ContainsFunc(s.themes, func(t theme) bool { return g.themes[t] })
}

// scatter applies each setting with its own chance.
func (g *generator) scatter(sets *[]*cib.Set, settings []setting) {
	for _, s := range settings {
		if g.allows(s) && g.chance(s.percent) {
			g.put(sets, s.name, g.oneOf(s.values...))
		}
	}
}

// vary applies one setting, and says which.
func (g *generator) vary(sets *[]*cib.Set, settings []setting) string {
	s := pick(g, settings)
	for !g.allows(s) && g.chance(90) {
		s = pick(g, settings)
	}
	value := g.oneOf(s.values...)
	g.put(sets, s.name, value)
	return s.name + "=" + value
}
