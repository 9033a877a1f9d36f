package export

import (
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/syntax/pcs"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// Commands returns a shell script of the pcs commands that give a cluster of the same nodes the same configuration.
// It fails, and names them, if there are parts that pcs cannot make.
func Commands(document *cib.CIB) ([]byte, error) {
	var names []string
	for _, node := range document.Configuration().Nodes {
		if node.Type != "remote" {
			names = append(names, node.Name)
		}
	}
	empty, err := simulate.NewCluster(names...)
	if err != nil {
		return nil, err
	}
	empty.CIB.Release = document.Release
	script, err := pcs.Print(empty.CIB, document, pcs.PrintOptions{IDs: true, ForPCS: true})
	if err != nil {
		return nil, err
	} else if len(script.Unsaid) > 0 {
		return nil, fmt.Errorf("pcs has no command for %s: export the cluster as xml", english.And.Join(english.Some(script.Unsaid)))
	}
	heading := "# pcs cluster setup mycluster " + shell.Join(names) // which names the nodes when the script is read back
	return []byte(strings.Join(append([]string{heading}, pcs.Text(slices.Concat(script.Lines, script.Switches))...), "\n") + "\n"), nil
}
