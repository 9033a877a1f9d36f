package transition

import (
	"iter"
	"strconv"
)

// Trace holds what is printed while resources are placed. Each instance of a clone has a score on
// each node, so there can be millions of lines, and those of one table are kept as one row.
type Trace []TraceRow

// TraceRow is a run of lines that differ only in node and score. Rows share their lists, which must not be changed.
type TraceRow struct {
	Kind     TraceKind
	Resource string
	// Nodes and Scores have an item for each line.
	Nodes  []string
	Scores []Score
	Detail *TraceDetail
}

// TraceKind tells the kinds of trace line apart.
type TraceKind uint8

// The kinds of trace line, and the fields that each uses.
const (
	PrimitiveScore    TraceKind = iota // Resource, Node, Score
	GroupScore                         // likewise
	CloneScore                         // likewise
	BundleScore                        // likewise
	PromotionScore                     // Resource, Score; Node unless the instance is inactive
	OriginalCapacity                   // Node, Detail.Amounts
	RemainingCapacity                  // likewise
	Utilization                        // Resource, Node, Detail.Amounts
	Note                               // Detail.Text
)

// TraceLine is one line printed while resources are placed.
type TraceLine struct {
	Kind           TraceKind
	Score          Score
	Resource, Node string
	Detail         *TraceDetail
}

// TraceDetail holds the fields that score lines, by far the most numerous, do without.
type TraceDetail struct {
	Amounts []Attribute
	Text    string
}

// IsScore reports whether lines of this kind have a score.
func (k TraceKind) IsScore() bool { return k <= PromotionScore }

// Add appends a line.
func (t *Trace) Add(line TraceLine) {
	last := len(*t) - 1
	if last < 0 || !line.Kind.IsScore() || (*t)[last].Kind != line.Kind || (*t)[last].Resource != line.Resource {
		*t, last = append(*t, TraceRow{Kind: line.Kind, Resource: line.Resource, Detail: line.Detail}), last+1
	}
	row := &(*t)[last]
	row.Nodes, row.Scores = append(row.Nodes, line.Node), append(row.Scores, line.Score)
}

// Lines yields the lines in the order in which they arose.
func (t Trace) Lines() iter.Seq[TraceLine] {
	return func(yield func(TraceLine) bool) {
		for _, row := range t {
			for i, node := range row.Nodes {
				if !yield(TraceLine{row.Kind, row.Scores[i], row.Resource, node, row.Detail}) {
					return
				}
			}
		}
	}
}

var traceOrigins = [...]string{
	PrimitiveScore:    "pcmk__primitive_assign",
	GroupScore:        "pcmk__group_assign",
	CloneScore:        "pcmk__clone_assign",
	BundleScore:       "pcmk__bundle_assign",
	OriginalCapacity:  "Original",
	RemainingCapacity: "Remaining",
	Utilization:       "pcmk__assign_resource",
	Note:              "",
}

// Origin is the word that a line of this kind begins with. Promotion scores and notes have none.
func (k TraceKind) Origin() string { return traceOrigins[k] }

// Append writes the line as crm_simulate prints it, without a newline.
func (l *TraceLine) Append(out []byte) []byte {
	switch l.Kind {
	case Note:
		return append(out, l.Detail.Text...)
	case OriginalCapacity, RemainingCapacity:
		return l.appendAmounts(appendAll(out, l.Kind.Origin(), ": ", l.Node, " capacity:"))
	case Utilization:
		return l.appendAmounts(appendAll(out, l.Kind.Origin(), ": ", l.Resource, " utilization on ", l.Node, ":"))
	case PromotionScore:
		if l.Node == "" {
			out = appendAll(out, l.Resource, " promotion score (inactive): ")
		} else {
			out = appendAll(out, l.Resource, " promotion score on ", l.Node, ": ")
		}
	default:
		out = appendAll(out, l.Kind.Origin(), ": ", l.Resource, " allocation score on ", l.Node, ": ")
	}
	if l.Score.Infinite() {
		return append(out, l.Score.String()...)
	}
	return strconv.AppendInt(out, int64(l.Score), 10)
}

func (l *TraceLine) appendAmounts(out []byte) []byte {
	for _, amount := range l.Detail.Amounts {
		out = appendAll(out, " ", amount.Name, "=", amount.Value)
	}
	return out
}
