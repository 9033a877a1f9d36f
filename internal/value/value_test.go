package value

import (
	"cmp"
	"encoding/xml"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
)

// wantParsed checks what a parser makes of valid texts, and that it refuses invalid ones.
func wantParsed[T comparable](t *testing.T, parse func(string) (T, bool), valid map[string]T, invalid ...string) {
	t.Helper()
	for text, want := range valid {
		if got, ok := parse(text); !ok || got != want {
			t.Errorf("%q: got %v, %t; want %v", text, got, ok, want)
		}
	}
	for _, text := range invalid {
		if got, ok := parse(text); ok {
			t.Errorf("%q: got %v, want a refusal", text, got)
		}
	}
}

// wantAscending checks every pair of texts.
func wantAscending(t *testing.T, compare func(a, b string) int, texts ...string) {
	t.Helper()
	for i, a := range texts {
		for j, b := range texts {
			if got := compare(a, b); got != cmp.Compare(i, j) {
				t.Errorf("%q against %q gives %d", a, b, got)
			}
		}
	}
}

func TestIntegers(t *testing.T) {
	const huge = "99999999999999999999"
	wantParsed(t, Int, map[string]int64{"10abc": 10, "1.9": 1, "0x10": 0, "\t-7": -7, "+3": 3, "9223372036854775807": math.MaxInt64},
		"", "abc", "-", "- 1", "INFINITY", huge)
	wantParsed(t, SaturatedInt, map[string]int64{huge: math.MaxInt64, "-" + huge: -math.MaxInt64}, "x")
	wantParsed(t, Int32, map[string]int{"2147483647": math.MaxInt32, "-2147483648": math.MinInt32}, "2147483648", "-2147483649")
	for text, want := range map[string]int{"5": 5, "0": 1, "-3": 1, "INFINITY": 1, huge: math.MaxInt32} {
		if got := Count(text, 1); got != want {
			t.Errorf("Count(%q) = %d, want %d", text, got, want)
		}
	}
}

func TestBooleans(t *testing.T) {
	wantParsed(t, Bool, map[string]bool{
		"true": true, "On": true, "YES": true, "y": true, "1": true, "False": false, "off": false, "no": false, "N": false, "0": false,
	}, "", " true", "2", "t")
	if IsTrue("maybe") || IsFalse("maybe") || !IsTrue("on") || !IsFalse("off") {
		t.Error("invalid text must be neither true nor false")
	}
}

func TestDurations(t *testing.T) {
	const second, minute, hour, day = 1000, 60_000, 3600_000, 86400_000
	wantParsed(t, Duration, map[string]Millis{
		"20": 20 * second, "20 S": 20 * second, "1.9min": minute, "0.5s": 0, "250msec": 250, "1999us": 1, "1month": minute, "2hr": 2 * hour,
	}, "", "-1s", "1d", "s", "PT1S")
	wantParsed(t, Interval, map[string]Millis{
		"10s": 10 * second, "PT24H": day, "PT1M30S": 90 * second, "P1M": 30 * day, "PT5S/junk": 5 * second,
		"P1D": 0, "P2D": day, "P1W": 6 * day, "P1DT1S": second, "P1Y": 0, // days and years count from one
		"2000h": math.MaxUint32, "P3Y": 4_294_967_000,
	}, "1d", "P", "PT0S", "PT1.5S", "PT-5S", "P1", "P1X")
	for ms, want := range map[Millis]int64{0: 0, 1: 1, 1499: 1, 1500: 2, math.MaxInt64: math.MaxInt64/1000 + 1} {
		if got := ms.Seconds(); got != want {
			t.Errorf("%d ms is %d s, want %d", ms, got, want)
		}
	}
	for ms, want := range map[Millis]string{0: "0s", 500: "500ms", 1050: "1.050s", 90 * second: "1m30s", day + hour: "1d1h"} {
		if got := ms.Readable(); got != want {
			t.Errorf("%d ms reads %s, want %s", ms, got, want)
		}
	}
}

func TestReadableKeepsTheLength(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		ms := Millis(rapid.Int64Range(0, secondsPerDay*1000-1).Draw(t, "ms"))
		if got, err := time.ParseDuration(ms.Readable()); err != nil || got.Milliseconds() != int64(ms) {
			t.Fatalf("%d ms reads %s", ms, ms.Readable())
		}
	})
}

