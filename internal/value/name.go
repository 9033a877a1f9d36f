package value

import (
	"cmp"
	"strconv"
	"strings"
)

// CompareNames orders node names: without case, and with runs of digits as numbers.
func CompareNames(a, b string) int {
	for a != "" && b != "" {
		if !isDigit(a[0]) || !isDigit(b[0]) {
			if order := cmp.Compare(lower(a[0]), lower(b[0])); order != 0 {
				return order
			}
			a, b = a[1:], b[1:]
			continue
		}
		x, restA, _, _ := leadingInt(a)
		y, restB, _, _ := leadingInt(b)
		if order := cmp.Or(cmp.Compare(x, y), cmp.Compare(len(a)-len(restA), len(b)-len(restB))); order != 0 {
			return order
		}
		a, b = restA, restB
	}
	return cmp.Compare(len(a), len(b))
}

func lower(b byte) byte {
	if 'A' <= b && b <= 'Z' {
		return b + 'a' - 'A'
	}
	return b
}

// BaseName drops an instance number: db:1 gives db.
func BaseName(id string) string {
	end := len(id)
	for end > 0 && isDigit(id[end-1]) {
		end--
	}
	if end > 1 && end < len(id) && id[end-1] == ':' {
		return id[:end-1]
	}
	return id
}

// The history entries for a resource's last one-off operation, and for its last
// failure, have its id with one of these after it. A recurring operation's has its key.
const (
	LastSuffix        = "_last_0"
	LastFailureSuffix = "_last_failure_0"
)

// OperationKey builds RESOURCE_TASK_INTERVAL.
func OperationKey(resource, task string, interval Millis) string {
	return resource + "_" + task + "_" + strconv.FormatInt(int64(interval), 10)
}

// SplitOperationKey undoes OperationKey. Resource and task can both contain
// underscores, so the key is split from the right.
func SplitOperationKey(key string) (resource, task string, interval Millis, ok bool) {
	end := strings.LastIndexByte(key[:max(len(key)-1, 0)], '_')
	if end < 3 {
		return "", "", 0, false
	}
	head := key[:end]
	cut := suffixStart(head, "_migrate_from", "_migrate_to")
	if cut < 0 {
		cut = strings.LastIndexByte(head[:len(head)-1], '_')
	}
	if cut < 1 {
		return "", "", 0, false
	}
	if notify := suffixStart(head[:cut], "_pre_notify", "_post_notify", "_confirmed-pre_notify", "_confirmed-post_notify"); notify > 0 {
		cut = notify
	}
	return head[:cut], head[cut+1:], RecordedInterval(key[end+1:]), true
}

func suffixStart(text string, suffixes ...string) int {
	for _, suffix := range suffixes {
		if len(text) > len(suffix) && strings.HasSuffix(text, suffix) {
			return len(text) - len(suffix)
		}
	}
	return -1
}

// TransitionKey identifies the graph action that a history entry is the result of.
type TransitionKey struct {
	Action, Transition, ExpectedCode int
	UUID                             string
}

// ParseTransitionKey reads ACTION:TRANSITION:CODE:UUID. In a malformed key all numbers are -1.
func ParseTransitionKey(text string) (key TransitionKey, ok bool) {
	malformed := TransitionKey{Action: -1, Transition: -1, ExpectedCode: -1}
	var numbers [3]int
	for i := range numbers {
		n, rest, found, _ := leadingInt(text)
		if !found || rest == "" || rest[0] != ':' {
			return malformed, false
		}
		numbers[i], text = int(n), rest[1:]
	}
	uuid, _, _ := strings.Cut(strings.TrimLeft(text, " "), " ")
	if uuid == "" {
		return malformed, false
	}
	return TransitionKey{numbers[0], numbers[1], numbers[2], uuid[:min(len(uuid), 36)]}, true
}
