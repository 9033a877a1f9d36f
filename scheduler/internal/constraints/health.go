package constraints

import (
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// addHealthLocations turns each node's health into a location for every resource.
// Quirk health-opts-in: that makes the node a candidate even in an opt-in cluster.
func addHealthLocations(c *model.Cluster) {
	if !c.Options.Health.Enabled {
		return
	}
	for _, node := range c.Nodes {
		health := c.Options.Health.Base
		for _, pair := range node.Attributes.Pairs() {
			if !strings.HasPrefix(pair.Name, "#health") {
				continue
			}
			score, ok := c.ParseScore(pair.Value)
			if !ok {
				c.Warn(transition.WarnSettingIgnored.OfSetting(node.Name, pair.Name),
					"%s of %s is ignored: %q is neither a colour nor a score", pair.Name, node.Name, pair.Value)
			}
			health = health.Plus(score)
		}
		if health == 0 {
			continue
		}
		scores := []model.NodeScore{{Node: node.Index, Score: health}}
		for _, r := range c.Resources {
			if health > 0 || !value.IsTrue(r.Meta.Get("allow-unhealthy-nodes")) {
				addLocation(c, &model.Location{Cause: model.Because(transition.CauseHealth, nil, node), Resource: r, Scores: scores})
			}
		}
	}
}
