package page

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

const (
	chunkValues = 4096 // base.js has the same figure
	chunkBytes  = 256 << 10
)

// ref finds a value in the pool: its chunk times chunkValues, plus its place there. Zero is no value.
type ref int

// pool holds what the page shows only on a click. Equal values are stored once,
// in compressed chunks that are written as they fill and unpacked when first needed.
type pool struct {
	out    io.Writer
	budget int // bytes of the page left for it
	known  map[[16]byte]ref

	chunk, values int
	step          int          // from one of its chunks to the next; those between are other pools'
	pending       bytes.Buffer // the values of the open chunk, as a JSON array without its end
	packer        *gzip.Writer
	err           error
}

func newPool(out io.Writer, budget, first, step int) *pool {
	packer, err := gzip.NewWriterLevel(nil, gzip.BestSpeed)
	p := &pool{out: out, budget: budget, known: map[[16]byte]ref{}, chunk: first, step: step, packer: packer, err: err}
	p.known[keyOf([]byte("null"))] = 0
	if first == 0 { // no value may get the ref 0
		p.pending.WriteString("[null")
		p.values++
	}
	return p
}

func keyOf(data []byte) [16]byte {
	sum := sha256.Sum256(data)
	return [16]byte(sum[:])
}

func (p *pool) isFull() bool { return p.budget <= 0 }

func (p *pool) add(value any) ref {
	data, err := json.Marshal(value)
	if p.err != nil || err != nil {
		p.err = errors.Join(p.err, err)
		return 0
	}
	key := keyOf(data)
	if r, ok := p.known[key]; ok {
		return r
	}
	r := ref(p.chunk*chunkValues + p.values)
	p.known[key] = r
	if p.values == 0 {
		p.pending.WriteByte('[')
	} else {
		p.pending.WriteByte(',')
	}
	p.pending.Write(data)
	p.values++
	if p.values == chunkValues || p.pending.Len() >= chunkBytes {
		p.flush()
	}
	return r
}

func (p *pool) flush() {
	var packed bytes.Buffer
	p.pending.WriteByte(']')
	p.packer.Reset(&packed)
	_, err := p.pending.WriteTo(p.packer)
	if p.err = errors.Join(p.err, err, p.packer.Close()); p.err != nil {
		return
	}
	n, err := fmt.Fprintf(p.out, "<script type=\"text/plain\" id=\"chunk-%d\">%s</script>\n", p.chunk,
		base64.StdEncoding.EncodeToString(packed.Bytes()))
	p.chunk, p.values, p.budget, p.err = p.chunk+p.step, 0, p.budget-n, err
}

func (p *pool) close() error {
	if p.values > 0 {
		p.flush()
	}
	return p.err
}
