// Package exactness holds the scheduler to Pacemaker's full output, on a machine without Pacemaker.
//
// Golden files leave out the numbers of actions and the order of lines, which
// crm_simulate's users can see. So testdata/digests.txt has digests of all that
// Pacemaker 3.0.0 prints and saves, for the input of every step of the corpus and
// of some random stories. After a change to either, record the new inputs with
//
//	PACELAB_REFERENCE=/usr/sbin go test ./internal/exactness -record
package exactness
