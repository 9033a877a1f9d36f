package option

import (
	"slices"
	"testing"

	"example.org/pacelab/scheduler/release"
)

func TestOptionsByRelease(t *testing.T) {
	for _, c := range []struct {
		release, name, fallback string
		exists                  bool
	}{
		{"2.1.9", ConcurrentFencing, "false", true}, {"3.0.0", ConcurrentFencing, "true", true},
		{"3.0.0", FenceRemoteWithoutQuorum, "true", false}, {"2.1.10", FenceRemoteWithoutQuorum, "true", true}, {"3.0.1", FenceRemoteWithoutQuorum, "false", true},
		{"3.0.1", "fencing-enabled", "true", false}, {"3.0.2", "fencing-enabled", "true", true}, {"3.0.2", StonithEnabled, "true", true},
		{"2.1.7", RemoveAfterStop, "false", true}, {"3.0.0", RemoveAfterStop, "false", false}, {"3.0.0", "", "", false},
	} {
		r := release.MustParse(c.release)
		o, exists := Find(r, c.name)
		listed := slices.ContainsFunc(All(r), func(o Option) bool { return c.name != "" && (o.Name == c.name || o.NewName == c.name) })
		if o.Default != c.fallback || exists != c.exists || listed != c.exists {
			t.Errorf("%s in %s: got %+v, exists %v, listed %v", c.name, r, o, exists, listed)
		}
	}
	if OldName(NewName(StopOrphanActions)) != StopOrphanActions || OldName("") != "" {
		t.Error("OldName does not undo NewName")
	}
}
