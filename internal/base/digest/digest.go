// Package digest names things by their content.
package digest

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
)

// length is in bytes: half of SHA-256.
const length = 16

// Of is the digest of plain data, by its JSON form. Text that may not be UTF-8 must be passed as bytes.
func Of(parts ...any) string {
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(parts); err != nil {
		panic(err) // only plain data is passed
	}
	return hex.EncodeToString(hash.Sum(nil)[:length])
}

// Bytes is the digest of data.
func Bytes(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:length])
}

// Stream is Bytes for what open gives.
func Stream(open func() (io.ReadCloser, error)) (string, error) {
	r, err := open()
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	_, err = io.Copy(hash, r)
	return hex.EncodeToString(hash.Sum(nil)[:length]), errors.Join(err, r.Close())
}
