package transition

import "strconv"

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
