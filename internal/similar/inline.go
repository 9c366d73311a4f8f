package similar

import "slices"

// inlineTemporaries puts the value of a variable that is set once and read once where it is read,
// so that "t = a + b; f(t)" and "f(a + b)" are the same. The result is compared, never run.
func inlineTemporaries(program []*statement) {
	uses := map[string]int{}
	var inFunction func(list []*statement)
	inFunction = func(list []*statement) {
		clear(uses)
		var inner []*statement
		walkOwn(list, func(s *statement) {
			if s.function != "" {
				inner = append(inner, s)
			} else if s.live {
				for _, t := range s.tokens {
					if t.kind == name {
						uses[t.text]++
					}
				}
			}
		})
		inlineAmong(list, uses)
		for _, s := range inner {
			inFunction(s.body)
		}
	}
	inFunction(program)
}

// walkOwn is walk, but stays out of the bodies of functions.
func walkOwn(list []*statement, visit func(*statement)) {
	for _, s := range list {
		visit(s)
		if s.function == "" {
			walkOwn(s.body, visit)
		}
	}
}

func inlineAmong(list []*statement, uses map[string]int) {
	const longest = 60 // in tokens; it bounds the copying
	const reach = 4    // statements
	for i, s := range list {
		if s.function == "" {
			inlineAmong(s.body, uses)
		}
		setsTemporary := !s.hasBody && s.text(1) == "=" && uses[s.text(0)] == 2
		if !s.live || !setsTemporary || len(s.tokens) > longest {
			continue
		}
		for _, next := range list[i+1 : min(len(list), i+1+reach)] {
			at := slices.IndexFunc(next.tokens, func(t token) bool { return t.text == s.text(0) })
			if at < 0 || !next.live {
				continue
			}
			if target, _ := next.assignment(); next.function == "" && next.text(0) != "while" && (at > 0 || target < 0) {
				next.tokens, s.tokens = asUpdate(slices.Concat(next.tokens[:at], s.tokens[2:], next.tokens[at+1:])), nil
			}
			break
		}
	}
}
