package simulator

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"example.org/pacelab/internal/transcript"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

// profile times each input of a folder. One that cannot be scheduled is reported and skipped.
func (r *run) profile(ctx context.Context, report func(string)) error {
	folder := r.profileDir.Text
	entries, err := os.ReadDir(folder)
	if err != nil {
		return failure(exitNoInput, err)
	}
	r.Profile = new(transcript.Profile)
	_, r.DateNote = r.effectiveDate("")
	r.settings.Live = true
	mended := r.loader.Release.Has(release.ProfileOrder)
	if !mended {
		slices.Reverse(entries)
	}
	for _, entry := range entries {
		file := folder + "/" + entry.Name()
		if !strings.HasSuffix(file, ".xml") || strings.HasPrefix(entry.Name(), ".") || !isRegular(file) {
			continue
		}
		timing, err := r.time(ctx, file, mended)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			report(err.Error())
		default:
			r.Profile.Timings = append(r.Profile.Timings, timing)
			if !mended { // Quirk: only the first input shows its scores.
				r.settings.Scores, r.settings.Utilization = false, false
			}
		}
	}
	return nil
}

func isRegular(file string) bool {
	info, err := os.Stat(file)
	return err == nil && info.Mode().IsRegular()
}

func (r *run) time(ctx context.Context, file string, dated bool) (transcript.Timing, error) {
	timing, start := transcript.Timing{File: file}, time.Now()
	document, err := r.loader.Load(file)
	if err != nil {
		return timing, err
	}
	// Quirk: the note about -t is printed, but until 3.0.1 neither that date nor an input's own is used.
	if r.settings.Now = r.clock; dated {
		r.settings.Now, _ = r.effectiveDate(document.Header.ExecutionDate)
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
