// Package cib reads, upgrades, validates, edits and writes a CIB, Pacemaker's
// XML description of a cluster. It is the only package that knows XML trees:
// everything else works on the typed values declared here.
package cib

// CIB is a cluster's configuration and status.
type CIB struct {
	Header Header
	Status Status

	// Notes say what reading assumed or converted, one sentence each.
	Notes []string

	configuration *Configuration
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

// Configuration returns the configuration for reading. Clones share it, so
// callers that mean to change it must use Edit.
func (c *CIB) Configuration() *Configuration { return c.configuration }
