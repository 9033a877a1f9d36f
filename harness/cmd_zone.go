package harness

import (
	"fmt"
	"time"
)

func zoneCommand() command {
	return command{
		name: "zone", usage: []string{"OFFSET"}, after: begun, parse: parseZone,
		doc: "Put the cluster in a time zone, such as `+09:00` or `-05:00`, which its date rules then see. " +
			"Without this line it is in UTC, on any machine.",
	}
}

func parseZone(args []string, _ bool) (action, error) {
	if len(args) != 1 {
		return action{}, errUsage
	}
	sample, err := time.Parse("Z07:00", args[0])
	if err != nil {
		return action{}, fmt.Errorf("%q is not an offset from UTC, such as +09:00", args[0])
	}
	_, offset := sample.Zone()
	return action{run: func(s *session) error {
		s.cluster.CIB.Zone = time.FixedZone("", offset)
		return nil
	}}, nil
}
