package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

const (
	mainPackage     = "./cmd/pacelab"
	versionVariable = "example.org/pacelab/internal/version.released"
)

// output runs a program in a folder, with further environment variables.
func output(ctx context.Context, folder string, environment []string, program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stderr = folder, &stderr
	cmd.Env = append(cmd.Environ(), environment...)
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", cmd, err, out, &stderr)
	}
	return strings.TrimSpace(string(out)), nil
}

func (r *release) readCommit(ctx context.Context) error {
	described, err := output(ctx, r.checkout, nil, "git", "describe", "--tags", "--always", "--dirty")
	if err != nil {
		return err
	}
	r.version = cmp.Or(r.version, described)
	date, err := output(ctx, r.checkout, nil, "git", "show", "--no-patch", "--no-show-signature", "--format=%cI")
	if err == nil {
		r.date, err = time.Parse(time.RFC3339, date)
	}
	return err
}

// commonMembers are those of every archive. Only files that git tracks are taken, so that no stray pe-input is published.
func (r *release) commonMembers(ctx context.Context) ([]member, error) {
	listing, err := output(ctx, r.checkout, nil, "git", "ls-files", "-z", "--",
		"README.md", "CONTRIBUTING.md", "CHANGELOG.md", "LICENSE*", "docs", "examples", "scenarios", "testdata", ":!*.go")
	if err != nil {
		return nil, err
	}
	tracked, err := readMembers(r.checkout, "", strings.FieldsFunc(listing, func(c rune) bool { return c == 0 }))
	if err != nil {
		return nil, err
	}
	manual, err := r.manualMembers(ctx)
	return slices.Concat(tracked, manual), err
}

// manualMembers are the man pages and completions, which the program writes when it is built with the tag "manual".
func (r *release) manualMembers(ctx context.Context) ([]member, error) {
	host := target{runtime.GOOS, runtime.GOARCH}
	program, err := r.build(ctx, host, "-tags=manual")
	if err != nil {
		return nil, err
	}
	if _, err := output(ctx, r.work, []string{fmt.Sprint("SOURCE_DATE_EPOCH=", r.date.Unix()), "TZ=UTC"}, program); err != nil {
		return nil, err
	}
	return globMembers(r.work, "", "man/*/*", "completions/*")
}

func (r *release) build(ctx context.Context, t target, flag string) (program string, err error) {
	program = filepath.Join(r.work, t.program())
	_, err = output(ctx, r.checkout, t.environment(), "go", "build", "-trimpath", flag, "-o", program, mainPackage)
	return program, err
}

// targetMembers are the binary, and the licenses of what is linked into it.
func (r *release) targetMembers(ctx context.Context, t target) ([]member, error) {
	program, err := r.build(ctx, t, "-ldflags=-s -w -X "+versionVariable+"="+r.version)
	if err != nil {
		return nil, err
	}
	binary, err := os.ReadFile(program)
	if err != nil {
		return nil, err
	}
	const format = "{{if .Standard}}go {{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Dir}}{{end}}"
	modules, err := output(ctx, r.checkout, t.environment(), "go", "list", "-deps", "-f", format, mainPackage)
	if err != nil {
		return nil, err
	}
	members := []member{{t.program(), 0o755, binary}}
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(modules, "\n"))) {
		module, folder, _ := strings.Cut(line, " ")
		licenses, err := globMembers(folder, path.Join("licenses", module), "LICEN[CS]E*", "COPYING*", "NOTICE*")
		if err != nil {
			return nil, err
		}
		members = append(members, licenses...)
	}
	return members, nil
}

func globMembers(folder, prefix string, patterns ...string) ([]member, error) {
	var names []string
	for _, pattern := range patterns {
		matches, _ := fs.Glob(os.DirFS(folder), pattern)
		names = append(names, matches...)
	}
	return readMembers(folder, prefix, names)
}

func readMembers(folder, prefix string, names []string) (members []member, err error) {
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			return nil, err
		}
		members = append(members, member{path.Join(prefix, name), 0o644, data})
	}
	return members, nil
}
