package store

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/binary"
	"io"
	"slices"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
)

// Record is the outcomes of one program, and a runner.Store.
type Record struct {
	store   *Store
	name    string
	turn    chan struct{}
	holders int  // under store.mu; it counts those who wait too
	loaded  bool // by whoever has the turn

	mu       sync.Mutex
	outcomes map[string]*outcome
	missed   map[string]bool // asked for during this Hold, and not put
	clock    int
	changed  bool
	saving   bool // taken by a commit that has not ended
	added    int
}

type outcome struct {
	key   string
	value []byte
	used  int       // the clock at its last use
	put   time.Time // zero once it is saved
}

// Hold returns the record of a program, for one caller at a time. So of two
// identical submissions the second waits, and then finds everything judged.
func (s *Store) Hold(ctx context.Context, name string) (*Record, error) {
	s.mu.Lock()
	r := s.open[name]
	if r == nil {
		r = &Record{store: s, name: name, turn: make(chan struct{}, 1), outcomes: map[string]*outcome{}, missed: map[string]bool{}}
		s.open[name], s.met[name] = r, true
	}
	r.holders++
	s.mu.Unlock()
	select {
	case r.turn <- struct{}{}:
	case <-ctx.Done():
		r.leave()
		return nil, ctx.Err()
	}
	if !r.loaded {
		r.loaded = true
		r.load()
	}
	return r, nil
}

// Release ends a Hold, and returns how many outcomes were put during it.
func (r *Record) Release() (added int) {
	r.mu.Lock()
	added, r.added = r.added, 0
	if len(r.missed) > 0 {
		r.store.incomplete.Store(true)
		clear(r.missed)
	}
	r.mu.Unlock()
	<-r.turn
	r.leave()
	return added
}

func (r *Record) leave() {
	r.store.mu.Lock()
	defer r.store.mu.Unlock()
	r.holders--
	r.store.forgetIfIdle(r)
}

// forgetIfIdle needs s.mu.
func (s *Store) forgetIfIdle(r *Record) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.holders == 0 && !r.changed && !r.saving && s.open[r.name] == r {
		delete(s.open, r.name)
	}
}

// Get returns an outcome, or nil.
func (r *Record) Get(key string) []byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	o := r.outcomes[key]
	if o == nil {
		r.missed[key] = true
		return nil
	}
	r.clock++
	o.used = r.clock
	return o.value
}

// Put adds an outcome, which the next commit saves.
func (r *Record) Put(key string, value []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.clock++
	r.added++
	delete(r.missed, key)
	r.outcomes[key], r.changed = &outcome{key, value, r.clock, time.Now()}, true
}

// takeChanged returns what to save, last used first, or nil. It leaves for later what was put after a moment. Call saved after it.
func (r *Record) takeChanged(most int, until time.Time) []outcome {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.changed {
		return nil
	}
	r.changed = false
	all := make([]outcome, 0, len(r.outcomes))
	for _, o := range r.outcomes {
		if o.put.After(until) {
			r.changed = true
			continue
		}
		r.saving, o.put = r.saving || !o.put.IsZero(), time.Time{}
		all = append(all, *o)
	}
	if !r.saving {
		return nil
	}
	slices.SortFunc(all, func(a, b outcome) int { return cmp.Compare(b.used, a.used) })
	return all[:min(len(all), most)]
}

func (r *Record) saved() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.saving = false
}

func (r *Record) load() {
	var value []byte
	s := r.store
	s.use(s.db.View, func(records *bolt.Bucket) error {
		value = bytes.Clone(records.Get([]byte(r.name)))
		return nil
	})
	if value == nil {
		return
	}
	outcomes, ok := unpack(value)
	if !ok {
		s.mu.Lock()
		s.damaged = true
		s.mu.Unlock()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for i := range outcomes {
		outcomes[i].used = -i
		r.outcomes[outcomes[i].key] = &outcomes[i]
	}
}

// A value is the number of its commit, and then a gzip stream of keys and outcomes, each led by its length.
const ageSize = 8

// packer reuses a compressor, which is costly to make.
type packer struct{ zip *gzip.Writer }

func (p *packer) pack(outcomes []outcome) []byte {
	var plain []byte
	for _, o := range outcomes {
		plain = append(binary.AppendUvarint(plain, uint64(len(o.key))), o.key...)
		plain = append(binary.AppendUvarint(plain, uint64(len(o.value))), o.value...)
	}
	if p.zip == nil {
		p.zip, _ = gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	}
	value := bytes.NewBuffer(make([]byte, ageSize))
	p.zip.Reset(value)
	_, _ = p.zip.Write(plain) // into memory
	_ = p.zip.Close()
	return value.Bytes()
}

func unpack(value []byte) (outcomes []outcome, ok bool) {
	zip, err := gzip.NewReader(bytes.NewReader(value[min(ageSize, len(value)):]))
	if err != nil {
		return nil, false
	}
	plain, err := io.ReadAll(zip)
	if err != nil {
		return nil, false
	}
	for len(plain) > 0 {
		var fields [2][]byte
		for i := range fields {
			size, n := binary.Uvarint(plain)
			if n <= 0 || size > uint64(len(plain)-n) {
				return nil, false
			}
			fields[i], plain = plain[n:n+int(size)], plain[n+int(size):]
		}
		outcomes = append(outcomes, outcome{key: string(fields[0]), value: fields[1]})
	}
	return outcomes, true
}
