package main

import (
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.org/pacelab/harness/crmsimulate"
	"example.org/pacelab/internal/fixture"
	words "example.org/pacelab/internal/syntax/shell"
)

const (
	ciPage          = "docs/ci.md"
	checkoutProgram = "tools/crm_simulate"
	// standInFolder is in a shell's home, and comes first in its PATH.
	standInFolder = "stand-ins"
)

func (s shell) writeProgram(name, script string) {
	file := filepath.Join(s.home, name)
	writeFile(s.T, file, []byte("#!/bin/sh\n"+script+"\n"))
	fixture.Check(s.T, os.Chmod(file, 0o700))
}

// addPacemakerCheckout lays out ~/pacemaker, with one regression case. Its program is the reference if there is one, or else ours.
func (s shell) addPacemakerCheckout() {
	checkout, example := filepath.Join(s.home, "pacemaker"), filepath.Join(s.home, "docs/example/pe-input-42.xml")
	outputs, err := crmsimulate.Capture(s.Context(), example)
	fixture.Check(s.T, err)
	input := []byte(fixture.Read(s.T, example))
	for kind, data := range map[string][]byte{"xml": input, "scores": outputs.Scores, "dot": outputs.Dot, "exp": outputs.Graph, "summary": outputs.Summary} {
		writeFile(s.T, filepath.Join(checkout, "cts/scheduler", kind, "rejoin."+kind), data)
	}
	// The installed program must not look for its schemas in the checkout.
	s.writeProgram("pacemaker/"+checkoutProgram, "unset PCMK_schema_directory\nexec \"${PACELAB_REFERENCE:+$PACELAB_REFERENCE/}crm_simulate\" \"$@\"")
}

// history has a regression, with commits before and after it that do not build, or whose program does not start.
const history = `cd pacemaker
git init -q -b main
commit() { git add -A; git -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -q --allow-empty -m "$1"; }
edit() { sed "$1" tools/crm_simulate >edited; cat edited >tools/crm_simulate; rm edited; }
broken() {
	touch does-not-build; commit 'Break the build'; rm does-not-build
	edit 's/^unset/exit 127; unset/'; commit 'Lose a library'; edit 's/^exit 127; //'
}
commit Release; git tag Pacemaker-3.0.0
broken; broken; commit Mend
edit 's/"$@"/& | sed s,Start,Stop,/'; commit Regress; commit 'Go on'
broken; commit Mend
git checkout -q --detach Pacemaker-3.0.0`

// prepareForCI gives the checkout a history, and stands in for what would change the machine or reach the network.
func (s shell) prepareForCI() {
	s.writeProgram(standInFolder+"/sudo", "true")
	s.writeProgram(standInFolder+"/curl", `cd "$HOME/release" && tar -cz pacelab-1.0-linux-amd64`)
	s.writeProgram(standInFolder+"/make", "test ! -e does-not-build")
	s.writeProgram("pacemaker/autogen.sh", "true")
	s.writeProgram("pacemaker/configure", "true")
	s.succeed(`archive=release/pacelab-1.0-linux-amd64; mkdir -p $archive; cp -R scenarios testdata $archive; ln -s "$(command -v pacelab)" $archive`)
	s.succeed(history)
}

func (s shell) checkBisection() {
	if _, subject := s.run("cd pacemaker; git log -1 --format=%s refs/bisect/bad"); subject != "Regress" {
		s.Errorf("the bisection blames the commit %q", subject)
	}
}

// followWorkflow runs the commands of a GitHub Actions workflow, in a folder that stands for its checkout.
func (s shell) followWorkflow(folder, text string) {
	if _, err := os.Stat(filepath.Join(s.home, standInFolder)); err != nil {
		s.Fatalf("a workflow can only be followed in %s, which has stand-ins for sudo and curl", ciPage)
	}
	var workflow struct {
		Jobs map[string]struct {
			Steps []struct {
				Run string
				Env map[string]string
			}
		}
	}
	fixture.Check(s.T, yaml.Unmarshal([]byte(text), &workflow))
	ran := false
	for _, job := range workflow.Jobs {
		scratch := s.TempDir()
		for _, step := range job.Steps {
			export := []string{"export", "RUNNER_TEMP=" + scratch, "GITHUB_PATH=" + filepath.Join(scratch, "path")}
			for name, value := range step.Env {
				export = append(export, name+"="+value)
			}
			s.succeed(words.Join(export) + "\ncd " + folder + "\n" + step.Run)
			ran = ran || strings.Contains(step.Run, " test ")
		}
	}
	if !ran {
		s.Errorf("this workflow runs no test:\n%s", text)
	}
}
