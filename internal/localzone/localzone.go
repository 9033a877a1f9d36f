// Package localzone reads the variable TZ as the C library does, and so as
// Pacemaker does. Go takes any value but a zone's name for UTC, without a word.
package localzone

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
	_ "time/tzdata" // for machines without a zone database
)

// Adopt makes the zone that TZ describes the local one. Call it before anything reads the time of day.
func Adopt() error {
	text := os.Getenv("TZ")
	if text == "" {
		return nil
	}
	zone, err := parse(strings.TrimPrefix(text, ":"))
	if err != nil {
		return fmt.Errorf("TZ is %q, which is neither a time zone such as Asia/Tokyo nor a rule such as JST-9", text)
	}
	time.Local = zone
	return nil
}

func parse(text string) (*time.Location, error) {
	if filepath.IsAbs(text) {
		data, err := os.ReadFile(text)
		if err != nil {
			return nil, err
		}
		return time.LoadLocationFromTZData(text, data)
	}
	named, err := time.LoadLocation(text)
	if err == nil {
		return named, nil
	}
	// Go reads a POSIX rule only at the end of a zone file. This file has one zone, "?", which a sound rule replaces.
	const block = "TZif2" + "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" +
		"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" + "\x00\x00\x00\x01\x00\x00\x00\x02" + "\x00\x00\x00\x00\x00\x00" + "?\x00"
	if ruled, fault := time.LoadLocationFromTZData(text, []byte(block+block+"\n"+text+"\n")); fault == nil {
		if name, _ := time.Now().In(ruled).Zone(); name != "?" {
			return ruled, nil
		}
	}
	return nil, err
}
