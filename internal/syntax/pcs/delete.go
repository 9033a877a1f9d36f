package pcs

import (
	"fmt"

	"example.org/pacelab/scheduler/cib"
)

// deleteCommand makes "resource delete", or "stonith delete". On a live cluster it stops
// things first, so what depends on them stops too, and starts again when the constraints have gone.
func deleteCommand(fenceDevices bool) runner {
	return func(e *Editor, l *line) error {
		if err := l.count(1, many, "RESOURCE..."); err != nil {
			return err
		}
		for _, id := range l.words {
			r, err := e.FindResource(id)
			if err == nil && !e.Lenient {
				err = e.checkDeletable(r, fenceDevices)
			}
			if err != nil {
				return err
			}
		}
		remove := func() error {
			for _, id := range l.words {
				if r := e.Resource(id); r != nil { // it may have gone with an earlier one
					e.DeleteResource(r)
				}
			}
			return nil
		}
		if !e.isLive(l) || l.has(flagForce) {
			return remove()
		}
		if active, err := e.FirstActive(l.words...); err != nil {
			return err
		} else if active == "" {
			return remove() // there is nothing to wait for
		}
		for _, id := range l.words {
			for r := range e.Casualty(e.Resource(id)).Family() {
				e.disable(r, l)
			}
		}
		e.AfterWaiting(func() error {
			if active, err := e.FirstActive(l.words...); err != nil {
				return err
			} else if active != "" {
				return l.unlessForced(fmt.Errorf("%q did not stop, and has been left disabled", active))
			}
			return remove()
		})
		return nil
	}
}

func (e *Editor) checkDeletable(r *cib.Resource, fenceDevices bool) error {
	switch isDevice := e.IsFenceDevice(r); {
	case isDevice && !fenceDevices:
		return fmt.Errorf(`%q is a fence device: use "stonith delete"`, r.ID)
	case fenceDevices && !isDevice:
		return fmt.Errorf(`%q is not a fence device: use "resource delete"`, r.ID)
	}
	for member := range r.Family() {
		if member.Agent.IsConnection() {
			return fmt.Errorf(`%q is a remote node: use "cluster node remove-remote"`, member.ID)
		}
		if member.GuestNode() != "" {
			return fmt.Errorf(`%q runs a guest node: use "cluster node remove-guest" first`, member.ID)
		}
	}
	return nil
}
