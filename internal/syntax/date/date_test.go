package date

import (
	"testing"
	"time"
)

func TestParse(t *testing.T) {
	tokyo := time.FixedZone("JST", 9*3600)
	for text, want := range map[string]struct {
		first  string
		length time.Duration
	}{
		"2025-06-01":                 {"2025-05-31 15:00:00", 24 * time.Hour},
		"20250601":                   {"2025-05-31 15:00:00", 24 * time.Hour},
		"2025-152":                   {"2025-05-31 15:00:00", 24 * time.Hour},
		"2025-W22-7T09":              {"2025-06-01 00:00:00", time.Hour},
		"2025-06-01 9:30":            {"2025-06-01 00:30:00", time.Minute},
		"2025-06-01T24:00":           {"2025-06-01 15:00:00", time.Minute},
		"2025-06-01 18:30:05Z":       {"2025-06-01 18:30:05", time.Second},
		"2025-06-01 18:30:05.25 UTC": {"2025-06-01 18:30:05", time.Second},
		"2025-06-01T18:30:00+02:00":  {"2025-06-01 16:30:00", time.Second},
		"2025-06-01 18:30 -0330":     {"2025-06-01 22:00:00", time.Minute},
		"20250601T183005-00:30":      {"2025-06-01 19:00:05", time.Second},
	} {
		got, err := Parse(text, tokyo)
		if err != nil || got.First.UTC().Format(time.DateTime) != want.first || got.Last.Sub(got.First) != want.length-time.Second {
			t.Errorf("%s: %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "soon", "2025-02-30", "2025-366", "2025-06-01 25:00", "2025-06-01 24:01", "2025-06-01 10:00+", "2025-06-01 10:00Z02", "01/06/2025"} {
		if got, err := Parse(text, nil); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func TestParseDuration(t *testing.T) {
	start := time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"90s": "2025-01-01 00:01:30", "15min": "2025-01-01 00:15:00", "1.5h": "2025-01-01 01:30:00", "2d1h30m": "2025-01-03 01:30:00",
		"0": "2025-01-01 00:00:00", "PT5M": "2025-01-01 00:05:00", "P5M": "2025-06-01 00:00:00", "P1Y1W2H": "2026-01-08 02:00:00",
	} {
		if got, err := ParseDuration(text); err != nil || got.After(start).Format(time.DateTime) != want {
			t.Errorf("%s: %v, %v; want %s", text, got.After(start), err, want)
		}
	}
	for _, text := range []string{"", "P", "PT", "d", "-1d", "-5s", "5", "1500ms", "999999d", "1 h"} {
		if got, err := ParseDuration(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}
