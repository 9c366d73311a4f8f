package intake

import "slices"

// The IDs of the layouts that are no platform's: a file, folder or archive a student, and a Git repository a student.
const (
	Plain        = "plain"
	Repositories = "repositories"
)

// Layout is how a download is arranged. Read and one of Fits and IsIndex are required.
type Layout struct {
	ID, Name string // those of its platform

	// Fits reports whether an entry is named as the platform names them. Half of a download's entries must be.
	Fits func(*Entry) bool
	// Confirm looks at all the entries, where a course might have chosen such names itself. A layout that has it is tried after the others.
	Confirm func([]*Entry) bool
	// IsIndex recognises a file that says whose each entry is, which settles the layout.
	IsIndex func(*Entry) bool
	// Read puts each entry in a submission of the class, or among its strays.
	Read func(*Class, []*Entry)
	// Trim stands in for all of those where a download is in another layout, but for files that the platform adds.
	// It takes them out, and returns the entries of any other download as they are.
	Trim func([]*Entry) []*Entry
	// Zoned says that its times have a zone. Otherwise they are those of the course's clock, read as if in UTC.
	Zoned bool
}

var (
	plain   = &Layout{ID: Plain, Read: (*Class).ReadPlain}
	layouts []*Layout // in the order in which they are tried
)

// Register adds a platform's layout.
func Register(l Layout) {
	at := slices.IndexFunc(layouts, func(other *Layout) bool { return other.Confirm != nil })
	if at < 0 || l.Confirm != nil {
		at = len(layouts)
	}
	layouts = slices.Insert(layouts, at, &l)
}

// recognise returns the layout that at least half of the entries follow. Each counts for the first that it fits.
func recognise(entries []*Entry) *Layout {
	for _, l := range layouts {
		if l.IsIndex != nil && slices.ContainsFunc(entries, l.IsIndex) {
			return l
		}
	}
	left := slices.DeleteFunc(slices.Clone(entries), isStaffFile)
	all := len(left)
	for _, l := range layouts {
		if l.Fits == nil {
			continue
		}
		before := len(left)
		left = slices.DeleteFunc(left, l.Fits)
		fitting := before - len(left)
		if fitting > 0 && 2*fitting >= all && (l.Confirm == nil || l.Confirm(entries)) {
			return l
		}
	}
	return plain
}
