// Package place says what a scenario is called, and where its test data is.
package place

import (
	"path/filepath"
	"strings"
)

// ScenariosFolder is the name of a folder whose scenarios share the testdata folder beside it.
const ScenariosFolder = "scenarios"

// Place belongs to a scenario, or to a folder of them.
type Place struct {
	// Name is its path within the scenarios folder, with slashes and no suffix: TOPIC/NAME.
	Name string
	// Testdata is the folder that holds golden/ and the inputs that scenarios load.
	Testdata string
}

// Of finds the place of a scenario file, which need not exist yet.
func Of(file string) Place {
	file = strings.TrimSuffix(file, filepath.Ext(file))
	if place, found := InCorpus(filepath.Dir(file)); found {
		place.Name = strings.TrimPrefix(place.Name+"/"+filepath.Base(file), "./")
		return place
	}
	return Place{Name: filepath.Base(file), Testdata: filepath.Join(filepath.Dir(file), "testdata")}
}

// InCorpus finds the place of a folder that is, or is inside, a scenarios folder.
// Testdata is relative if the folder's path is, to keep messages short.
func InCorpus(folder string) (place Place, found bool) {
	absolute, err := filepath.Abs(folder)
	name := "."
	for ; err == nil && absolute != filepath.Dir(absolute); absolute = filepath.Dir(absolute) {
		folder = filepath.Join(folder, "..")
		if filepath.Base(absolute) == ScenariosFolder {
			return Place{Name: filepath.ToSlash(name), Testdata: filepath.Join(folder, "testdata")}, true
		}
		name = filepath.Join(filepath.Base(absolute), name)
	}
	return Place{}, false
}

// GoldenFolder is where the scenario's golden files are, relative to Testdata.
func (p Place) GoldenFolder() string { return filepath.Join("golden", filepath.FromSlash(p.Name)) }
