// Package pasted makes a CIB of a cluster as people post it: what crmsh, pcs and
// crm_mon print, command lines and scraps of XML, among prose and in a mail.
//
// It goes in four steps. Package scan undoes the damage. A sorter offers each
// line to the readers of the several formats. Package draft merges the pieces
// of configuration into one document, which the loader of CIBs validates and
// upgrades. Then the commands are replayed, and the status becomes history.
package pasted

import (
	"errors"
	"fmt"
	"slices"

	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
	"example.org/pacelab/scheduler/cib"
)

// MaxSize is the limit on a text's size in bytes.
const MaxSize = 16 << 20

// ErrNoCluster is the cause of the error for a text in which nothing describes a cluster.
var ErrNoCluster = errors.New("no cluster found: expected a CIB, or text with the output of 'crm configure show', 'pcs config', 'pcs status' or crm_mon, or with pcs or crm commands")

// Read makes a CIB of a text. Its Notes say what was read and what had to be assumed. It has
// a date only if the text gives one, which is taken in the local zone. Any error is a *cib.Error, with name as its file.
func Read(data []byte, name string, loader cib.Loader) (*cib.CIB, error) {
	document, err := read(data, loader)
	if err == nil {
		return document, nil
	}
	refusal := &cib.Error{File: name, Kind: cib.ErrUnreadable, Cause: err}
	if located, ok := errors.AsType[*scan.Error](err); ok {
		refusal.Line, refusal.Cause = located.Line, located.Cause
	}
	return nil, refusal
}

func read(data []byte, loader cib.Loader) (*cib.CIB, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("this is no CIB, and as pasted text it is over the limit of %d MB", MaxSize>>20)
	}
	voices, err := scan.Voices(data)
	if err != nil {
		return nil, err
	}
	found := new(findings)
	for _, lines := range voices {
		if err := found.sort(lines); err != nil {
			return nil, err
		}
	}
	b := &builder{findings: found, undefined: map[string]bool{}}
	found.snapshots, b.wished = snapshot.DropWished(found.snapshots)
	b.status, b.passed = snapshot.Choose(found.snapshots)
	if err := b.acceptTentative(); err != nil {
		return nil, err
	} else if b.status != nil && b.status.Err != nil {
		return nil, b.status.Err
	}
	b.chooseState()
	b.dropOutdated()
	b.preferCommands()
	if b.draft, err = draft.Merge(found.blocks); err != nil {
		return nil, err
	}
	return b.build(loader)
}

// findings are what a text holds.
type findings struct {
	blocks    []*draft.Block
	snapshots []*snapshot.Snapshot
	commands  []*command
	// tentative are statements that could as well be prose, unless what they name exists.
	tentative []tentative
	// These are the nodes of corosync.conf, and the hosts that prompts name.
	corosync, hosts []string
	// These are lines that notes mention.
	ownerless, unindented, separate, elided, sorted []int
}

// builder makes a CIB of findings.
type builder struct {
	*findings
	draft  *draft.Cluster
	status *snapshot.Snapshot // nil if the text has none
	// These are the lines of the statuses and listings that are not used.
	passed, wished, outdated []int
	// created has the primitives and bundles that commands make.
	created, commandGroups, guests map[string]bool
	// undefined has the primitives that the text shows or names, but does not define.
	undefined map[string]bool
	// knowsNodes says that the text lists the nodes, so that a name which is not among them is no node's.
	knowsNodes bool
	// hasOwnState says that it has a status as XML.
	hasOwnState     bool
	showsAttributes *bool // nil until listsAttributes has been asked
	// deferred has the listed constraints on resources that commands may make.
	deferred *draft.Block
	account
}

func (b *builder) build(loader cib.Loader) (*cib.CIB, error) {
	b.chooseCommands()
	if b.isEmpty() {
		return nil, ErrNoCluster
	}
	if err := b.nameCounted(); err != nil {
		return nil, err
	}
	if err := b.complete(); err != nil {
		return nil, err
	}
	document, err := b.load(b.draft, loader)
	if err != nil {
		return nil, err
	}
	if err := b.bringToLife(document); err != nil {
		return nil, err
	}
	document.Notes = slices.Concat(b.notes(document), document.Notes)
	return document, nil
}

func (b *builder) load(cluster *draft.Cluster, loader cib.Loader) (*cib.CIB, error) {
	text, err := cluster.Document()
	if err != nil {
		return nil, err
	}
	b.ownerless = append(b.ownerless, text.Dangling...)
	document, err := loader.Parse(text.XML, "")
	if refusal, ok := errors.AsType[*cib.Error](err); ok {
		return nil, &scan.Error{Line: text.Source(refusal.Line), Cause: refusal.Cause}
	}
	return document, err
}

// isEmpty reports whether no resource, constraint or node has been found. Settings alone are no cluster.
func (b *builder) isEmpty() bool {
	return len(b.draft.Elements[draft.Resources])+len(b.draft.Elements[draft.Constraints])+len(b.draft.Elements[draft.Nodes]) == 0 &&
		(b.status == nil || len(b.status.Nodes)+len(b.status.Resources) == 0) &&
		!slices.ContainsFunc(b.commands, func(c *command) bool { return c.creates != "" || c.isConstraint() })
}
