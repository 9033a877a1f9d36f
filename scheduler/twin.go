package scheduler

import "example.org/pacelab/scheduler/internal/glib"

// TwinNodeID returns an id that begins with a prefix and can stand for another in a cluster of so many nodes.
// A few ties are broken by the hashes of node ids, and the twin breaks them alike.
func TwinNodeID(id, prefix string, nodes int) string { return glib.TableTwin(id, prefix, nodes) }
