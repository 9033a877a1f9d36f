// Package cib reads, upgrades, validates, edits and writes a CIB, Pacemaker's
// XML description of a cluster. It is the only package that knows XML trees:
// everything else works on the typed values declared here.
package cib

import (
	"cmp"
	"io/fs"
	"sync/atomic"
	"time"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/release"
)

// CIB is a cluster's configuration and status.
type CIB struct {
	Header Header
	Status Status

	// Release is the Pacemaker as which the CIB was read, and is scheduled. The
	// zero value is 3.0.0. Reading depends on it, so change it with As.
	Release release.Release

	// Notes say what reading assumed or converted, one sentence each.
	Notes []string
	// Zone is the time zone that the cluster's date rules see; nil means UTC. No file holds it.
	Zone *time.Location

	writer        *release.Release // nil if the document does not say
	configuration *sharedConfiguration
	source        *etree.Element // the upgraded document; nil if there was none
	fillSource    func()         // puts history into the source, where only writing needs it
	permissions   fs.FileMode    // the most that a saved copy may have
}

type sharedConfiguration struct {
	Configuration
	shared atomic.Bool // more than one CIB may point here
	edited bool        // it may differ from the source
}

// New returns the CIB of a cluster with no nodes and no resources.
func New() *CIB { return NewAs(release.Release{}) }

// NewAs is New for another release than 3.0.0, whose stamps the CIB gets.
func NewAs(r release.Release) *CIB {
	return &CIB{
		Header:        Header{Schema: r.Stamps().Schema, FeatureSet: r.Stamps().FeatureSet},
		Release:       r,
		configuration: &sharedConfiguration{edited: true},
		fillSource:    func() {},
		permissions:   atomicfile.Private,
	}
}

// Header holds the attributes of the cib element that matter to scheduling.
type Header struct {
	Schema                        string // validate-with
	FeatureSet                    string
	HaveQuorum, NoQuorumPanic     string
	DC                            string // dc-uuid
	ExecutionDate                 string // Unix seconds
	AdminEpoch, Epoch, NumUpdates int
}

// Version returns the counters by which the later of two copies of a CIB is told, weightiest first.
func (h Header) Version() [3]int { return [...]int{h.AdminEpoch, h.Epoch, h.NumUpdates} }

// Configuration returns the configuration for reading. Clones share it, so
// callers that mean to change it must use Edit.
func (c *CIB) Configuration() *Configuration { return &c.configuration.Configuration }

// Date returns the execution-date, in the CIB's zone. It is the zero time if there is none.
func (c *CIB) Date() time.Time {
	seconds, valid := value.Int(c.Header.ExecutionDate)
	if !valid || seconds == 0 {
		return time.Time{}
	}
	return time.Unix(seconds, 0).In(cmp.Or(c.Zone, time.UTC))
}
