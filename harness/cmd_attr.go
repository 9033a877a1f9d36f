package harness

import "strings"

func attrCommand() command {
	return command{
		name: "attr", usage: []string{"NODE NAME=VALUE..."}, after: begun, parse: parseAttr,
		doc: "Set transient attributes, such as a ping result (`pingd=1000`) or a promotion score (`master-db=10`). " +
			"An empty value removes one. A node loses them all when it leaves. " +
			"Agents leave the attribute alone from then on: on that node, or on all if none has set it yet.",
	}
}

func parseAttr(args []string, _ bool) (action, error) {
	if len(args) < 2 {
		return action{}, errUsage
	}
	node, pairs := args[0], args[1:]
	for _, pair := range pairs {
		if strings.Index(pair, "=") < 1 {
			return action{}, errUsage
		}
	}
	return action{run: func(s *session) error {
		for _, pair := range pairs {
			name, value, _ := strings.Cut(pair, "=")
			if err := s.cluster.SetAttribute(node, name, value); err != nil {
				return err
			}
		}
		return nil
	}}, nil
}
