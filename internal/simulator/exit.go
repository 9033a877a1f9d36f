package simulator

import (
	"errors"
	"io/fs"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// The exit statuses of crm_simulate.
const (
	exitOK           = 0
	exitError        = 1
	exitPermission   = 4
	exitUsage        = 64
	exitBadData      = 65
	exitNoInput      = 66
	exitSoftware     = 70
	exitIO           = 74
	exitInvalid      = 78
	exitNotConnected = 102
	exitNoSuchObject = 105
)

// exitFailure is an error whose exit status does not follow from its cause.
type exitFailure struct {
	error
	status int
}

func (f *exitFailure) Unwrap() error { return f.error }

func failure(status int, err error) error {
	if err == nil {
		return nil
	}
	return &exitFailure{err, status}
}

func exitStatus(err error) int {
	if f, ok := errors.AsType[*exitFailure](err); ok {
		return f.status
	}
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, cib.ErrUnreadable):
		return exitBadData
	case errors.Is(err, cib.ErrUnknownSchema):
		return exitError
	case errors.Is(err, cib.ErrInvalid):
		return exitInvalid
	case errors.Is(err, simulate.ErrDuplicateNodeState):
		return exitSoftware
	case errors.Is(err, fs.ErrNotExist):
		return exitNoSuchObject
	case errors.Is(err, fs.ErrPermission):
		return exitPermission
	}
	return exitError
}

// stalled reports whether the only fault is a graph that could not be run to its end.
func stalled(err error) bool {
	_, ok := errors.AsType[*simulate.StallError](err)
	return ok
}
