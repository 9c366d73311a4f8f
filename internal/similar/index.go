package similar

import (
	"cmp"
	"math"
	"slices"

	"grader/internal/base/lists"
)

// feature is 31 bits of a hash, then a bit that is set if it is found in idle code only.
type feature uint32

func newFeature(hash uint64, idle bool) feature {
	f := feature(hash>>32) &^ 1
	if idle {
		f++
	}
	return f
}

// asSet sorts features, and keeps one of each. It sorts a byte at a time, which is several times quicker than by comparing.
func asSet(features []feature) []feature {
	spare := make([]feature, len(features))
	for shift := 0; shift < 32; shift += 8 {
		var places [257]int
		for _, f := range features {
			places[f>>shift&255+1]++
		}
		for i := range 256 {
			places[i+1] += places[i]
		}
		for _, f := range features {
			spare[places[f>>shift&255]] = f
			places[f>>shift&255]++
		}
		features, spare = spare, features
	}
	return slices.Clone(slices.CompactFunc(features, func(a, b feature) bool { return a>>1 == b>>1 }))
}

func holds(set []feature, f feature) bool {
	i, _ := slices.BinarySearch(set, f&^1)
	return i < len(set) && set[i]>>1 == f>>1
}

// index compares all submissions in one view. Equal sets of features are kept once, so a ring
// of copies costs no more than one program, and cannot make its own code look common.
type index struct {
	setOf    []int32 // by submission; sets are numbered in order of first use
	sets     []set
	share    [2]float32 // what a feature counts for, by its idle bit
	inClass  int        // sets below this are students', and the others known sources'
	postings []posting
	holders  []uint32  // numbers of sets in ascending order, each with the idle bit
	common   []feature // those that most of the class has, in order
}

// posting is a feature that several sets have. Its holders lie from start to end, and rows have needed those before wanted.
type posting struct {
	start, wanted, end uint32
	weight             float32
}

type set struct {
	shared []feature // those that another set has too: their numbers in place of their hashes
	count  int       // of the features that are not common
	weight float32   // of those
	// What two sets share is divided by asSmaller of the one and asLarger of the other.
	asSmaller, asLarger float32
}

// newIndex takes over the features of each submission, the students' first.
func newIndex(all [][]feature, students int, t tuning) *index {
	x := &index{setOf: make([]int32, len(all)), share: [2]float32{1, t.idle}}
	var distinct [][]feature
	seen, total := map[uint64]int32{}, 0
	for i, features := range all {
		var key uint64
		for _, f := range features {
			key = mix(key, uint64(f)+1)
		}
		number, found := seen[key]
		if !found {
			number, distinct, total = int32(len(distinct)), append(distinct, features), total+len(features)
			seen[key] = number
			x.sets = append(x.sets, set{shared: features[:0]}) // written behind where fill reads
		}
		x.setOf[i], all[i] = number, nil
		if i < students {
			x.inClass = len(distinct)
		}
	}
	x.holders = make([]uint32, 0, total)
	x.fill(distinct)
	// A few features in common are no likeness, even if they are all there is.
	least := max(10*x.weight(2), median(x.sets[:x.inClass], func(s set) float32 { return s.weight })/20)
	for i := range x.sets {
		s := &x.sets[i]
		weight := float64(max(s.weight, least))
		s.asSmaller, s.asLarger = float32(math.Pow(weight, t.lean)), float32(math.Pow(weight, 1-t.lean))
	}
	return x
}

func median[T any, V cmp.Ordered](all []T, value func(T) V) (middle V) {
	values := lists.Map(all, value)
	slices.Sort(values)
	if len(values) > 0 {
		middle = values[len(values)/2]
	}
	return middle
}

// fill sorts all features by hash. It takes a range of hashes at a time, which needs little memory.
func (x *index) fill(distinct [][]feature) {
	const ranges = 1024
	var entries []uint64
	for r := range feature(ranges) {
		entries = entries[:0]
		for number, features := range distinct {
			for ; len(features) > 0 && features[0]/(1<<32/ranges) == r; features = features[1:] {
				entries = append(entries, uint64(features[0]&^1)<<32|uint64(number)<<1|uint64(features[0]&1))
			}
			distinct[number] = features
		}
		slices.Sort(entries)
		for from, to := 0, 0; from < len(entries); from = to {
			for to < len(entries) && entries[to]>>32 == entries[from]>>32 {
				to++
			}
			x.add(entries[from:to])
		}
	}
}

// add takes the entries of one feature.
func (x *index) add(entries []uint64) {
	count := len(entries)
	for count > 0 && int(uint32(entries[count-1])>>1) >= x.inClass {
		count--
	}
	if isMost(count, x.inClass) {
		x.common = append(x.common, feature(entries[0]>>32))
		return
	}
	weight, number := x.weight(count), feature(len(x.postings))
	if len(entries) > 1 {
		start := uint32(len(x.holders))
		x.postings = append(x.postings, posting{start, start, start + uint32(len(entries)), weight})
	}
	for _, e := range entries {
		s, idle := &x.sets[uint32(e)>>1], e&1
		s.count, s.weight = s.count+1, s.weight+weight*x.share[idle]*x.share[idle]
		if len(entries) > 1 {
			x.holders, s.shared = append(x.holders, uint32(e)), append(s.shared, number<<1|feature(idle))
		}
	}
}

// isMost reports whether so many of a class have something that it says nothing. A handful may be a ring.
func isMost(count, of int) bool { return 2*count > of && (count > 5 || count == of && count > 3) }

// weight is what a feature is worth when count students have it. One that nobody else
// has is worth no more than one that a pair shares, so that odd insertions do not drown a copy.
func (x *index) weight(count int) float32 {
	return float32(math.Log(float64(max(x.inClass, 2)+1) / float64(max(count, 2))))
}

// row sets how alike a submission is to each of the first len(alike), from 0 to 1.
// It must be called in the order of the submissions. sums has room for two numbers a set.
func (x *index) row(submission int, alike, sums []float32) {
	number, others := x.setOf[submission], x.setOf[:len(alike)]
	own := &x.sets[number]
	sums = sums[:2*slices.Max(others)+2]
	clear(sums)
	for _, f := range own.shared {
		p := &x.postings[f>>1]
		for p.wanted < p.end && int(x.holders[p.wanted]) < len(sums) {
			p.wanted++
		}
		addTo(sums, x.holders[p.start:p.wanted], p.weight*x.share[f&1])
	}
	for i, other := range others {
		sum, small, large := sums[2*other]+sums[2*other+1]*x.share[1], own, &x.sets[other]
		if other == number {
			sum = own.weight
		}
		if small.weight > large.weight {
			small, large = large, small
		}
		alike[i] = min(1, sum/(small.asSmaller*large.asLarger))
	}
}

// addTo is where a large class's time goes.
//
//go:noinline
func addTo(sums []float32, holders []uint32, weight float32) {
	for ; len(holders) >= 4; holders = holders[4:] {
		sums[holders[0]] += weight
		sums[holders[1]] += weight
		sums[holders[2]] += weight
		sums[holders[3]] += weight
	}
	for _, holder := range holders {
		sums[holder] += weight
	}
}
