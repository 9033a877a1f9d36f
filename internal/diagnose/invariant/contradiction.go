package invariant

import (
	"slices"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Restlessness says why a configuration itself may keep a cluster from settling. It is empty if the scheduler would be to blame.
func Restlessness(input *cib.CIB) (string, error) {
	reading, err := scheduler.Schedule(input, Reading())
	if err != nil {
		return "", err
	}
	c := &checker{facts: newFacts(input, reading), graph: newGraph(reading)}
	for _, top := range c.causes.Resources {
		if top.Any(func(r *resource) bool { return r.Stickiness < 0 }) {
			return top.ConfiguredID + " has a negative stickiness, and so would rather be anywhere else", nil
		} else if loop := c.orderingLoop(c.primitivesOf(top.ConfiguredID)); loop != "" {
			return loop, nil
		}
	}
	for _, colocation := range c.causes.Colocations {
		if !colocation.Implicit {
			if loop := c.colocationLoop(colocation); loop != "" {
				return loop, nil
			}
		}
	}
	return "", nil
}

// OrdersItself reports whether a constraint puts a task of a resource directly after itself, as a tag or a template can.
func OrdersItself(input *cib.CIB) bool {
	reading, err := scheduler.Schedule(input, Reading())
	return err == nil && slices.ContainsFunc(newFacts(input, reading).orderings(), func(o ordering) bool { return o.first == o.then })
}

// links are the edges of a directed graph, by the vertex that they leave.
type links[Vertex comparable] map[Vertex][]Vertex

func (l links[Vertex]) add(from, to Vertex) { l[from] = append(l[from], to) }

// reached returns the vertices to which a path of one edge or more leads.
func (l links[Vertex]) reached(from Vertex) map[Vertex]bool {
	seen := map[Vertex]bool{}
	for queue := []Vertex{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range l[queue[0]] {
			if !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return seen
}

// step is a task of a primitive, on whichever node.
type step struct {
	id   string
	task transition.Task
}

// restart is the order in which any one resource takes its tasks.
func restart() []transition.Task {
	return []transition.Task{transition.Demote, transition.Stop, transition.Start, transition.Promote}
}

// orderingLoop describes a loop of orderings through one of some primitives, which no graph could satisfy. It is empty if there is none.
func (c *checker) orderingLoop(ids []string) string {
	if c.asked == nil {
		c.asked = c.askedOrder()
	}
	for _, id := range ids {
		for _, task := range restart() {
			if at := (step{id, task}); c.asked.reached(at)[at] {
				return "the configuration orders the " + string(task) + " of " + id + " after itself"
			}
		}
	}
	return ""
}

// askedOrder is all that the configuration asks for, optional orderings included.
func (c *checker) askedOrder() links[step] {
	asked := links[step]{}
	for id := range c.named {
		for tasks := restart(); len(tasks) > 1; tasks = tasks[1:] {
			asked.add(step{id, tasks[0]}, step{id, tasks[1]})
		}
	}
	for _, o := range c.orderings() {
		thens := c.primitivesOf(o.then.ConfiguredID)
		for _, first := range c.primitivesOf(o.first.ConfiguredID) {
			for _, then := range thens {
				asked.add(step{first, o.first.task}, step{then, o.then.task})
			}
		}
	}
	// What is on a Pacemaker Remote node needs the connection, and that needs the guest.
	inside := func(inner, outer *resource) {
		asked.add(step{outer.ConfiguredID, transition.Start}, step{inner.ConfiguredID, transition.Start})
		asked.add(step{inner.ConfiguredID, transition.Stop}, step{outer.ConfiguredID, transition.Stop})
	}
	for _, node := range c.causes.Nodes {
		if launcher := launcherOf(node); launcher != nil {
			inside(node.Connection, launcher)
		}
	}
	for _, a := range c.changes {
		if r, node := c.primitiveOf(a), c.nodes[a.Node.Name]; r != nil && node != nil && node.Connection != nil {
			inside(r, node.Connection)
		}
	}
	return asked
}

// colocationLoop says why no placement could honour a colocation: its primary must be placed after its dependent,
// or it parts what others join. It is empty if neither is so.
func (c *checker) colocationLoop(broken *transition.ColocationRecord) string {
	follows, joined := links[*resource]{}, links[*resource]{}
	for _, colocation := range c.causes.Colocations {
		dependent, primary := topOf(colocation.Dependent), topOf(colocation.Primary)
		if colocation.Implicit {
			continue
		}
		follows.add(dependent, primary)
		if colocation.Score >= transition.Infinity {
			joined.add(dependent, primary)
		}
	}
	for _, r := range c.causes.Resources {
		for part := range r.Primitives() {
			for _, node := range c.places(part, transition.Started) {
				if node.Connection != nil && !node.Bundled {
					follows.add(r, topOf(node.Connection))
				}
			}
		}
		if r.Launcher != nil {
			follows.add(r, topOf(r.Launcher))
		}
	}
	dependent, primary := topOf(broken.Dependent), topOf(broken.Primary)
	switch {
	case follows.reached(primary)[dependent]:
		return "the colocations make " + dependent.ConfiguredID + " follow itself"
	case broken.Score < 0 && joined.reached(dependent)[primary], slices.ContainsFunc(c.causes.Colocations, func(other *transition.ColocationRecord) bool {
		return topOf(other.Dependent) == dependent && topOf(other.Primary) == primary &&
			(other.Score < 0) != (broken.Score < 0) && other.DependentRole == broken.DependentRole && other.PrimaryRole == broken.PrimaryRole
	}):
		return dependent.ConfiguredID + " must be both with " + primary.ConfiguredID + " and away from it"
	}
	return ""
}
