package transition

import (
	"slices"
	"strconv"
)

// Dot returns the actions and their edges in Graphviz's language, as
// crm_simulate writes them. If numbered, each label ends in its action's number.
func (t *Transition) Dot(numbered bool) []byte {
	const typicalLine = 128
	lines := len(t.Actions) + 1
	for _, action := range t.Actions {
		lines += len(action.Inputs)
	}
	out := append(make([]byte, 0, lines*typicalLine), " digraph \"g\" {\n"...)
	for _, action := range slices.Backward(t.Actions) {
		out = action.appendStyle(action.appendVertex(out, numbered))
	}
	var then []byte
	for _, action := range slices.Backward(t.Actions) {
		if len(action.Inputs) > 0 {
			then = action.appendVertex(append(then[:0], " -> "...), numbered)
		}
		for _, edge := range action.Inputs {
			out = append(edge.First.appendVertex(out, numbered), then...)
			if edge.Trigger {
				out = append(out, " [ style = bold]\n"...)
			} else {
				out = append(out, " [ style = dashed]\n"...)
			}
		}
	}
	return append(out, "}\n"...)
}

func (a *Action) appendVertex(out []byte, numbered bool) []byte {
	out = appendDotText(append(out, '"'), a.Label)
	if a.Node != nil {
		out = appendDotText(append(out, ' '), a.Node.Name)
	} else if !a.Pseudo {
		out = append(out, " <none>"...)
	}
	if numbered {
		out = append(strconv.AppendInt(append(out, " ("...), int64(a.Number), 10), ')')
	}
	return append(out, '"')
}

var dotStyles = [...]string{
	InGraph:   ` [ style=bold color="green" fontcolor="`,
	Blocked:   ` [ style=dashed color="red" fontcolor="`,
	Optional:  ` [ style=dashed color="blue" fontcolor="`,
	Unmanaged: ` [ style=dashed color="red" fontcolor="`,
}

func (a *Action) appendStyle(out []byte) []byte {
	font := "black"
	if a.Fate == Unmanaged {
		font = "purple"
	} else if a.Pseudo {
		font = "orange"
	}
	return appendAll(out, dotStyles[a.Fate], font, "\"]\n")
}

var dotEscapes = [256]string{'"': `\"`, '\\': `\\`, '\n': `\n`, '\r': `\r`}

// appendDotText writes text so that it cannot end the quoted string that it is in.
func appendDotText(out []byte, text string) []byte {
	start := 0
	for i := range len(text) {
		if escape := dotEscapes[text[i]]; escape != "" {
			out = appendAll(out, text[start:i], escape)
			start = i + 1
		}
	}
	return append(out, text[start:]...)
}
