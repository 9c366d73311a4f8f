package program

// Syntax is the built-in language that the plan's source is read as, or "".
func (p *Plan) Syntax() string { return p.language.Syntax }
