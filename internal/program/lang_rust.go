package program

var rustTraits = traits{link: linkByPath, arrange: arrangeRust}

func arrangeRust(st start, p *Plan) []*unit {
	p.copyAll(st.workspace)
	if st.driver != nil {
		p.addDriver(st, ".rs")
	}
	p.compile(p.Main)
	return closure(st.unit)
}
