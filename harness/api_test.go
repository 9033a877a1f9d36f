package harness

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"example.org/pacelab/internal/fixture"
)

func TestNoInternalTypeIsExposed(t *testing.T) {
	list, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.ImportPath}} {{.Export}}", "./...", "../scheduler/...").Output()
	fixture.Check(t, err)
	for line := range strings.Lines(string(list)) {
		path, compiled, _ := strings.Cut(strings.TrimSpace(line), " ")
		if strings.Contains(path, "/internal") {
			continue
		}
		p, err := importer.ForCompiler(token.NewFileSet(), "gc", func(string) (io.ReadCloser, error) { return os.Open(compiled) }).Import(path)
		fixture.Check(t, err)
		for _, object := range exportedBy(p) {
			types.TypeString(object.Type(), func(used *types.Package) string {
				if strings.Contains(used.Path(), "/internal") {
					t.Errorf("%s: %s has a type of %s", path, object.Name(), used.Path())
				}
				return ""
			})
		}
	}
}

// exportedBy lists a package's exported names, fields and methods.
func exportedBy(p *types.Package) (exported []types.Object) {
	add := func(object types.Object) {
		if object.Exported() {
			exported = append(exported, object)
		}
	}
	for _, name := range p.Scope().Names() {
		object := p.Scope().Lookup(name)
		add(object)
		named, isNamed := types.Unalias(object.Type()).(*types.Named)
		if _, isType := object.(*types.TypeName); !isType || !isNamed || !object.Exported() {
			continue
		}
		exported = append(exported, named.Obj()) // what an alias stands for
		for method := range types.NewMethodSet(types.NewPointer(named)).Methods() {
			add(method.Obj())
		}
		if fields, isStruct := named.Underlying().(*types.Struct); isStruct {
			for field := range fields.Fields() {
				add(field)
			}
		}
	}
	return exported
}
