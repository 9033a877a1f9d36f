package engine

import (
	"bytes"
	"crypto/sha256"
	"sync"
)

// validated holds the configurations that a program has accepted. Compiling its schema takes Pacemaker
// half of a short run, and most transitions of a scenario differ only in the status, which the schema leaves free.
type validated struct{ digests sync.Map }

// spare turns validation off in an input whose configuration the program has accepted before. That is only for
// the newest schema of a known release, where validation leads to no upgrade. Call accept if the program takes the input.
func (v *validated) spare(input []byte, program Release) (_ []byte, accept func()) {
	stamp := []byte(` validate-with="` + program.Rules().Stamps().Schema + `"`)
	head, rest, _ := bytes.Cut(input, []byte("<configuration"))
	configuration, _, whole := bytes.Cut(rest, []byte("</configuration>"))
	if !whole || program == (Release{}) || !program.Rules().IsKnown() || !bytes.Contains(head, stamp) {
		return input, func() {}
	}
	digest := sha256.Sum256(configuration)
	if _, known := v.digests.Load(digest); known {
		input = bytes.Replace(input, stamp, []byte(` validate-with="none"`), 1)
	}
	return input, func() { v.digests.Store(digest, true) }
}
