// Package words lets the server say something that a page can put in its reader's language. A
// phrase has a key and named arguments for the page's catalogue, and English text for programs.
//
// Write each key and argument name as a literal in the call to [New], [Error] or [Arg]: the check
// of the catalogue finds them there.
package words

import (
	"errors"
	"fmt"
)

// maxArgLength bounds, in characters, how much of someone's input a phrase sends back.
const maxArgLength = 80

// Phrase is one whole sentence. As an error, it is a refusal's cause.
type Phrase struct { //nolint:errname // It is a sentence first, and only sometimes an error.
	Key  string         `json:"key"`
	Args map[string]any `json:"args,omitempty"` // strings and numbers
	Text string         `json:"-"`
}

func (p *Phrase) Error() string { return p.Text }

// Argument is a named value in a phrase.
type Argument struct {
	name  string
	value any
}

// Arg names a number, a string, a rune or a [fmt.Stringer]. It must be data, such as a count, a square,
// a move, or an identifier for the catalogue to select on; never a piece of an English sentence.
func Arg(name string, value any) Argument { return Argument{name, value} }

// New returns the phrase with a key. Its English text is format, as for [fmt.Sprintf], filled with
// the values of args in order.
func New(key, format string, args ...Argument) *Phrase {
	p := &Phrase{Key: key}
	values := make([]any, len(args))
	if len(args) > 0 {
		p.Args = make(map[string]any, len(args))
	}
	for i, arg := range args {
		values[i] = arg.value
		switch arg.value.(type) {
		case string, fmt.Stringer:
			p.Args[arg.name] = fmt.Sprintf("%.*s", maxArgLength, arg.value)
		case rune:
			p.Args[arg.name] = fmt.Sprintf("%c", arg.value)
		default:
			p.Args[arg.name] = arg.value
		}
	}
	p.Text = fmt.Sprintf(format, values...)
	return p
}

// Error is [errors.New] with a key, for a sentinel that is a whole sentence by itself.
func Error(key, text string) error { return &Phrase{Key: key, Text: text} }

// Refuse returns an error that reads "reason: cause". It is reason to [errors.Is], and cause to [Of].
func Refuse(reason error, cause *Phrase) error { return fmt.Errorf("%[2]w: %[1]w", cause, reason) }

// Of returns the phrase that best says what err is about, or nil if it has none.
func Of(err error) *Phrase {
	p, _ := errors.AsType[*Phrase](err)
	return p
}
