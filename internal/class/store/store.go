// Package store keeps outcomes from one run of a class to the next, in one bbolt file.
//
// The outcomes of one program form a Record, which is one compressed and checksummed value. They
// are read together and are much alike, so this is far smaller and quicker than a key for each.
// The store only saves time: whatever is damaged is dropped, and judged again.
package store

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	berrors "go.etcd.io/bbolt/errors"
)

const (
	format = 1
	// commitInterval, with Options.Delay, is how much work a kill can lose.
	commitInterval = 250 * time.Millisecond
	// spareRecords is how many programs that a run did not meet are kept, at least.
	spareRecords = 500
)

const metaBucket, formatKey, recordBucket = "meta", "format", "records"

// NewerError says that a later version of the grader wrote the store.
type NewerError struct {
	Path   string
	Format int
}

func (e *NewerError) Error() string {
	return fmt.Sprintf("%s has format %d, from a newer grader; use that grader, or --fresh to judge everything again", e.Path, e.Format)
}

// Options configure a Store.
type Options struct {
	Fresh bool // start empty
	// Outcomes is the most that one record keeps. Those longest unused go first.
	Outcomes int
	// Failed is called once if outcomes cannot be saved, as on a full disk.
	Failed func(error)
	// An outcome is saved only after Delay, or by Close, and none is once Interrupted is closed. A cluster ends a job by
	// signalling each of its processes, so a run that ended just before the grader got its own signal may be spoilt.
	Delay       time.Duration
	Interrupted <-chan struct{}
}

// Store is safe for concurrent use. The caller keeps other processes out of its folder.
type Store struct {
	// Unavailable says why the file system cannot hold a store. Nothing is then kept.
	Unavailable error

	path    string
	options Options
	db      *bolt.DB
	packer  packer
	stop    func()
	stopped sync.WaitGroup

	incomplete atomic.Bool

	mu      sync.Mutex
	open    map[string]*Record // in use, or not yet saved
	met     map[string]bool
	damaged bool // found so at any time
	broken  bool // the open file is past use
	failure error
}

var openBolt = bolt.Open

var errDamaged = errors.New("the store is damaged")

// Open opens or creates the store at path.
func Open(path string, options Options) (*Store, error) {
	s := &Store{path: path, options: options, open: map[string]*Record{}, met: map[string]bool{}}
	var err error
	if !options.Fresh {
		err = s.openFile()
		s.damaged = isDamage(err)
	}
	if options.Fresh || s.damaged {
		if err = os.Remove(path); err == nil || errors.Is(err, fs.ErrNotExist) {
			err = s.openFile()
		}
	}
	if _, newer := errors.AsType[*NewerError](err); newer {
		return nil, err
	} else if cannotMap(err) {
		s.Unavailable = err
	} else if err != nil {
		return nil, fmt.Errorf("cannot open the store %s: %w", path, err)
	}
	ctx, stop := context.WithCancel(context.Background())
	s.stop = stop
	s.stopped.Go(func() {
		for ticks := time.Tick(commitInterval); ; s.commit(options.Delay) {
			select {
			case <-ticks:
			case <-ctx.Done():
				return
			}
		}
	})
	return s, nil
}

func (s *Store) openFile() error {
	s.db = nil
	err := guarded(func() (err error) {
		if s.db, err = openBolt(s.path, 0o600, &bolt.Options{Timeout: 10 * time.Second, FreelistType: bolt.FreelistMapType}); err != nil {
			return err
		}
		isNew := false
		err = s.db.View(func(tx *bolt.Tx) error {
			if first, _ := tx.Cursor().First(); first == nil {
				isNew = true
				return nil
			}
			return s.check(tx)
		})
		if isNew {
			return s.db.Update(initialize)
		}
		return err
	})
	if err != nil && s.db != nil {
		_ = guarded(s.db.Close)
	}
	return err
}

func initialize(tx *bolt.Tx) error {
	meta, err := tx.CreateBucket([]byte(metaBucket))
	if err != nil {
		return err
	}
	if _, err := tx.CreateBucket([]byte(recordBucket)); err != nil {
		return err
	}
	return meta.Put([]byte(formatKey), []byte(strconv.Itoa(format)))
}

// check visits every page of keys, so that damage shows before anything is judged.
func (s *Store) check(tx *bolt.Tx) error {
	meta, records := tx.Bucket([]byte(metaBucket)), tx.Bucket([]byte(recordBucket))
	if meta == nil {
		return errDamaged
	}
	found, _ := strconv.Atoi(string(meta.Get([]byte(formatKey))))
	if found > format {
		return &NewerError{s.path, found}
	}
	if found != format || records == nil {
		return errDamaged
	}
	return records.ForEach(func(_, _ []byte) error { return nil })
}

