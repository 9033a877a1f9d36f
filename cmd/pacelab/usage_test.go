//go:build linux

package main

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.org/pacelab/internal/fixture"
)

const prelude = `cp docs/example/pe-input-42.xml in.xml
printf 'cluster n1\ntransition\nexpect idle\n' > idle.txtar
`

func TestCommandLines(t *testing.T) {
	const reduce = "pacelab reduce --keep 'start Router' "
	for _, test := range []struct {
		script string
		status int
		output string
	}{
		{"pacelab why", exitBadInput, "missing; the form is: pacelab why FILE [RESOURCE]"},
		{"pacelab check in.xml web", exitBadInput, `"web" is an argument too many`},
		{"pacelab test ''", exitBadInput, "an argument is empty"},
		{"pacelab help wyh", exitBadInput, "Did you mean"},
		{"pacelab why in.xml --html -", exitBadInput, "a name to write to"},
		{"pacelab test idle.txtar --junit ''", exitBadInput, "a name to write to"},
		{"pacelab test idle.txtar --engine crm_simulate --timeout -1s", exitBadInput, "--timeout"},
		{"pacelab test idle.txtar >/dev/full", exitBadInput, "no space"},

		{"tar cz in.xml | pacelab timeline -", exitBadInput, "this is an archive"},
		{"gzip <in.xml | pacelab timeline -", exitOK, "Start Router"},
		{reduce + "in.xml -o - 2>/dev/null | pacelab why -", exitOK, "Router starts"},
		{reduce + "in.xml -o - --json", exitBadInput, "cannot share"},

		{reduce + "- -o in.xml <in.xml", exitBadInput, "would be lost"},
		{"tar cf a.tar in.xml; " + reduce + "a.tar/in.xml -o a.tar", exitBadInput, "would be lost"},
		{"pacelab simulate -x in.xml -G ./in.xml", 64, "would be lost"},
		{"pacelab test --junit idle.txtar", exitBadInput, "not a JUnit report"},
		{"for run in 1 2; do pacelab test idle.txtar --junit report.xml; done; cat report.xml", exitOK, `tests="1"`},

		{"pacelab timeline docs/example/cluster.xml 2>&1 >/dev/null", exitOK, "note: the file holds only a configuration"},
		{`{ printf 'load c\ntransition\nexpect start web\n-- c --\n'; cat docs/example/cluster.xml; } >c.txtar; pacelab test -v c.txtar`,
			exitOK, "note: the file holds only a configuration"},
	} {
		if status, output := newShell(t).run(prelude + test.script); status != test.status || !strings.Contains(output, test.output) {
			t.Errorf("%s: exit status %d, want %d and %q in:\n%s", test.script, status, test.status, test.output, output)
		}
	}
}

func TestNothingForSharingHoldsAPassword(t *testing.T) {
	const plant = `sed 's|<primitive id="AD-Active".*|&<!-- hunter2 --><instance_attributes id="i"><nvpair id="p" name="key" value="hunter2"/></instance_attributes>|' in.xml >secret.xml
grep -q hunter2 secret.xml
printf 'cluster n1\npcs stonith create f fence_x password="hunter2\n' > broken.txtar
mkdir out; cd out
pacelab add ../secret.xml --name a/b >add.txt
pacelab reduce ../secret.xml --keep 'restart AD-Active' -o small.xml >reduce.txt
pacelab why ../secret.xml AD-Active --html why.html --json >why.json
pacelab check ../secret.xml --save saved --html check.html --json >check.json || test $? = 1
pacelab diff ../in.xml ../secret.xml --full >diff.txt || test $? = 1
pacelab test ../broken.txtar --junit report.xml --html test.html >/dev/null || test $? = 1
test -s report.xml
! grep -r hunter2 .`
	newShell(t).succeed(prelude + plant)
}

func TestLimitsHoldUnderAMemoryCap(t *testing.T) {
	var megabytes bytes.Buffer
	packer := gzip.NewWriter(&megabytes)
	_, err := packer.Write(bytes.Repeat([]byte("<a/>"), 1<<20))
	fixture.Check(t, err)
	fixture.Check(t, packer.Close())
	user := newShell(t)
	writeFile(t, filepath.Join(user.home, "bomb.gz"), bytes.Repeat(megabytes.Bytes(), 30))
	for _, command := range []string{"why bomb.gz", "timeline bomb.gz", "why /dev/zero", "timeline /dev/zero", "test /dev/zero"} {
		if status, output := user.run("ulimit -v 1048576; pacelab " + command); status == exitOK || !strings.Contains(output, "past the limit") {
			t.Errorf("%s: exit status %d and %.300s", command, status, output)
		}
	}
}

func TestSignalsEndACommandThatWaits(t *testing.T) {
	// Each line waits on the pipe "slow", so it is under way once that has a reader.
	const setUp = `mkdir tmp; export TMPDIR=$PWD/tmp
printf '#!/bin/sh\n[ "$1" = --version ] || exec cat "$HOME/slow"\n' >engine; chmod +x engine
exec `
	for line, signal := range map[string]syscall.Signal{
		"pacelab why slow":      syscall.SIGINT,
		"pacelab timeline slow": syscall.SIGINT,
		"pacelab reduce in.xml --keep differs --engine ./engine -o out.xml": syscall.SIGINT,
		"pacelab test idle.txtar --engine ./engine":                         syscall.SIGHUP,
	} {
		user := newShell(t)
		slow := filepath.Join(user.home, "slow")
		fixture.Check(t, syscall.Mkfifo(slow, 0o600))
		command := user.command(prelude + setUp + line)
		fixture.Check(t, command.Start())
		pipe, err := os.OpenFile(slow, os.O_WRONLY, 0)
		fixture.Check(t, err)
		fixture.Check(t, command.Process.Signal(signal))
		giveUp := time.AfterFunc(time.Minute, func() { _ = command.Process.Kill() })
		_ = command.Wait()
		giveUp.Stop()
		left, _ := os.ReadDir(filepath.Join(user.home, "tmp"))
		_, err = pipe.WriteString("x")
		if status := command.ProcessState.ExitCode(); status != exitInterrupted || len(left) > 0 || err == nil {
			t.Errorf("%s: exit status %d; left %v; still reading: %t", line, status, left, err == nil)
		}
		fixture.Check(t, pipe.Close())
	}
}

func TestAReaderThatLeavesEndsTestsInGoodOrder(t *testing.T) {
	user := newShell(t, "scenarios/threads", "testdata/golden/threads", "testdata/pe-input")
	reader, writer, err := os.Pipe()
	fixture.Check(t, err)
	defer writer.Close()
	fixture.Check(t, reader.Close())
	command := user.command("mkdir tmp; export TMPDIR=$PWD/tmp; exec pacelab test --verbose --jobs 4 --engine crm_simulate")
	command.Stdout = writer
	_ = command.Run()
	left, _ := os.ReadDir(filepath.Join(user.home, "tmp"))
	if status := command.ProcessState.ExitCode(); status != exitReaderLeft || len(left) > 0 {
		t.Errorf("exit status %d; left %v", status, left)
	}
}
