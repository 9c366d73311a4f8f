package spec

import "grader/problems"

// unitTests renders the cases at the start of list that one suite stands for, and counts them.
// Each is named, so that the copy keeps its names whatever else is left out of it.
func unitTests(list []problems.Case) (f fields, count int) {
	suite := list[0].Unit.Suite
	var only fields
	for ; count < len(list) && list[count].Unit != nil && list[count].Unit.Suite == suite; count++ {
		only.add(Word(list[count].Unit.ID), Word(list[count].Name))
	}
	f.word("tests", suite.File.Path)
	if suite.Described != nil {
		f.word("framework", suite.Described.Path)
	}
	f.word("framework", suite.Builtin)
	f.add("only", FlowMap(only))
	return f, count
}
