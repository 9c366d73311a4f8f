package problems

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"
)

func compileSchema(t *testing.T, fragment string) *jsonschema.Schema {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile("problem.schema.json" + fragment)
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func TestSchemaHasTheLoadersKeys(t *testing.T) {
	wantEqual(t, slices.Sorted(maps.Keys(compileSchema(t, "").Properties)), slices.Sorted(slices.Values(problemKeys())))
	for definition, keys := range map[string][]string{
		"limits": limitKeys, "derive_time": deriveKeys, "program": programKeys, "compare_settings": compareKeys,
		"language": languageKeys, "group": groupKeys, "case": caseKeys(), "submission": submissionKeys, "match": expectationKeys,
	} {
		schema := compileSchema(t, "#/definitions/"+definition)
		wantEqual(t, slices.Sorted(maps.Keys(schema.Properties)), slices.Sorted(slices.Values(keys)))
		wantEqual[any](t, schema.AdditionalProperties, false)
	}
	var listed []string
	for _, verdict := range compileSchema(t, "#/definitions/verdict").Enum.Values {
		listed = append(listed, verdict.(string))
	}
	wantEqual(t, listed, verdicts)
}

func TestSchemaAgreesWithTheLoader(t *testing.T) {
	schema := compileSchema(t, "")
	validate := func(source string) error {
		var value any
		if err := yaml.Unmarshal([]byte(source), &value); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(value)
	}
	good := []string{everyKey, oneCase, "cases: [{name: 010, input: 1.10, answer: ~}]", "limits: {time: 1.5 s, memory: 64mb}\n" + oneCase}
	for _, source := range good {
		mustLoad(t, source)
	}
	for _, name := range Bundled() {
		data, err := fs.ReadFile(mustOpen(t, name).FS, specFile)
		if err != nil {
			t.Fatal(err)
		}
		good = append(good, string(data))
	}
	for _, source := range good {
		if err := validate(source); err != nil {
			t.Errorf("the schema refuses %.200q: %v", source, err)
		}
	}
	for _, f := range shapeFaults {
		if validate(f.source) == nil {
			t.Errorf("the schema accepts %q", f.source)
		}
	}
}

func TestManualNamesEveryKey(t *testing.T) {
	manual, err := os.ReadFile("../docs/problems.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range slices.Concat(problemKeys(), limitKeys, deriveKeys, programKeys, compareKeys, languageKeys, groupKeys, caseKeys(), submissionKeys) {
		if !strings.Contains(string(manual), "`"+key+"`") {
			t.Errorf("docs/problems.md does not describe %s", key)
		}
	}
}
