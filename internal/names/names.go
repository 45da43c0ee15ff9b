// Package names checks and normalises what people type: their own names, the names of rooms, and
// lines of chat.
package names

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// The longest texts, in characters: code points in normal form C, of at most 4 bytes each.
const (
	MaxPlayer = 32
	MaxRoom   = 60
	MaxChat   = 300
)

// Every error of this package wraps one of these, and reads as a sentence for the person who typed.
var (
	ErrInvalid = errors.New("invalid text")
	ErrTooLong = errors.New("text too long") // for chat only; a long name is ErrInvalid
)

// refusal words a cause without the sentinel's own text in front of it.
type refusal struct {
	kind    error
	message string
}

func (r refusal) Error() string { return r.message }
func (r refusal) Unwrap() error { return r.kind }

func invalid(subject, cause string) error { return refusal{ErrInvalid, subject + " " + cause} }

// Player returns s as a player's name is stored.
func Player(s string) (string, error) { return name("the name", s, MaxPlayer) }

// Room returns s as a room's name is shown.
func Room(s string) (string, error) { return name("the room's name", s, MaxRoom) }

// Chat returns s as a line of chat is stored.
func Chat(s string) (string, error) {
	return clean("the message", strings.TrimSpace(s), MaxChat, ErrTooLong)
}

// Key returns the form by which rooms are matched: it ignores case, outer spaces and normal form.
func Key(roomName string) string {
	// Decomposing first is Unicode's canonical caseless match: folding can split a composed letter.
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(trim(roomName))))
}

func name(subject, s string, limit int) (string, error) {
	s, err := clean(subject, trim(s), limit, ErrInvalid)
	if s == "." || s == ".." { // Browsers remove these from a URL's path, however they are encoded.
		return "", invalid(subject, `cannot be "." or ".."`)
	}
	return s, err
}

func clean(subject, s string, limit int, tooLong error) (string, error) {
	// This also finds U+FFFD, which is what a JSON decoder leaves of broken text.
	if strings.ContainsRune(s, utf8.RuneError) {
		return "", invalid(subject, "is not valid UTF-8")
	}
	s = norm.NFC.String(s)
	switch {
	case utf8.RuneCountInString(s) > limit:
		return "", refusal{tooLong, fmt.Sprintf("%s is longer than %d characters", subject, limit)}
	case strings.ContainsFunc(s, isControl):
		return "", invalid(subject, "holds a control character")
	case strings.ContainsFunc(s, overridesDirection):
		return "", invalid(subject, "holds a character that overrides the direction of text")
	case !strings.ContainsFunc(s, isVisible):
		return "", invalid(subject, "is empty")
	}
	return s, nil
}

func trim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool { return unicode.Is(unicode.Zs, r) })
}

func isControl(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }

// overridesDirection finds the embeddings, overrides and isolates, which reorder the text after
// them. The plain direction marks do no more than a letter of that direction would.
func overridesDirection(r rune) bool {
	return '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}

// isVisible lists what leaves no mark, so that emoji newer than Go's tables count as visible.
func isVisible(r rune) bool {
	const blankBraille = '\u2800'
	return r != blankBraille &&
		!unicode.In(r, unicode.Z, unicode.Cf, unicode.Mn, unicode.Me, unicode.Other_Default_Ignorable_Code_Point)
}
