package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.org/pacelab/internal/fixture"
)

// marker is in every secret value, at both ends, so that a part of one shows too.
const (
	marker = "zqx"
	secret = marker + "Hunter2" + marker
)

// everyOutput has command lines that ask each command for all that it can print or write. IN is a CIB, and STORY a scenario.
var everyOutput = map[string][]string{
	"test":     {"STORY --verbose --junit junit.xml --html test.html", "STORY --json", "STORY --update"},
	"add":      {"IN --name a/b --show-names", "IN --name a/c --keep unsettled --keep-names --json"},
	"reduce":   {"IN --keep !\tidle -o -", "IN --keep !\tidle --keep-names --json -o small.xml", "IN --keep given\t'start\tAD-Active'\tkey=x -o -"},
	"export":   {"IN -o -", "IN --as pcs --keep-names -o -", "IN --as cts --json -o cases", "STORY -o story.xml"},
	"timeline": {"IN --all", "IN --json"},
	"diff":     {"IN PLAIN --full", "PLAIN IN --json"},
	"hunt":     {"IN --for 30ms --seed 1 --save finds", "IN --for 30ms --seed 1 --json"},
	"why":      {"IN", "IN AD-Active --json --html why.html"},
	"check":    {"IN --save saved --keep-names --html check.html", "IN --json"},
}

func TestEveryCommandIsInTheMarkerTest(t *testing.T) {
	for _, cmd := range commands() {
		// simulate writes graphs and CIBs as crm_simulate does, values and all.
		if cmd.RunE != nil && everyOutput[cmd.Name()] == nil {
			t.Errorf("add %s to everyOutput", cmd.Name())
		}
	}
}

func TestNoOutputHoldsAParameterOfACIB(t *testing.T) {
	const opening = `<primitive id="AD-Active" class="ocf" provider="pacemaker" type="Dummy">`
	plain := fixture.Read(t, filepath.Join(projectRoot, "docs/example/pe-input-42.xml"))
	for name, pair := range map[string]string{
		"sound":            `<!-- ` + secret + ` --><nvpair id="p" name="key" value="` + secret + `"/>`,
		"stray quote":      `<nvpair id="p" name="key" value="` + marker + `"` + secret + `"x"/>`,
		"no quotes":        `<nvpair id="p" name="key" value=` + secret + `/>`,
		"open quote":       `<nvpair id="p" name="key" value="` + secret + `/>`,
		"bare ampersand":   `<nvpair id="p" name="key" value="a&` + secret + `"/>`,
		"unknown entity":   `<nvpair id="p" name="key" value="a&` + secret + `;"/>`,
		"angle bracket":    `<nvpair id="p" name="key" value="a<` + secret + `"/>`,
		"misspelt":         `<nvpair id="p" name="key" vaule="` + secret + `"/>`,
		"value as content": `<nvpair id="p" name="key">` + secret + `</nvpair>`,
	} {
		t.Run(name, func(t *testing.T) {
			marked := strings.Replace(plain, opening, opening+`<instance_attributes id="i">`+pair+`</instance_attributes>`, 1)
			story := "load in.xml\ntransition first\nexpect idle\nexpect given 'start AD-Active' key=other\n! expect given 'start AD-Active' key\n"
			runEveryCommand(t, map[string]string{"IN": marked, "PLAIN": plain, "STORY": story + "-- in.xml --\n" + marked})
		})
	}
}

func TestNoOutputHoldsAParameterOfAScenario(t *testing.T) {
	const opening = "cluster n1\npcs property set stonith-enabled=false\npcs resource create db Dummy password=" + secret + "\nsettle\n"
	for _, line := range []string{
		"expect given 'start db' password=" + marker + "wanted",
		"! expect given 'start db' password=" + secret,
		"expect given 'start db' 'password=" + secret + "' more",
		"pcs resource create db Dummy password=" + secret,
		"pcs resource update db password=a " + secret,
		"pcs resource update db 'password=" + secret,
		"pcs resource update db =" + secret,
		"pcs resource update db op monitor timeout=" + secret,
		"pcs resource updaet db password=" + secret,
		"crm configure primitive db Dummy params password=" + secret,
		"crm resource param dbb set password " + secret,
		"crm_resource -r dbb -p password -v " + secret,
		"password=" + secret,
	} {
		t.Run(strings.ReplaceAll(line, marker, ""), func(t *testing.T) {
			runEveryCommand(t, map[string]string{"STORY": opening + line + "\ntransition\nexpect start db\n"})
		})
	}
}

// runEveryCommand runs each line of everyOutput whose files are given, and looks for the marker in all that comes of it.
func runEveryCommand(t *testing.T, files map[string]string) {
	inputs, names := t.TempDir(), map[string]string{"IN": "pe-input-1.xml", "PLAIN": "pe-input-2.xml", "STORY": "story.txtar"}
	t.Chdir(t.TempDir())
	for name, lines := range everyOutput {
		for _, line := range lines {
			args, possible := []string{name}, true
			for word := range strings.SplitSeq(line, " ") {
				if text, given := files[word]; names[word] != "" {
					word, possible = fixture.Write(t, filepath.Join(inputs, names[word]), text), possible && given
				}
				args = append(args, word)
			}
			if !possible {
				continue
			}
			var printed strings.Builder
			root := newRootCommand()
			root.SetOut(&printed)
			root.SetErr(&printed)
			execute(t.Context(), root, args)
			if printed.Len() == 0 || strings.Contains(printed.String(), "--help')") {
				t.Errorf("%s %s did not run: %s", name, line, &printed)
			}
			refuseMarker(t, name+" "+line, printed.String())
		}
	}
	fixture.Check(t, fs.WalkDir(os.DirFS("."), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			refuseMarker(t, path, fixture.Read(t, path))
		}
		return err
	}))
}

func refuseMarker(t *testing.T, what, output string) {
	t.Helper()
	if at := strings.Index(output, marker); at >= 0 {
		t.Errorf("%s gives a value away: %s", what, output[max(0, at-150):min(len(output), at+50)])
	}
}
