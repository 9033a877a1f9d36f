package harness

import (
	"os"
	"path/filepath"
	"sync"
)

// workspace is a temporary folder with a script for testscript to run.
type workspace struct{ folder, file string }

// workspaces are those of a run. Scenarios take turns in them, since making and
// removing testscript's folders would take a sixth of the time of a short one.
type workspaces struct {
	mutex sync.Mutex
	idle  []workspace
}

// take returns a workspace that holds a script.
func (all *workspaces) take(script []byte) (w workspace, err error) {
	all.mutex.Lock()
	if last := len(all.idle) - 1; last >= 0 {
		w, all.idle = all.idle[last], all.idle[:last]
	}
	all.mutex.Unlock()
	if w.folder == "" {
		if w.folder, err = os.MkdirTemp("", "pacelab-scenario-"); err != nil {
			return w, err
		}
		w.file = filepath.Join(w.folder, "scenario"+scenarioSuffix)
	}
	if err = os.WriteFile(w.file, script, 0o600); err != nil {
		w.remove()
	}
	return w, err
}

// giveBack lets another scenario have a workspace that nothing has written to.
func (all *workspaces) giveBack(w workspace) {
	if os.Remove(w.file) != nil {
		w.remove()
		return
	}
	all.mutex.Lock()
	defer all.mutex.Unlock()
	all.idle = append(all.idle, w)
}

// remove is called once every scenario has ended.
func (all *workspaces) remove() {
	for _, w := range all.idle {
		w.remove()
	}
}

func (w workspace) remove() { _ = os.RemoveAll(w.folder) } // What is left of a temporary folder spoils no result.
