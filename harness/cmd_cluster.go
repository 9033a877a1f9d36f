package harness

import (
	"fmt"
	"strings"
	"unicode"

	"example.org/pacelab/scheduler/simulate"
)

func clusterCommand() command {
	return command{
		name: "cluster", usage: []string{"NODE..."}, reaches: begun, parse: parseCluster,
		doc: `Begin with a quorate cluster of online nodes and no resources, at noon UTC on Monday 6 January 2025.
Used again, it begins afresh.`,
	}
}

func parseCluster(nodes []string, _ bool) (action, error) {
	if len(nodes) == 0 {
		return action{}, errUsage
	}
	for _, node := range nodes {
		if node == "" || strings.ContainsFunc(node, notInHostName) {
			return action{}, fmt.Errorf("%q is not a node name: use letters, digits, - _ . and :, with spaces between names", node)
		}
	}
	return action{run: func(s *session) error {
		cluster, err := simulate.NewClusterAs(s.release, nodes...)
		s.begin(cluster)
		return err
	}}, nil
}

func notInHostName(r rune) bool { return notInName(r) && r != ':' }

func notInName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
}