// guarded survives a bad page, on which bbolt panics or reads outside its map.
func guarded(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = errDamaged
		}
	}()
	return use()
}

// isDamage tells a bad file from one that the system will not open or grow.
func isDamage(err error) bool {
	signs := []error{errDamaged, berrors.ErrInvalid, berrors.ErrChecksum, berrors.ErrVersionMismatch, berrors.ErrIncompatibleValue}
	return slices.ContainsFunc(signs, func(sign error) bool { return errors.Is(err, sign) }) ||
		err != nil && strings.Contains(err.Error(), "file size too small")
}

// cannotMap recognises a file system, such as 9p or a VirtualBox share, that lacks shared mappings or locks.
func cannotMap(err error) bool {
	signs := []error{syscall.EINVAL, syscall.ENODEV, syscall.ENOSYS, syscall.ENOTSUP, syscall.ENOLCK, syscall.ENOMEM}
	return slices.ContainsFunc(signs, func(sign error) bool { return errors.Is(err, sign) })
}

// Damaged reports whether stored outcomes were found damaged, and dropped.
func (s *Store) Damaged() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.damaged
}

// Incomplete reports whether an outcome was asked for and never put, so that the next run would try it again.
func (s *Store) Incomplete() bool { return s.incomplete.Load() }

// use runs a transaction. Once the file proves damaged, the run goes on without it.
func (s *Store) use(transact func(func(*bolt.Tx) error) error, work func(records *bolt.Bucket) error) {
	s.mu.Lock()
	unusable := s.broken || s.failure != nil || s.Unavailable != nil
	s.mu.Unlock()
	if unusable {
		return
	}
	err := guarded(func() error {
		return transact(func(tx *bolt.Tx) error { return work(tx.Bucket([]byte(recordBucket))) })
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	if isDamage(err) {
		s.damaged, s.broken = true, true
	} else if err != nil && s.failure == nil {
		if s.failure = fmt.Errorf("cannot save outcomes in %s: %w", s.path, err); s.options.Failed != nil {
			s.options.Failed(s.failure)
		}
	}
}

// commit saves every changed record in one transaction, and forgets those that nobody holds.
func (s *Store) commit(delay time.Duration) {
	until := time.Now().Add(-delay)
	select {
	case <-s.options.Interrupted:
		return
	default:
	}
	s.mu.Lock()
	var records []*Record
	for _, r := range s.open {
		records = append(records, r)
	}
	s.mu.Unlock()
	values := map[string][]byte{}
	for _, r := range records {
		if outcomes := r.takeChanged(s.options.Outcomes, until); outcomes != nil {
			values[r.name] = s.packer.pack(outcomes)
		}
	}
	if len(values) > 0 {
		s.use(s.db.Update, func(records *bolt.Bucket) error {
			age, err := records.NextSequence()
			for name, value := range values {
				binary.BigEndian.PutUint64(value, age)
				err = cmp.Or(err, records.Put([]byte(name), value))
			}
			return err
		})
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range records {
		r.saved()
		s.forgetIfIdle(r)
	}
}

// Prune bounds the store, once a run has met all its programs. Of the others it
// keeps the newest, as many as were met, so that undoing a change costs nothing.
func (s *Store) Prune() {
	type stale struct {
		name string
		age  uint64
	}
	var others []stale
	s.use(s.db.View, func(records *bolt.Bucket) error {
		return records.ForEach(func(name, value []byte) error {
			if !s.met[string(name)] {
				others = append(others, stale{string(name), binary.BigEndian.Uint64(value)})
			}
			return nil
		})
	})
	keep := max(len(s.met), spareRecords)
	if len(others) <= keep {
		return
	}
	slices.SortFunc(others, func(a, b stale) int { return cmp.Compare(b.age, a.age) })
	s.use(s.db.Update, func(records *bolt.Bucket) (err error) {
		for _, other := range others[keep:] {
			err = cmp.Or(err, records.Delete([]byte(other.name)))
		}
		return err
	})
}

// Close saves what is left. It returns the error that Failed was given, if any.
func (s *Store) Close() error {
	s.stop()
	s.stopped.Wait()
	s.commit(0)
	if s.Unavailable != nil {
		return nil
	}
	if s.broken { // a panic may have left bbolt's locks held, so Close could wait for ever
		return os.Remove(s.path)
	}
	return cmp.Or(s.failure, s.db.Close())
}
