// Package testkit builds clusters and archives for tests.
package testkit

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"strings"
	"testing"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/syntax/crmsh"
	"example.org/pacelab/internal/syntax/pcs"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/scheduler/simulate"
)

// Cluster returns a cluster of some nodes, configured by pcs lines that leave out the word pcs.
func Cluster(t testing.TB, nodes, lines string) *simulate.Cluster {
	t.Helper()
	cluster, err := simulate.NewCluster(strings.Fields(nodes)...)
	fixture.Check(t, err)
	Configure(t, cluster, lines)
	return cluster
}

// Configure applies more pcs lines, and lines that begin with crm.
func Configure(t testing.TB, cluster *simulate.Cluster, lines string) {
	t.Helper()
	editor := pcs.New(cluster.CIB, nil)
	for line := range strings.Lines(lines) {
		words, err := shell.Split(strings.TrimSpace(line))
		if err == nil && len(words) > 0 && words[0] == "crm" {
			err = crmsh.Apply(editor.Console, words[1:])
		} else if err == nil && len(words) > 0 {
			err = editor.Apply(words)
		}
		if err != nil {
			t.Fatal(line, err)
		}
	}
}

// Settle runs transitions until nothing is left to do.
func Settle(t testing.TB, cluster *simulate.Cluster) {
	t.Helper()
	_, err := cluster.Settle(simulate.Schedule, simulate.DefaultLimit)
	fixture.Check(t, err)
}

// Member is a file in an archive.
type Member struct {
	Name string
	Data []byte
}

// Tar returns a plain archive.
func Tar(t testing.TB, members ...Member) []byte {
	t.Helper()
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	for _, member := range members {
		fixture.Check(t, archive.WriteHeader(&tar.Header{Name: member.Name, Size: int64(len(member.Data)), Mode: 0o600}))
		_, err := archive.Write(member.Data)
		fixture.Check(t, err)
	}
	fixture.Check(t, archive.Close())
	return out.Bytes()
}

// Gzip compresses data.
func Gzip(t testing.TB, data []byte) []byte {
	t.Helper()
	var out bytes.Buffer
	packer := gzip.NewWriter(&out)
	_, err := packer.Write(data)
	fixture.Check(t, err)
	fixture.Check(t, packer.Close())
	return out.Bytes()
}
