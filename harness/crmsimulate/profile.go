package crmsimulate

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"example.org/pacelab/internal/transcript"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
)

// profile times each input of a folder. One that cannot be scheduled is reported and skipped.
func (r *run) profile(ctx context.Context, report func(string)) error {
	folder := r.profileDir.Text
	entries, err := os.ReadDir(folder)
	if err != nil {
		return failure(exitNoInput, err)
	}
	r.Profile = new(transcript.Profile)
	// Quirk: the note about -t is printed, but neither that date nor an input's own is used.
	_, r.DateNote = r.effectiveDate("")
	r.settings.Now, r.settings.Live = r.clock, true
	for _, entry := range slices.Backward(entries) {
		file := folder + "/" + entry.Name()
		if !strings.HasSuffix(file, ".xml") || strings.HasPrefix(entry.Name(), ".") || !isRegular(file) {
			continue
		}
		timing, err := r.time(ctx, file)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			report(err.Error())
		default:
			r.Profile.Timings = append(r.Profile.Timings, timing)
			// Quirk: only the first input shows its scores.
			r.settings.Scores, r.settings.Utilization = false, false
		}
	}
	return nil
}

func isRegular(file string) bool {
	info, err := os.Stat(file)
	return err == nil && info.Mode().IsRegular()
}

func (r *run) time(ctx context.Context, file string) (transcript.Timing, error) {
	timing, start := transcript.Timing{File: file}, time.Now()
	document, err := cib.Load(file)
	if err != nil {
		return timing, err
	}
	for i := uint(0); i < r.repeat && ctx.Err() == nil; i++ {
		result, err := scheduler.Schedule(document, r.settings)
		if err != nil {
			return timing, &cib.Error{File: file, Kind: cib.ErrInvalid, Cause: err}
		}
		timing.Runs = append(timing.Runs, result.Trace)
	}
	timing.Duration = time.Since(start)
	return timing, nil
}
