package release

import "testing"

func TestOf(t *testing.T) {
	for _, c := range []struct {
		featureSet, dcVersion, want string
		serial                      bool
	}{
		{"3.19.0", "2.1.7-0f7f88312", "2.1.7", true},
		{"3.19.0", "2.1.7-5.el9_4-0f7f88312", "2.1.7", false},
		{"3.19.0", "2.1.7-5.fc39-0ee39f2", "2.1.7", true},
		{"3.19.4", "2.1.7+20231219.0f7f88312", "2.1.7", false},
		{"3.19.0", "2.1.6-6fdc9deea29", "2.1.7", true},
		{"3.19.5", "", "2.1.8", true},
		{"3.19.5", "2.1.9-0.1.rc1", "2.1.9", true},
		{"3.19.6", "2.1.9-49aab9983", "2.1.9", true},
		{"3.19.6", "2.1.8+20240718.3980678f0", "2.1.10", false},
		{"3.19.6", "2.1.11-1", "2.1.11", true},
		{"3.20.0", "2.1.7-0f7f88312", "3.0.0", false},
		{"3.20.3", "3.0.2", "3.0.1", false},
		{"3.20.4", "3.0.1+20250807.16e74fc4da", "3.0.2", false},
		{"3.21.0", "3.1.0-abc", "3.1.0", false},
		{"3.16.2", "2.1.5-a3f44794f94", "2.1.5", true},
		{"3.11.0", "2.1.0-8.el8-7c3f660707", "2.1.0", false},
		{"3.4.1", "", "2.0.4", true},
		{"3.1.0", "1.1.15-e174ec8", "2.0.0", true},
		{"3.0.10", "1.1.15-11.el7_3.5-e174ec8", "1.1.15", false},
		{"2.0", "2.1.3-node: 552305612591183b1628baa5bc6e903e0f1e26a3", "1.1.0", true},
		{"", "2.1.3-node: 552305612591183b1628baa5bc6e903e0f1e26a3", "1.1.0", true},
		{"", "3.0.1-1", "3.0.1", false},
	} {
		r, ok := Of(c.featureSet, c.dcVersion)
		if !ok || r.String() != c.want || r.Has(SerialFencing) != c.serial {
			t.Errorf("%+v: got %s, serial fencing %v", c, r, r.Has(SerialFencing))
		}
	}
	for _, version := range []string{"", "none", "2.1", "99999.0.0"} {
		if r, ok := Of("", version); ok {
			t.Errorf("%q names %s", version, r)
		}
	}
}

func TestEachReleaseIsKnownByItsOwnStamps(t *testing.T) {
	for _, want := range Known() {
		if got, _ := Of(want.Stamps().FeatureSet, want.String()+"-abc"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
