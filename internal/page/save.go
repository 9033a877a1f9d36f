package page

import (
	"fmt"
	"path/filepath"
	"strings"

	"example.org/pacelab/internal/atomicfile"
)

// Save writes a page to a file. It will not replace a file of another kind,
// such as the scenario in the slip "pacelab test --html flapping.txtar".
func Save(file string, page Page) error {
	namedAsPage := strings.HasPrefix(strings.ToLower(filepath.Ext(file)), ".htm")
	if !namedAsPage && atomicfile.HoldsOtherKind(file, "<!DOCTYPE html>") {
		return fmt.Errorf("%s exists and is not a web page, so it is left as it is; --html takes the name of the page to write", file)
	}
	return atomicfile.WriteDerived(file, atomicfile.Public, page)
}
