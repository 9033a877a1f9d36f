package localzone

import (
	"testing"
	"time"
)

func TestParse(t *testing.T) {
	winter, summer := time.Date(2025, 1, 15, 12, 0, 0, 0, time.UTC), time.Date(2025, 7, 15, 12, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"Asia/Tokyo":                 "21:00 21:00",
		"JST-9":                      "21:00 21:00",
		"UTC0":                       "12:00 12:00",
		"<+0545>-5:45":               "17:45 17:45",
		"CET-1CEST,M3.5.0,M10.5.0/3": "13:00 14:00",
	} {
		zone, err := parse(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := winter.In(zone).Format("15:04 ") + summer.In(zone).Format("15:04"); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	for _, text := range []string{"Asia/Tokio", "JST", "+09:00", "/no/such/file"} {
		if _, err := parse(text); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}
