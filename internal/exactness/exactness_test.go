package exactness

import (
	"context"
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/parallel"
)

var recording = flag.Bool("record", false, "ask the crm_simulate in PACELAB_REFERENCE about each input that has no digests, and drop the digests of inputs that are gone")

// mostUnrecorded is a share of the inputs. It lets people without Pacemaker add scenarios.
const mostUnrecorded = 0.05

func TestOutputsAreThoseOfPacemaker(t *testing.T) {
	inputs, recorded := allInputs(t), readRecord(t)
	keys := slices.SortedFunc(maps.Keys(inputs), func(a, b digest) int { return strings.Compare(inputs[a].name, inputs[b].name) })
	unrecorded := slices.DeleteFunc(slices.Clone(keys), func(key digest) bool { return recorded[key] != answer{} })
	if *recording {
		maps.Copy(recorded, answers(t, pacemakers(fixture.Reference(t, "crm_simulate")), inputs, unrecorded))
		maps.DeleteFunc(recorded, func(key digest, _ answer) bool { return inputs[key].xml == nil })
		recorded.save(t)
	} else if float64(len(unrecorded)) > mostUnrecorded*float64(len(keys)) {
		t.Errorf("%d of %d inputs have no digests, the first being %s. If they were meant to change, run this with -record.",
			len(unrecorded), len(keys), inputs[unrecorded[0]].name)
	}
	keys = slices.DeleteFunc(keys, func(key digest) bool { return recorded[key] == answer{} || recorded[key] == noAnswer })
	var wrong []string
	given := answers(t, ours, inputs, keys)
	for _, key := range keys {
		if parts := given[key].differences(recorded[key]); parts != nil {
			wrong = append(wrong, inputs[key].name+": "+strings.Join(parts, ", "))
		}
	}
	t.Logf("compared %d of %d inputs", len(keys), len(inputs))
	if wrong != nil {
		t.Errorf("%d outputs are not Pacemaker's. Among them:\n%s", len(wrong), strings.Join(wrong[:min(len(wrong), 20)], "\n"))
	}
}

func answers(t *testing.T, run simulator, inputs map[digest]input, keys []digest) record {
	list := make([]answer, len(keys))
	fixture.Check(t, parallel.Each(t.Context(), keys, func(ctx context.Context, i int, key digest) (err error) {
		list[i], err = run.answer(ctx, inputs[key].xml)
		return err
	}))
	r := record{}
	for i, key := range keys {
		r[key] = list[i]
	}
	return r
}
