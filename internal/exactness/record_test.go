package exactness

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/fixture"
)

const recordFile = "testdata/digests.txt"

type digest string

func digestOf(text string) digest {
	sum := sha256.Sum256([]byte(text))
	return digest(base64.RawURLEncoding.EncodeToString(sum[:6]))
}

var partNames = [...]string{"graph", "dot", "scores", "text"}

// answer has a digest of each part of the output.
type answer [len(partNames)]digest

// noAnswer is recorded where Pacemaker crashes, hangs or refuses the input.
var noAnswer = answer{"-", "-", "-", "-"}

func (a answer) differences(other answer) (parts []string) {
	for i, name := range partNames {
		if a[i] != other[i] {
			parts = append(parts, name)
		}
	}
	return parts
}

// record has Pacemaker's answers, by the digest of the input.
type record map[digest]answer

func readRecord(t *testing.T) record {
	r := record{}
	for line := range strings.Lines(fixture.Read(t, recordFile)) {
		if !strings.HasPrefix(line, "#") {
			var key digest
			var a answer
			_, err := fmt.Sscan(line, &key, &a[0], &a[1], &a[2], &a[3])
			fixture.Check(t, err)
			r[key] = a
		}
	}
	return r
}

func (r record) save(t *testing.T) {
	text := []byte("# Digests of: input " + strings.Join(partNames[:], " ") + ". ../doc.go says how to record them.\n")
	for _, key := range slices.Sorted(maps.Keys(r)) {
		text = fmt.Appendln(text, key, r[key][0], r[key][1], r[key][2], r[key][3])
	}
	fixture.Check(t, atomicfile.Write(recordFile, text, atomicfile.Public))
}
