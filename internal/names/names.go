// Package names checks and normalises what people type: their own names, the names of rooms, and
// lines of chat.
package names

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/chessroom/chessroom/internal/words"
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
	kind  error
	cause *words.Phrase
}

func (r refusal) Error() string   { return r.cause.Text }
func (r refusal) Unwrap() []error { return []error{r.cause, r.kind} }

// field is what a text is typed into. A catalogue selects its sentence by the id.
type field struct {
	id, english string
	limit       int
	tooLong     error
}

var (
	playerField     = field{"player", "the name", MaxPlayer, ErrInvalid}
	roomField       = field{"room", "the room's name", MaxRoom, ErrInvalid}
	tournamentField = field{"tournament", "the tournament's name", MaxRoom, ErrInvalid}
	setField        = field{"set", "the set's name", MaxRoom, ErrInvalid}
	chatField       = field{"chat", "the message", MaxChat, ErrTooLong}
)

// String is the field as an argument, and GoString is the field in an English sentence.
func (f field) String() string   { return f.id }
func (f field) GoString() string { return f.english }

// Player returns s as a player's name is stored.
func Player(s string) (string, error) {
	s, err := playerField.name(s)
	if err == nil && skeleton(s) == skeleton(Former) {
		return "", refusal{ErrInvalid, words.New("text.reserved", "that name stands for a player who has been erased")}
	}
	return s, err
}

// Room returns s as a room's name is shown.
func Room(s string) (string, error) { return roomField.name(s) }

// Tournament returns s as a tournament's name is stored.
func Tournament(s string) (string, error) { return tournamentField.clean(trim(s)) }

// Set returns s as the name of a set of puzzles is stored.
func Set(s string) (string, error) { return setField.clean(trim(s)) }

// Chat returns s as a line of chat is stored.
func Chat(s string) (string, error) { return chatField.clean(strings.TrimSpace(s)) }

// Key returns the form by which rooms are matched: it ignores case, outer spaces and normal form.
func Key(roomName string) string {
	// Decomposing first is Unicode's canonical caseless match: folding can split a composed letter.
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(trim(roomName))))
}

func (f field) name(s string) (string, error) {
	s, err := f.clean(trim(s))
	if s == "." || s == ".." { // Browsers remove these from a URL's path, however they are encoded.
		return "", refusal{ErrInvalid, words.New("text.dots", `%#v cannot be "." or ".."`, words.Arg("field", f))}
	}
	return s, err
}

func (f field) clean(s string) (string, error) {
	s = norm.NFC.String(s)
	r := refusal{kind: ErrInvalid}
	switch {
	case strings.ContainsRune(s, utf8.RuneError): // Also U+FFFD, which a JSON decoder leaves of broken text.
		r.cause = words.New("text.broken", "%#v is not valid UTF-8", words.Arg("field", f))
	case utf8.RuneCountInString(s) > f.limit:
		r.kind = f.tooLong
		r.cause = words.New("text.tooLong", "%#v is longer than %d characters", words.Arg("field", f), words.Arg("max", f.limit))
	case strings.ContainsFunc(s, isControl):
		r.cause = words.New("text.control", "%#v holds a control character", words.Arg("field", f))
	case strings.ContainsFunc(s, overridesDirection):
		r.cause = words.New("text.direction", "%#v holds a character that overrides the direction of text", words.Arg("field", f))
	case !strings.ContainsFunc(s, isVisible):
		r.cause = words.New("text.empty", "%#v is empty", words.Arg("field", f))
	default:
		return s, nil
	}
	return "", r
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
