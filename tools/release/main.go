// Release builds the archives that users download: a static binary with the
// corpus, the manual, man pages and shell completions. Run it at the root of a git checkout.
//
//	go run ./tools/release -version v1.0.0        every target, into dist/
//	go run ./tools/release -target linux/amd64    one target, named after the commit
package main

import (
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
	"time"

	"example.org/pacelab/internal/atomicfile"
)

// release is one run of the tool.
type release struct {
	checkout, folder string
	version          string
	targets          []target
	log              io.Writer

	work string    // a temporary folder
	date time.Time // of the commit, so that archives do not depend on when they are built
}

func main() {
	r := release{checkout: ".", targets: targets, log: os.Stdout}
	flag.StringVar(&r.version, "version", "", "the `version`, such as v1.0.0 (default: the commit's tag, or else its hash)")
	flag.StringVar(&r.folder, "out", "dist", "write the archives to this `folder`")
	flag.Func("target", fmt.Sprint("build only this `OS/ARCH`, one of ", targets), func(name string) error {
		i := slices.IndexFunc(targets, func(t target) bool { return t.String() == name })
		if i < 0 {
			return fmt.Errorf("not one of %v", targets)
		}
		r.targets = targets[i : i+1]
		return nil
	})
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := r.run(); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func (r *release) run() (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := r.readCommit(ctx); err != nil {
		return err
	}
	if !regexp.MustCompile(`^[\w.+-]+$`).MatchString(r.version) {
		return fmt.Errorf("the version %q cannot be part of a file name", r.version)
	}
	if r.work, err = os.MkdirTemp("", "pacelab-release-"); err != nil {
		return err
	}
	defer os.RemoveAll(r.work)
	if err := os.MkdirAll(r.folder, 0o777); err != nil {
		return err
	}
	common, err := r.commonMembers(ctx)
	if err != nil {
		return err
	}
	for _, t := range r.targets {
		own, err := r.targetMembers(ctx, t)
		if err != nil {
			return fmt.Errorf("%s: %w", t, err)
		}
		a := archive{root: t.folder(r.version), date: r.date, members: slices.Concat(own, common)}
		file, write := filepath.Join(r.folder, t.archive(r.version)), a.writeTarGz
		if t.isWindows() {
			write = a.writeZip
		}
		if err := atomicfile.WriteDerived(file, atomicfile.Public, write); err != nil {
			return err
		}
		fmt.Fprintln(r.log, file)
	}
	return r.writeChecksums()
}

// writeChecksums covers every archive of this version in the folder, so that targets can be built one by one.
func (r *release) writeChecksums() error {
	var sums []byte
	for _, t := range targets {
		data, err := os.ReadFile(filepath.Join(r.folder, t.archive(r.version)))
		if os.IsNotExist(err) {
			continue
		} else if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), t.archive(r.version))
	}
	return atomicfile.Write(filepath.Join(r.folder, "SHA256SUMS"), sums, atomicfile.Public)
}
