package logs

import "bytes"

type daemon uint8

const (
	scheduler daemon = iota + 1
	controller
	fencer
	executor
	attributes
	supervisor
	corosync
	daemonCount
)

func daemonNamed(name []byte) daemon {
	switch string(name) {
	case "pacemaker-schedulerd", "pengine":
		return scheduler
	case "pacemaker-controld", "crmd":
		return controller
	case "pacemaker-fenced", "stonith-ng":
		return fencer
	case "pacemaker-execd", "lrmd":
		return executor
	case "pacemaker-attrd", "attrd":
		return attributes
	case "pacemakerd":
		return supervisor
	case "corosync":
		return corosync
	}
	return 0
}

// line is a message with its prefix taken apart.
type line struct {
	stamp, host, text []byte
	daemon            daemon
}

// split reads any of these, without a pattern, since it sees every line of a gigabyte:
//
//	Jun 01 11:16:22 [PID] HOST DAEMON: LEVEL: FUNCTION: TEXT
//	Mar 22 10:35:11.132 HOST DAEMON [PID] (FUNCTION) LEVEL: TEXT
//	Jun  1 11:16:22 HOST DAEMON[PID]: LEVEL: TEXT
//	2019-03-22T11:01:02+0800 HOST DAEMON[PID]: LEVEL: TEXT
func split(text []byte) (l line, ok bool) {
	const shortest = len("Jun 1 11:16:22 h crmd: x")
	if len(text) < shortest {
		return l, false
	}
	first, rest := word(text)
	if len(first) == len("Jun") {
		_, rest = word(rest)
		_, rest = word(rest)
	} else if len(first) < len("2019-03-22T11:01:02") || first[4] != '-' {
		return l, false
	}
	l.stamp = text[:len(text)-len(rest)]
	if l.host, rest = word(rest); len(l.host) > 0 && l.host[0] == '[' {
		l.host, rest = word(rest)
	}
	name, rest := word(rest)
	if end := bytes.IndexAny(name, "[:"); end >= 0 {
		name = name[:end]
	}
	if l.daemon = daemonNamed(name); l.daemon == 0 {
		return l, false
	}
	// What is left of the prefix is a process id, a function and a level, in some order.
	for next, after := word(rest); isDecoration(next); next, after = word(rest) {
		rest = after
	}
	l.text = bytes.TrimSpace(rest)
	return l, true
}

func word(text []byte) (first, rest []byte) {
	start := 0
	for start < len(text) && text[start] <= ' ' {
		start++
	}
	end := start
	for end < len(text) && text[end] > ' ' {
		end++
	}
	return text[start:end], text[end:]
}

func isDecoration(word []byte) bool {
	return len(word) > 1 && (word[0] == '[' || word[0] == '(' || bytes.IndexByte(word, ':') == len(word)-1)
}
