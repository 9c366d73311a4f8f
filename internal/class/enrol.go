package class

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/class/decisions"
	"grader/internal/class/results"
	"grader/internal/platform/intake"
)

// member is a student of the roster, or a submission that is nobody's on it.
type member struct {
	id, name   string
	keys       []string // other names that staff may use
	rosterRow  int
	submission *intake.Submission // nil when nothing was handed in
	whyUnsure  string             // about whose work this is, or whether there is any
	decision   *decisions.Entry
	handedIn   bool // merge knows this much of the submission
	feedback   string
	team       string // see results.Student
	returnAs   string
	files      string // their digest, once read
	key        string // see workKeys
	entry      entry  // for the receipt, once graded
}

func memberOf(s *intake.Submission) *member {
	m := &member{id: s.ID, name: s.Name}
	m.take(s)
	return m
}

func (m *member) take(s *intake.Submission) {
	m.submission, m.handedIn, m.name = s, true, cmp.Or(m.name, s.Name)
	m.keys = slices.Concat(m.keys, []string{s.ID}, s.Aliases)
}

// shardOf must never change: the shards of one class may be graded by different machines.
func shardOf(id string, count int) int {
	sum := sha256.Sum256([]byte(id))
	return int(binary.BigEndian.Uint64(sum[:])%uint64(count)) + 1
}

// enrol accounts for every student and every submission, in all shards alike.
func (r *run) enrol(download *intake.Class) error {
	r.class.Layout = download.Layout.ID
	for _, stray := range download.Strays {
		r.class.Looks = append(r.class.Looks, results.Look{File: stray.Name, Reason: stray.Reason})
	}
	if len(download.Submissions) == 0 {
		return fmt.Errorf("%s holds no submissions: a class has a file, folder or zip for each student", r.Class)
	}
	if r.roster != nil {
		r.matchRoster(r.roster.Complete(download.Submissions))
		r.holdOwnersOf(download.Strays)
	} else {
		for _, s := range download.Submissions {
			r.members = append(r.members, memberOf(s))
		}
	}
	taken := map[string]bool{}
	for _, m := range r.members {
		for n, id := 2, m.id; taken[m.id]; n++ {
			m.id = fmt.Sprintf("%s (%d)", id, n)
		}
		taken[m.id] = true
	}
	slices.SortFunc(r.members, func(a, b *member) int { return strings.Compare(a.id, b.id) })
	nameFeedback(r.members)
	r.attachDecisions()
	if err := r.decisions.Err(); err != nil {
		return err
	}
	r.dropUnassigned()
	r.addressFeedback()
	r.checkDeadline()
	r.holdUnreadTimes()
	return nil
}

func (r *run) matchRoster(submissions []*intake.Submission) {
	for i, student := range r.roster.Students {
		r.members = append(r.members, &member{id: student.ID, name: student.Name, keys: []string{student.Email}, rosterRow: i + 1})
	}
	enrolled := r.members
	claims := r.claims(submissions)
	found := map[*member][]*intake.Submission{}
	var unmatched []*member
	leaveUnmatched := func(s *intake.Submission, whyUnsure string) {
		m := memberOf(s)
		m.whyUnsure, unmatched = whyUnsure, append(unmatched, m)
	}
	for _, s := range submissions {
		if owners := claims[s]; owners != nil {
			for _, m := range owners {
				m.take(s)
			}
		} else if i, err := r.roster.Match(s); err != nil {
			leaveUnmatched(s, err.Error())
		} else {
			found[enrolled[i]] = append(found[enrolled[i]], s)
		}
	}
	for _, m := range enrolled {
		switch candidates := found[m]; {
		case m.submission != nil:
			for _, s := range candidates {
				r.class.Looks = append(r.class.Looks,
					results.Look{File: s.ID, Reason: "it is not graded, as staff gave " + m.id + " the submission " + m.submission.ID})
			}
		case len(candidates) == 1:
			m.take(candidates[0])
		case len(candidates) > 1:
			var ids []string
			for _, s := range candidates {
				ids = append(ids, s.ID)
				leaveUnmatched(s, fmt.Sprintf("it is one of %d submissions that fit %s", len(candidates), m.id))
			}
			m.whyUnsure = "more than one submission fits this student: " + strings.Join(ids, ", ")
		}
	}
	r.holdPossibleOwners(enrolled, unmatched, len(submissions))
	r.members = append(r.members, unmatched...)
}

