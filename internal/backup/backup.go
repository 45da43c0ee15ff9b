// Package backup writes all that a store keeps as one file, and reads that into any store.
//
// The file is gzip over lines of JSON: a header, a line for each record, and a last line that counts
// them. The count and gzip's checksum show up a file that is cut or damaged.
package backup

import (
	"bufio"
	"cmp"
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
	Docs    int `json:"docs,omitempty"`
}

func (s *Summary) count(record store.Record) {
	switch record.(type) {
	case store.PlayerRecord:
		s.Players++
	case store.Doc:
		s.Docs++
	case store.RoomRecord:
		s.Rooms++
	case store.GameRecord:
		s.Games++
	}
}

// Write backs a store up to w, while others may be using it. What it has written by the time of an
// error is no backup, and will be refused. The file has the store's own format, so the release that
// wrote the data can restore it.
func Write(ctx context.Context, w io.Writer, from store.Dumps) (summary Summary, err error) {
	format, err := from.Format(ctx)
	if err != nil {
		return summary, err
	}
	compressed := gzip.NewWriter(w)
	lines := json.NewEncoder(compressed)
	if err := lines.Encode(header{signature, format}); err != nil {
		return summary, err
	}
	err = from.Dump(ctx, func(record store.Record) error {
		summary.count(record)
		return lines.Encode(lineOf(record))
	})
	if err != nil {
		return summary, err
	}
	if now, err := from.Format(ctx); err != nil || now != format {
		return summary, cmp.Or(err, errUpgraded)
	}
	if err := lines.Encode(line{End: &summary}); err != nil {
		return summary, err
	}
	return summary, compressed.Close()
}

// Salvaging returns a store whose backup leaves out what is damaged, and names each such thing to lost.
func Salvaging(from store.Dumps, lost func(what string)) store.Dumps { return salvaging{from, lost} }

type salvaging struct {
	store.Dumps
	lost func(string)
}

func (s salvaging) Dump(ctx context.Context, visit func(store.Record) error) error {
	return s.Salvage(ctx, visit, s.lost)
}

// Restore fills an empty store from a backup. It reads the file twice, so that nothing of a bad one
// reaches the store. Each format so far only adds to the one before, so older records need no change.
func Restore(ctx context.Context, into store.Dumps, file io.ReadSeeker) (Summary, error) {
	if err := checkFormat(ctx, into, file); err != nil {
		return Summary{}, err
	}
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

// checkFormat refuses a file that is newer than the store, and leaves it at its start.
func checkFormat(ctx context.Context, into store.Dumps, file io.ReadSeeker) error {
	_, h, err := readHeader(file)
	if err != nil {
		return err
	}
	if format, err := into.Format(ctx); err != nil || format < h.Format {
		return cmp.Or(err, store.ErrOlderFormat)
	}
	_, err = file.Seek(0, io.SeekStart)
	return err
}

var (
	errStopped  = errors.New("no more records are wanted")
	errUpgraded = errors.New("the store was upgraded meanwhile; try again")
	errRecoded  = fmt.Errorf("%w: it was turned into UTF-16 text, as the > of Windows PowerShell does, and that cannot be undone; "+
		"give the backup command a file's name instead", ErrDamaged)
)

// read visits a file's records. They can be trusted only once it has returned nil.
func read(file io.Reader, visit func(store.Record) error) (summary Summary, err error) {
	lines, _, err := readHeader(file)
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

func readHeader(file io.Reader) (lines *json.Decoder, h header, err error) {
	buffered := bufio.NewReader(file)
	if start, _ := buffered.Peek(3); string(start) == "\xff\xfe\x1f" { // a byte-order mark, then gzip's first byte
		return nil, h, errRecoded
	}
	plain, err := gzip.NewReader(buffered)
	if errors.Is(err, gzip.ErrHeader) {
		return nil, h, ErrNotABackup
	}
	if err != nil {
		return nil, h, damaged(err)
	}
	lines = json.NewDecoder(plain)
	err = lines.Decode(&h)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, h, damaged(err)
	case err != nil || h.File != signature:
		return nil, h, ErrNotABackup
	case h.Format > store.FormatVersion:
		return nil, h, store.NewerFormat(h.Format)
	}
	return lines, h, nil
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