func TestVersions(t *testing.T) {
	wantAscending(t, CompareVersions, "", "0", "1.2", "1.2.1", "1.10", "2.1.5-1", "2.1.5", "3")
	if CompareVersions("1.2", "1.2.0") != 0 || CompareVersions("1.2a", "1.2b") != 0 {
		t.Error("final zeros, and all from a letter on, must not count")
	}
}

func TestNames(t *testing.T) {
	wantAscending(t, CompareNames, "", "a", "node", "node2", "node02", "Node10", "node10a", "nodeB")
	for id, want := range map[string]string{"db:1": "db", "db:10": "db", "db1": "db1", "db:": "db:", ":1": ":1", "a:1:2": "a:1"} {
		if got := BaseName(id); got != want {
			t.Errorf("BaseName(%q) = %q, want %q", id, got, want)
		}
	}
}

func TestNameOrderIsTransitive(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		names := slices.SortedFunc(slices.Values(rapid.SliceOf(rapid.StringMatching(`[aAb019-]{0,5}`)).Draw(t, "names")), CompareNames)
		for i, a := range names {
			for _, b := range names[i:] {
				if CompareNames(a, b) > 0 {
					t.Fatalf("%q is sorted before %q", a, b)
				}
			}
		}
	})
}

func TestOperationKeysSplitBack(t *testing.T) {
	tasks := []string{"start", "monitor", "migrate_to", "migrate_from", "pre_notify_start", "confirmed-post_notify_stop"}
	seeded.Check(t, func(t *rapid.T) {
		resource, task := rapid.StringMatching(`[a-c][a-c0-9_:-]{0,8}`).Draw(t, "resource"), rapid.SampledFrom(tasks).Draw(t, "task")
		interval := Millis(rapid.Uint32().Draw(t, "interval"))
		if r, k, i, ok := SplitOperationKey(OperationKey(resource, task, interval)); !ok || r != resource || k != task || i != interval {
			t.Fatalf("got %q, %q, %d, %t", r, k, i, ok)
		}
	})
}

func TestTransitionKeys(t *testing.T) {
	wantParsed(t, ParseTransitionKey, map[string]TransitionKey{
		"4:12:7:abc":                        {4, 12, 7, "abc"},
		"-1:0:0:" + strings.Repeat("x", 40): {-1, 0, 0, strings.Repeat("x", 36)},
	}, "", "4:12:7", "4:12:7:", "a:12:7:abc")
}

func TestEscapedTextStaysText(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[<>&"'\t\n\r aé;#]*`).Draw(t, "text")
		var element struct {
			Value string `xml:"v,attr"`
		}
		written := append(AppendAttribute([]byte("<e"), "v", text), "/>"...)
		if err := xml.Unmarshal(written, &element); err != nil || element.Value != text {
			t.Fatalf("%s reads as %q: %v", written, element.Value, err)
		}
		if HasMarkup(text) != strings.ContainsAny(text, "<>&\"'\t\n\r") {
			t.Fatalf("HasMarkup is %t", HasMarkup(text))
		}
	})
}

func FuzzScalars(f *testing.F) {
	for _, text := range []string{"-12", "1.9min", "9223372036854775807h", "P1Y2M3DT4H", "2.1.5-1", "db_1:0_pre_notify_start_0", "4:12:0:abc"} {
		f.Add(text, "node10")
	}
	f.Fuzz(func(t *testing.T, text, other string) {
		if want, err := strconv.ParseInt(text, 10, 64); err == nil && want != math.MinInt64 {
			wantParsed(t, Int, map[string]int64{text: want})
		}
		if ms, _ := Duration(text); ms < 0 || ms.Seconds() < int64(ms/1000) {
			t.Errorf("the duration is %d ms, or %d s", ms, ms.Seconds())
		}
		if ms, ok := Interval(text); ms < 0 || ms > math.MaxUint32 || !ok && ms != 0 {
			t.Errorf("the interval is %d, %t", ms, ok)
		}
		if CompareVersions(text, other) != -CompareVersions(other, text) || CompareNames(text, other) != -CompareNames(other, text) {
			t.Error("a comparison is not antisymmetric")
		}
		if resource, task, _, ok := SplitOperationKey(text); ok && !strings.HasPrefix(text, resource+"_"+task+"_") {
			t.Errorf("the key splits into %q and %q", resource, task)
		}
		if key, ok := ParseTransitionKey(text); ok != (key.UUID != "") {
			t.Errorf("the transition key is %v, %t", key, ok)
		}
		if !strings.HasPrefix(text, BaseName(text)) {
			t.Errorf("the base name is %q", BaseName(text))
		}
	})
}
