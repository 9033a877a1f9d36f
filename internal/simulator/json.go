package simulator

import (
	"encoding/json"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// jsonReport is the output of --json, which crm_simulate does not have.
type jsonReport struct {
	Before    *jsonStatus           `json:"before,omitzero"`
	Scores    []jsonScore           `json:"scores,omitzero"`
	Decisions []transition.Decision `json:"decisions,omitzero"`
	After     *jsonStatus           `json:"after,omitzero"`
	Timings   []jsonTiming          `json:"timings,omitzero"`
	Warnings  []transition.Warning  `json:"warnings,omitzero"`
}

type jsonStatus struct {
	Nodes     []jsonNode     `json:"nodes"`
	Resources []jsonResource `json:"resources"`
}

type jsonNode struct {
	Name        string `json:"name"`
	Online      bool   `json:"online"`
	Unclean     bool   `json:"unclean,omitzero"`
	Standby     bool   `json:"standby,omitzero"`
	Maintenance bool   `json:"maintenance,omitzero"`
}

type jsonResource struct {
	ID     string          `json:"id"`
	Role   transition.Role `json:"role"`
	Nodes  []string        `json:"nodes,omitzero"`
	Failed bool            `json:"failed,omitzero"`
}

type jsonScore struct {
	Resource  string           `json:"resource"`
	Node      string           `json:"node,omitzero"`
	Score     transition.Score `json:"score"`
	Promotion bool             `json:"promotion,omitzero"`
}

type jsonTiming struct {
	File    string  `json:"file"`
	Seconds float64 `json:"seconds"`
}

// json returns nothing if the run failed before it had anything to show.
func (r *run) json() []byte {
	if r.Current == nil && r.Profile == nil {
		return nil
	}
	report := jsonReport{Before: statusAsJSON(r.Current), After: statusAsJSON(r.Revised), Warnings: r.warnings}
	if r.Transition != nil {
		report.Decisions = append([]transition.Decision{}, r.Transition.Decisions...)
		for line := range r.Transition.Trace.Lines() {
			if line.Kind == transition.PrimitiveScore || line.Kind == transition.PromotionScore {
				report.Scores = append(report.Scores, jsonScore{line.Resource, line.Node, line.Score, line.Kind == transition.PromotionScore})
			}
		}
	}
	if r.Profile != nil {
		for _, timing := range r.Profile.Timings {
			report.Timings = append(report.Timings, jsonTiming{timing.File, timing.Duration.Seconds()})
		}
	}
	out, _ := json.MarshalIndent(report, "", "  ") // every value in it can be encoded
	return append(out, '\n')
}

func statusAsJSON(status *transition.Status) *jsonStatus {
	if status == nil {
		return nil
	}
	shown := &jsonStatus{Nodes: []jsonNode{}, Resources: []jsonResource{}}
	for _, n := range status.Nodes {
		shown.Nodes = append(shown.Nodes, jsonNode{n.Name, n.Online, n.Unclean, n.Standby, n.Maintenance})
	}
	shown.addPrimitives(status.Resources, false)
	return shown
}

func (s *jsonStatus) addPrimitives(resources []*transition.ResourceStatus, promotable bool) {
	for _, r := range resources {
		s.addPrimitives(r.Children, promotable || (r.Clone != nil && r.Clone.Promotable))
		if r.Kind != cib.Primitive || (r.Orphan && !r.Up) {
			continue
		}
		shown := jsonResource{ID: r.ID, Role: r.Role, Failed: r.Failed}
		if promotable && r.Role == transition.Started {
			shown.Role = transition.Unpromoted
		}
		for _, node := range r.Active {
			shown.Nodes = append(shown.Nodes, node.Name)
		}
		s.Resources = append(s.Resources, shown)
	}
}
