package scheduler_test

import (
	"fmt"
	"strings"
	"testing"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
)

func TestLimitOnInstancesBeyondTheNodes(t *testing.T) {
	for clones, want := range map[int]string{1: "", 19: "clone-max=10000 of c1 brings the cluster to 19998 cloned resources beyond one on each node"} {
		var resources strings.Builder
		for i := range clones {
			fmt.Fprintf(&resources, `<clone id="c%d"><meta_attributes id="m%[1]d"><nvpair id="max%[1]d" name="clone-max" value="10000"/></meta_attributes>
				<primitive id="p%[1]d" class="ocf" provider="pacemaker" type="Dummy"/></clone>`, i)
		}
		document, err := cib.Parse(fmt.Appendf(nil,
			`<configuration><crm_config/><nodes><node id="1" uname="n1"/></nodes><resources>%s</resources><constraints/></configuration>`, &resources), "clones")
		if err != nil {
			t.Fatal(err)
		}
		if _, err = scheduler.Schedule(document, scheduler.Options{}); (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%d clones: got %v, want %q", clones, err, want)
		}
	}
}
