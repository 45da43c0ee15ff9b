// Package cursor writes a place in a paged list as text that is safe in a URL.
package cursor

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"github.com/chessroom/chessroom/internal/store"
)

// Place is the last item of a page.
type Place struct {
	Shelf  store.Shelf // for listings only
	Millis int64
	Key    string
}

const (
	sumSize    = 4
	headerSize = sumSize + 1 + 8
)

// String returns the cursor that Parse reads back.
func (p Place) String() string {
	raw := append(make([]byte, sumSize), byte(p.Shelf))
	raw = binary.BigEndian.AppendUint64(raw, uint64(p.Millis))
	raw = append(raw, p.Key...)
	binary.BigEndian.PutUint32(raw, crc32.ChecksumIEEE(raw[sumSize:]))
	return base64.RawURLEncoding.EncodeToString(raw)
}

// Parse reads a cursor. Any other text gets [store.ErrNotFound].
func Parse(text string) (Place, error) {
	raw, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || len(raw) < headerSize || binary.BigEndian.Uint32(raw) != crc32.ChecksumIEEE(raw[sumSize:]) {
		return Place{}, fmt.Errorf("cursor: %w", store.ErrNotFound)
	}
	return Place{
		Shelf:  store.Shelf(raw[sumSize]),
		Millis: int64(binary.BigEndian.Uint64(raw[sumSize+1:])),
		Key:    string(raw[headerSize:]),
	}, nil
}