// holdPossibleOwners holds the grade of a student with no submission, in place of a zero, when an unmatched one may be theirs.
func (r *run) holdPossibleOwners(enrolled, unmatched []*member, submissions int) {
	for _, m := range enrolled {
		if m.submission != nil || m.whyUnsure != "" {
			continue
		}
		if 2*len(unmatched) > submissions {
			m.whyUnsure = "no submission was found, but most submissions fit nobody; is this the right roster?"
			continue
		}
		for _, other := range unmatched {
			if text.Mentions(other.whyUnsure, m.id) || m.name != "" && text.Mentions(other.whyUnsure, m.name) {
				m.whyUnsure = "the unmatched submission " + other.id + " may be theirs"
				break
			}
		}
		if m.whyUnsure == "" && len(unmatched) > 0 {
			if column := r.roster.Lacks(m.rosterRow-1, r.class.Layout); column != "" {
				m.whyUnsure = fmt.Sprintf("the roster has no %q for this student, so the unmatched submission %s may be theirs",
					column, unmatched[0].id)
			}
		}
	}
}

// holdOwnersOf does the same when an entry that could not be read as a submission has the student's ID in its name.
func (r *run) holdOwnersOf(strays []intake.Stray) {
	spaced := strings.NewReplacer("_", " ")
	for _, m := range r.members {
		if m.submission != nil || m.whyUnsure != "" {
			continue
		}
		isTheirs := func(s intake.Stray) bool { return text.Mentions(spaced.Replace(s.Name), spaced.Replace(m.id)) }
		if i := slices.IndexFunc(strays, isTheirs); i >= 0 {
			m.whyUnsure = text.OneLine(strays[i].Name) + " was not read as a submission, and may be theirs"
		}
	}
}

// dropUnassigned removes the students whom the assignment was not given to, unless there is work or a decision to grade.
func (r *run) dropUnassigned() {
	var dropped []string
	r.members = slices.DeleteFunc(r.members, func(m *member) bool {
		drop := m.rosterRow > 0 && r.roster.Students[m.rosterRow-1].Unassigned && m.submission == nil && m.decision == nil
		if drop {
			dropped = append(dropped, m.id)
		}
		return drop
	})
	if len(dropped) > 0 {
		r.Notify("not counted, as the gradebook says N/A (not assigned): " + text.List(dropped))
	}
}

// claims returns the students whom staff have named as the owners of submissions.
func (r *run) claims(submissions []*intake.Submission) map[*intake.Submission][]*member {
	claims, students := map[*intake.Submission][]*member{}, newDirectory(r.members)
	for _, e := range r.decisions.Entries {
		if e.Submission == "" {
			continue
		}
		i := slices.IndexFunc(submissions, func(s *intake.Submission) bool { return fold(s.ID) == fold(e.Submission) })
		if i < 0 {
			r.decisions.Fail(e, "name it as the needs-a-look list does", "the class has no submission %s", yamlfile.Quote(e.Submission))
		} else if m := r.find(students, e); m != nil {
			claims[submissions[i]] = append(claims[submissions[i]], m)
		}
	}
	return claims
}

// find returns the member whom a decision is about. A mistyped name is a fault, or an extension would silently be lost.
func (r *run) find(d directory, e *decisions.Entry) *member {
	m, fault, hint := d.find(e.Student, r.roster != nil)
	if m == nil {
		r.decisions.Fail(e, hint, "%s", fault)
	}
	return m
}

func (r *run) attachDecisions() {
	if r.decisions.Err() != nil {
		return
	}
	students := newDirectory(r.members)
	for _, e := range r.decisions.Entries {
		switch m := r.find(students, e); {
		case m == nil:
		case m.decision != nil:
			r.decisions.Fail(e, "join the two", "%s and %s are the same student",
				yamlfile.Quote(m.decision.Student), yamlfile.Quote(e.Student))
		case e.Submission != "" && r.roster == nil:
			r.decisions.Fail(e, "add --roster", "submission says whose a submission is on the roster, and there is none")
		default:
			m.decision = e
			r.checkOverrides(m)
			r.checkAttempt(m)
			r.checkFiles(m)
		}
	}
}

// classDigest covers what every student handed in, whichever shard they are in.
func (r *run) classDigest() string {
	parts := []any{r.class.Layout}
	for _, m := range r.members {
		if m.submission != nil {
			parts = append(parts, m.id, m.files, m.submission.Late, m.submission.Time.Unix())
		}
	}
	return digest.Of(parts...)
}

func joinReasons(parts ...string) string {
	return text.OneLine(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "; "))
}
