// Package model holds the nodes, resources and actions of one scheduling run.
// The stages of the run build it and change it in turn; the opening of each
// says which parts it may change.
//
// A Resource has its fields in three groups, by the stage that fills them:
// Configured by build, Observed by history, Placement by constraints and
// placement. Groups, clones and bundles are resources too, and have scores and
// actions of their own, but only a primitive is ever assigned a node.
//
// Two things keep large clusters cheap. Nodes and resources have an Index, so
// that what belongs to each is kept in a slice. And what the instances of a clone
// have in common is shared: their Definition always, their Candidates until one
// of them changes. A finished run hands its storage to the next, so no result may
// point into the model.
//
// Whatever changes a score, a role or an action's state takes a Cause, and hands
// it to the Journal. That is nil unless someone has asked why, and no decision
// may depend on it.
package model
