package syntax

// Functions is Parse(src).Functions.
func (l *Language) Functions(src string, _ Tokens) []Function { return l.Parse(src).Functions }

// C outlines a source.
func C(src string) Outline { return ByID("c").Outline(src) }

// Go outlines a source.
func Go(src string) Outline { return ByID("go").Outline(src) }

// Java outlines a source.
func Java(src string) Outline { return ByID("java").Outline(src) }

// Python outlines a source.
func Python(src string) Outline { return ByID("python").Outline(src) }

// JavaScript outlines a source.
func JavaScript(src string) Outline { return ByID("javascript").Outline(src) }

// Rust outlines a source.
func Rust(src string) Outline { return ByID("rust").Outline(src) }
