package harness

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/syntax/shell"
)

// keepInputs saves the CIB of each failed step, and says how to schedule it again.
func (r *Result) keepInputs(options Options) {
	for i := range r.Failures {
		f := &r.Failures[i]
		isLast := !slices.ContainsFunc(r.Failures[i+1:], func(later Failure) bool { return later.given == f.given })
		if options.Keep == "" || f.given == nil || !isLast {
			continue
		}
		name := fmt.Sprintf("line-%d.xml", f.Line)
		if f.Releases != nil {
			name = fmt.Sprintf("line-%d@%s.xml", f.Line, f.Releases[0])
		}
		if err := f.keep(options.engine(), filepath.Join(options.Keep, filepath.FromSlash(r.Name), name)); err != nil {
			r.Notes = append(r.Notes, "the CIB of a failed step could not be kept: "+err.Error())
		}
	}
}

func (f *Failure) keep(e engine.Engine, file string) error {
	input, command, err := engine.Invocation(e, f.given, file)
	if err != nil {
		return err
	}
	// To repeat anything, it must be exact, passwords and all.
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	} else if err := atomicfile.Write(file, input, atomicfile.Private); err != nil {
		return err
	}
	f.Input, f.Repeat = file, shell.Join(command)
	return nil
}
