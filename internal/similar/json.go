package similar

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"iter"

	"grader/internal/base/text"
)

// Report has the findings for each problem.
type Report []*Findings

// Pairs yields each problem's top pairs, the likeliest of all first. Their evidence is gathered on the way, as there may be millions.
func (r Report) Pairs() iter.Seq[Pair] {
	return func(yield func(Pair) bool) {
		next := make([]int, len(r))
		score := func(i int) float32 { return r[i].ranking.edges[next[i]].score }
		for {
			best := -1
			for i, f := range r {
				if next[i] < f.listed(len(f.ranking.edges)) && (best < 0 || score(i) > score(best)) {
					best = i
				}
			}
			if best < 0 || !yield(r[best].pair(next[best])) {
				return
			}
			next[best]++
		}
	}
}

// WriteJSON writes the report with a line for each problem and each pair.
func (r Report) WriteJSON(ctx context.Context, w io.Writer) error {
	out := bufio.NewWriter(w) // it keeps its first error
	separator := ""
	item := func(value any) error {
		line, err := text.JSON(value, "")
		if err == nil {
			_, _ = out.WriteString(separator + "\n    ")
			_, err = out.Write(line)
		}
		separator = ","
		return cmp.Or(err, ctx.Err())
	}
	_, _ = out.WriteString("{\n  \"format\": 1,\n  \"problems\": [")
	for _, f := range r {
		if err := item(f); err != nil {
			return err
		}
	}
	_, _ = out.WriteString("\n  ],\n  \"pairs\": [")
	separator = ""
	for pair := range r.Pairs() {
		if err := item(pair); err != nil {
			return err
		}
	}
	_, _ = out.WriteString("\n  ]\n}\n")
	return out.Flush()
}
