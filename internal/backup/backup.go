// Package backup writes all that a store keeps as one file, and reads that into any store.
//
// The file is gzip over lines of JSON: a header, a line for each record, and a last line that counts
// them. The count and gzip's checksum show up a file that is cut or damaged.
package backup

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/chessroom/chessroom/internal/store"
)

// What is wrong with a file that is refused, unless it is [store.ErrNewerFormat].
var (
	ErrNotABackup = errors.New("this is not a Chessroom backup")
	ErrDamaged    = errors.New("the backup is cut short or damaged")
)

// Summary counts what a backup holds.
type Summary struct {
	Players int `json:"players"`
	Rooms   int `json:"rooms"`
	Games   int `json:"games"` // those that have ended
}

func (s *Summary) count(record store.Record) {
	switch record.(type) {
	case store.PlayerRecord:
		s.Players++
	case store.RoomRecord:
		s.Rooms++
	case store.GameRecord:
		s.Games++
	}
}

// Write backs a store up to w, while others may be using it. What it has written by the time of an
// error is no backup, and will be refused.
func Write(ctx context.Context, w io.Writer, from store.Dumps) (summary Summary, err error) {
	compressed := gzip.NewWriter(w)
	lines := json.NewEncoder(compressed)
	if err := lines.Encode(header{signature, store.FormatVersion}); err != nil {
		return summary, err
	}
	err = from.Dump(ctx, func(record store.Record) error {
		summary.count(record)
		return lines.Encode(lineOf(record))
	})
	if err != nil {
		return summary, err
	}
	if err := lines.Encode(line{End: &summary}); err != nil {
		return summary, err
	}
	return summary, compressed.Close()
}

// Restore fills an empty store from a backup. It reads the file twice, so that nothing of a bad one
// reaches the store.
func Restore(ctx context.Context, into store.Dumps, file io.ReadSeeker) (Summary, error) {
	summary, err := read(file, func(store.Record) error { return ctx.Err() })
	if err != nil {
		return Summary{}, err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return Summary{}, err
	}
	return summary, into.Restore(ctx, func(yield func(store.Record, error) bool) {
		_, err := read(file, func(record store.Record) error {
			if !yield(record, nil) {
				return errStopped
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(nil, err)
		}
	})
}

var errStopped = errors.New("no more records are wanted")

// read visits a file's records. They can be trusted only once it has returned nil.
func read(file io.Reader, visit func(store.Record) error) (summary Summary, err error) {
	lines, err := readHeader(file)
	if err != nil {
		return summary, err
	}
	for {
		var l line
		if err := lines.Decode(&l); err != nil {
			return summary, damaged(err)
		}
		if l.End != nil {
			if *l.End != summary {
				return summary, damaged(errors.New("records are missing"))
			}
			return summary, readEnd(lines)
		}
		record, err := l.record()
		if err != nil {
			return summary, damaged(err)
		}
		summary.count(record)
		if err := visit(record); err != nil {
			return summary, err
		}
	}
}

func readHeader(file io.Reader) (*json.Decoder, error) {
	plain, err := gzip.NewReader(file)
	if errors.Is(err, gzip.ErrHeader) {
		return nil, ErrNotABackup
	}
	if err != nil {
		return nil, damaged(err)
	}
	lines := json.NewDecoder(plain)
	var h header
	err = lines.Decode(&h)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, damaged(err)
	case err != nil || h.File != signature:
		return nil, ErrNotABackup
	case h.Format > store.FormatVersion:
		return nil, store.NewerFormat(h.Format)
	}
	return lines, nil
}

// readEnd reads on to the end of the file, which is when gzip compares its checksum.
func readEnd(lines *json.Decoder) error {
	switch _, err := lines.Token(); {
	case errors.Is(err, io.EOF):
		return nil
	case err == nil:
		return damaged(errors.New("it goes on after its last line"))
	default:
		return damaged(err)
	}
}

func damaged(cause error) error { return fmt.Errorf("%w (%w)", ErrDamaged, cause) }
