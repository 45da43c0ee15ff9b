package redisstore

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// A stored value is a row of fields, each written as its length, a colon and its bytes: "2:e4".
// So a field may hold anything, a script can split a value, and leading fields are a prefix of it.

func pack(fields ...string) string {
	size := 0
	for _, field := range fields {
		size += len(field) + len("999:")
	}
	packed := make([]byte, 0, size)
	for _, field := range fields {
		packed = appendField(packed, field)
	}
	return string(packed)
}

func appendField[T string | []byte](packed []byte, field T) []byte {
	return append(append(strconv.AppendInt(packed, int64(len(field)), 10), ':'), field...)
}

// fields reads a value field by field. After a fault it returns zeros, and err says so.
type fields struct {
	rest string
	err  error
}

func (f *fields) more() bool { return f.rest != "" }

func (f *fields) text() string {
	length, rest, found := strings.Cut(f.rest, ":")
	n, err := strconv.Atoi(length)
	if !found || err != nil || n < 0 || n > len(rest) {
		f.rest, f.err = "", store.ErrDamaged
		return ""
	}
	f.rest = rest[n:]
	return rest[:n]
}

// remaining returns all the fields that are left.
func (f *fields) remaining() (texts []string) {
	for f.more() {
		texts = append(texts, f.text())
	}
	return texts
}

func (f *fields) number() int64 {
	n, err := strconv.ParseInt(f.text(), 10, 64)
	if err != nil {
		f.rest, f.err = "", store.ErrDamaged
	}
	return n
}

func (f *fields) flag() bool { return f.number() != 0 }

func (f *fields) millis() time.Time { return time.UnixMilli(f.number()) }

// optionalMillis reads an empty field as the zero time.
func (f *fields) optionalMillis() time.Time {
	at, err := parseMillis(f.text())
	if err != nil {
		f.rest, f.err = "", err
	}
	return at
}

func (f *fields) stamp() time.Time { return time.UnixMilli(f.number() - stampOffset) }

// unpack reads a whole value with read.
func unpack[T any](packed string, read func(*fields) T) (T, error) {
	f := fields{rest: packed}
	value := read(&f)
	return value, f.err
}

func unpackAll[T any](packed []string, read func(*fields) T) (values []T, err error) {
	for _, one := range packed {
		value, err := unpack(one, read)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

func flag(set bool) string {
	if set {
		return "1"
	}
	return "0"
}

func millis(t time.Time) string { return strconv.FormatInt(t.UnixMilli(), 10) }

// parseMillis reads a time that is a value by itself. An empty one is the zero time.
func parseMillis(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	return unpack(pack(text), (*fields).millis)
}

// A stamp is a time as digits of a fixed width, which sort as text as the times do.
const (
	stampWidth  = 15
	stampOffset = 100_000_000_000_000 // makes every time from the year 1 positive
	maxStamp    = 999_999_999_999_999
)

func stampNumber(t time.Time) int64 { return min(max(t.UnixMilli()+stampOffset, 0), maxStamp) }

func stamp(t time.Time) string { return fmt.Sprintf("%0*d", stampWidth, stampNumber(t)) }

// age is like stamp, but sorts the newest first.
func age(t time.Time) string { return fmt.Sprintf("%0*d", stampWidth, maxStamp-stampNumber(t)) }
