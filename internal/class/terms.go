package class

import (
	"encoding/json"
	"fmt"
	"slices"

	"grader/internal/class/decisions"
	"grader/internal/class/marks"
	"grader/internal/class/results"
)

// terms is what a shard carries so that merge can settle its grades again, with marks that came later.
type terms struct {
	Decisions []byte        `json:"decisions,omitempty"` // the file as it was given
	Zoned     bool          `json:"zoned,omitempty"`
	Members   []memberTerms `json:"students"`
}

type memberTerms struct {
	ID        string   `json:"student"`
	Name      string   `json:"name,omitempty"`
	Keys      []string `json:"keys,omitempty"`
	HandedIn  bool     `json:"handed_in,omitempty"`
	WhyUnsure string   `json:"doubt,omitempty"`
	Decision  int      `json:"decision,omitempty"` // its place among the file's students, from 1
}

func (r *run) terms() (json.RawMessage, error) {
	t := terms{Decisions: r.decisions.Data, Zoned: r.decisions.Zoned}
	for _, m := range r.members {
		if r.inShard(m) {
			t.Members = append(t.Members, memberTerms{m.id, m.name, m.keys, m.handedIn, m.whyUnsure,
				slices.Index(r.decisions.Entries, m.decision) + 1})
		}
	}
	return json.Marshal(t)
}

// readTerms fills in the shard's decisions and members.
func (s *shard) readTerms() error {
	if s.Shard.Terms == nil {
		return fmt.Errorf("%s is from a grader that knew no marks; grade it again", s.name)
	}
	var t terms
	err := json.Unmarshal(s.Shard.Terms, &t)
	if err == nil {
		s.decisions, err = decisions.Parse("its decisions", t.Decisions, s.Problems, t.Zoned)
	}
	if err != nil {
		return fmt.Errorf("%s is not as grader grade wrote it: %w", s.name, err)
	}
	s.members = map[string]*member{}
	for _, m := range t.Members {
		s.members[m.ID] = &member{id: m.ID, name: m.Name, keys: m.Keys, handedIn: m.HandedIn, whyUnsure: m.WhyUnsure}
		if m.Decision > 0 && m.Decision <= len(s.decisions.Entries) {
			s.members[m.ID].decision = s.decisions.Entries[m.Decision-1]
		}
	}
	return nil
}

// settle applies the marks. It reports whether the shard's terms know the student.
func (s *shard) settle(class *results.Class, book *marks.Book, student *results.Student) bool {
	m := s.members[student.ID]
	if m == nil {
		return false
	}
	m.settle(class, book, s.decisions, student)
	return true
}
