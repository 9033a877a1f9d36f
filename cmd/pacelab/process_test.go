//go:build linux

package main

import (
	"bytes"
	"compress/gzip"
	"os"
	"os/signal"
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
	// Under nohup a child would inherit an ignored SIGHUP. One that is caught here is reset for it.
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGHUP)
	defer signal.Stop(caught)
	// Each line waits on the pipe "slow", so it is under way once that has a reader.
	const setUp = `mkdir tmp; export TMPDIR=$PWD/tmp
printf '#!/bin/sh\n[ "$1" = --version ] || exec cat "$HOME/slow"\necho Pacemaker 3.0.0\n' >engine; chmod +x engine
exec `
	for line, ending := range map[string]syscall.Signal{
		"pacelab why slow":            syscall.SIGINT,
		"pacelab timeline slow":       syscall.SIGINT,
		"pacelab simulate -R -x slow": syscall.SIGTERM,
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
		fixture.Check(t, command.Process.Signal(ending))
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

func TestASignalEndsACommandThatWaitsToWrite(t *testing.T) {
	user := newShell(t)
	for _, name := range []string{"input", "page"} {
		fixture.Check(t, syscall.Mkfifo(filepath.Join(user.home, name), 0o600))
	}
	command := user.command("exec pacelab why input --html page")
	fixture.Check(t, command.Start())
	// It has begun once it has read its input. Nothing ever reads the page.
	user.succeed("cat docs/example/pe-input-42.xml >input")
	fixture.Check(t, command.Process.Signal(syscall.SIGTERM))
	defer time.AfterFunc(time.Minute, func() { _ = command.Process.Kill() }).Stop()
	if _ = command.Wait(); command.ProcessState.ExitCode() != exitInterrupted {
		t.Error(command.ProcessState)
	}
}
