package value

import (
	"testing"

	"example.org/pacelab/scheduler/release"
)

func TestOldEscapes(t *testing.T) {
	old := In(release.MustParse("2.1.7"))
	for text, want := range map[string][2]string{ // in a digest, and in XML
		"it's <a>\t\n\x01": {`it&apos;s &lt;a&gt;    \n\001`, `it&apos;s &lt;a&gt;    \n\001`},
		`'é' "<&`:          {`&apos;é' "<&`, `&apos;é' &quot;&lt;&amp;`},
	} {
		got := [2]string{string(old.AppendHashedAttribute(nil, "a", text)), string(old.AppendAttribute(nil, "a", text))}
		if got != [2]string{` a="` + want[0] + `"`, ` a="` + want[1] + `"`} {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLeadingVersion(t *testing.T) {
	for text, want := range map[string]string{"2.1.5-1": "2.1.5", "\t\t3": "3", "1..2": "1", "1.": "1", ".1": "0", "v1": "0", "": "0"} {
		if got := leadingVersion(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestWholeUnits(t *testing.T) {
	old := In(release.MustParse("2.1.7"))
	for ms, want := range map[Millis]string{0: "0s", 1000: "1000ms", 1500: "1.500s", 60_000: "60s", 61_000: "1m1000ms", 120_000: "2m", 3600_000: "60m"} {
		if got := old.Readable(ms); got != want {
			t.Errorf("%d: got %s, want %s", ms, got, want)
		}
	}
}
