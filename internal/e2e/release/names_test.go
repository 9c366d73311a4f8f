package release

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func recordAs(t *testing.T, name, content string) {
	t.Helper()
	if *record {
		testkit.Must(t, os.WriteFile(filepath.Join("testdata", name), []byte(content+"\n"), 0o644))
	}
}

func TestExportedNames(t *testing.T) {
	t.Parallel()
	now := exportedNames(t, "problems", "reference", "cases", "runner")
	var all []string
	for _, name := range slices.Sorted(maps.Keys(now)) {
		all = append(all, name+" "+now[name])
	}
	recordAs(t, "api/names.txt", strings.Join(all, "\n"))
	for _, line := range lines(t, "api/names.txt") {
		name, was, _ := strings.Cut(line, " ")
		// No other module can name an internal type, so those may move.
		if now[name] == "" {
			t.Errorf("%s is no longer exported", name)
		} else if now[name] != was && !strings.Contains(was, "grader/internal/") {
			t.Errorf("%s was %s, and is now %s", name, was, now[name])
		}
	}
}

// exportedNames gives the type of every exported name, field and method of some packages.
func exportedNames(t *testing.T, packages ...string) map[string]string {
	t.Helper()
	testkit.Binary(t) // so that go test runs this again when any source changes
	loader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		out, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path).Output()
		if err != nil {
			return nil, fmt.Errorf("go list %s: %w", path, err)
		}
		return os.Open(strings.TrimSpace(string(out)))
	})
	names := map[string]string{}
	var aliases []string // a type that has moved behind an alias goes by the alias
	for _, folder := range packages {
		pkg, err := loader.Import("grader/" + folder)
		testkit.Must(t, err)
		for _, name := range pkg.Scope().Names() {
			object := pkg.Scope().Lookup(name)
			if !object.Exported() {
				continue
			}
			name = folder + "." + name
			names[name] = describe(object)
			if typeName, isType := object.(*types.TypeName); isType {
				for _, member := range members(object.Type()) {
					names[name+"."+member.Name()] = describe(member)
				}
				if typeName.IsAlias() {
					aliases = append(aliases, types.Unalias(object.Type()).String()+" ", "grader/"+name+" ")
				}
			}
		}
	}
	spaced := strings.NewReplacer(",", " ,", ")", " )")
	for name, description := range names {
		description = strings.NewReplacer(aliases...).Replace(spaced.Replace(description) + " ")
		names[name] = strings.NewReplacer(" ,", ",", " )", ")").Replace(strings.TrimSpace(description))
	}
	return names
}

// members lists a type's exported methods and fields, the promoted ones included.
func members(of types.Type) []types.Object {
	var found []types.Object
	for _, receiver := range []types.Type{of, types.NewPointer(of)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			found = append(found, method.Obj())
		}
	}
	if pointer, isPointer := of.(*types.Pointer); isPointer {
		of = pointer.Elem()
	}
	if fields, isStruct := of.Underlying().(*types.Struct); isStruct {
		for field := range fields.Fields() {
			found = append(found, field)
			if field.Embedded() { // first, so that the outer type's own members win
				found = append(members(field.Type()), found...)
			}
		}
	}
	return slices.DeleteFunc(found, func(member types.Object) bool { return !member.Exported() })
}

func describe(object types.Object) string {
	switch object := object.(type) {
	case *types.Const:
		return fmt.Sprint(object.Type(), " = ", object.Val())
	case *types.TypeName:
		if _, isStruct := object.Type().Underlying().(*types.Struct); isStruct {
			return "type struct"
		}
		if methods, isInterface := object.Type().Underlying().(*types.Interface); isInterface {
			return fmt.Sprintf("type interface of %d methods", methods.NumMethods()) // one more would break those who implement it
		}
		return "type " + withoutParameterNames(object.Type().Underlying())
	}
	return withoutParameterNames(object.Type())
}

func withoutParameterNames(of types.Type) string {
	signature, isFunction := of.(*types.Signature)
	if !isFunction {
		return of.String()
	}
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var list []*types.Var
		for v := range tuple.Variables() {
			list = append(list, types.NewParam(token.NoPos, nil, "", v.Type()))
		}
		return types.NewTuple(list...)
	}
	return types.NewSignatureType(nil, nil, nil, unnamed(signature.Params()), unnamed(signature.Results()), signature.Variadic()).String()
}
