package pasted

import (
	"slices"
	"strings"
)

// readService reads a line that starts or stops Pacemaker's service on the host in its prompt, as the pcs command that does the same.
func (s *sorter) readService() bool {
	line := s.Line()
	if line.Host == "" || !s.AtStart() {
		return false
	}
	var name, verb string
	ahead := *s.Cursor
	ahead.Match("sudo")
	if !ahead.Match("systemctl % %", &verb, &name) && !ahead.Match("service % %", &name, &verb) && !ahead.Match("/etc/init.d/%|rc% %", &name, &verb) ||
		verb != "start" && verb != "stop" || !slices.Contains([]string{"pacemaker", "corosync", "openais", "heartbeat"}, strings.TrimSuffix(name, ".service")) {
		return false
	}
	s.commands = append(s.commands, &command{
		words: []string{"pcs", "cluster", verb}, line: line.Number, depth: line.Depth, typed: true, host: line.Host, advised: s.answering,
	})
	s.listing.Close()
	s.SkipLine()
	return true
}
