package pgn

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/chessroom/chessroom/chess"
)

// lineWidth is the most bytes that the export format allows on a line of moves.
const lineWidth = 79

// Append appends the game to dst in export format, as UTF-8, with an empty line after it. Any text
// is safe in a tag or a comment: control characters become spaces, and a comment's braces round brackets.
func (g *Game) Append(dst []byte) []byte {
	result := cmp.Or(resultNamed(g.Result), "*")
	for _, tag := range roster {
		if value, found := g.findTag(tag.Name); tag.Name == "Result" {
			tag.Value = result
		} else if found {
			tag.Value = value
		}
		dst = appendTag(dst, tag)
	}
	for _, tag := range g.otherTags() {
		dst = appendTag(dst, tag)
	}

	w := writer{text: append(dst, '\n')}
	w.lineStart = len(w.text)
	w.comments(g.Comments)
	w.line(g.Start, g.Moves)
	w.word(result)
	return append(w.text, "\n\n"...)
}

// otherTags returns those that follow the roster, in order of name.
func (g *Game) otherTags() []Tag {
	tags := make([]Tag, 0, len(g.Tags)+3)
	for _, tag := range g.Tags {
		tag.Name = tagName(tag.Name)
		if _, isCore := coreTag(tag.Name); !isCore && tag.Name != "" {
			tags = append(tags, tag)
		}
	}
	if g.Start != chess.Start() {
		tags = append(tags, Tag{"FEN", g.Start.FEN()}, Tag{"SetUp", "1"})
	}
	name := g.Tag("Variant")
	if v, known := variantNamed(name); g.Start.Variant() == chess.Chess960 {
		tags = append(tags, Tag{"Variant", "Chess960"})
	} else if known && v == chess.Standard && name != "" {
		tags = append(tags, Tag{"Variant", name})
	}
	slices.SortStableFunc(tags, func(a, b Tag) int { return strings.Compare(a.Name, b.Name) })
	return tags
}

func tagName(name string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !isNameByte(byte(r)) {
			return '_'
		}
		return r
	}, name)
}

func appendTag(dst []byte, tag Tag) []byte {
	dst = append(append(append(dst, '['), tag.Name...), ` "`...)
	for _, c := range []byte(printable(tag.Value)) {
		if c == '"' || c == '\\' {
			dst = append(dst, '\\')
		}
		dst = append(dst, c)
	}
	return append(dst, "\"]\n"...)
}

// printable returns text as valid UTF-8 on one line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// writer fills lines with words.
type writer struct {
	text      []byte
	lineStart int
	gap       int  // the offset of the last space at which the line may be broken
	attach    bool // the next word follows an opening bracket, with no space
	numbered  bool // the last thing written was a move, so Black's reply needs no number
}

// begin starts a word, which the caller then appends and ends with wrap.
func (w *writer) begin() {
	if !w.attach && len(w.text) > w.lineStart {
		w.gap = len(w.text)
		w.text = append(w.text, ' ')
	}
	w.attach = false
}

func (w *writer) wrap() {
	if len(w.text)-w.lineStart > lineWidth && w.gap > w.lineStart {
		w.text[w.gap], w.lineStart = '\n', w.gap+1
	}
}

func (w *writer) word(text string) {
	w.begin()
	w.extend(text)
}

// extend adds to the last word.
func (w *writer) extend(text string) {
	w.text = append(w.text, text...)
	w.wrap()
}

func (w *writer) line(p chess.Position, moves []Move) {
	w.numbered = false
	for i := range moves {
		m := &moves[i]
		w.comments(m.Before)
		w.move(&p, m.Move)
		for _, nag := range m.NAGs {
			w.word("$" + strconv.Itoa(int(nag)))
		}
		w.comments(m.Comments)
		for _, variation := range m.Variations {
			if len(variation) > 0 {
				w.word("(")
				w.attach = true
				w.line(p, variation)
				w.extend(")")
				w.numbered = false
			}
		}
		p.Apply(m.Move)
	}
}

func (w *writer) move(p *chess.Position, m chess.Move) {
	w.begin()
	if p.Turn() == chess.White {
		w.text = append(strconv.AppendInt(w.text, int64(p.FullMove()), 10), ". "...)
	} else if !w.numbered {
		w.text = append(strconv.AppendInt(w.text, int64(p.FullMove()), 10), "... "...)
	}
	w.text, w.numbered = p.AppendSAN(w.text, m), true
	w.wrap()
}

// roundBrackets stand in for the braces of a comment that has a closing one, which has no escape.
var roundBrackets = strings.NewReplacer("{", "(", "}", ")")

func (w *writer) comments(comments []string) {
	for _, comment := range comments {
		if strings.Contains(comment, "}") {
			comment = roundBrackets.Replace(comment)
		}
		if comment = strings.Trim(printable(comment), " "); comment != "" {
			w.braced(comment)
			w.numbered = false
		}
	}
}

// braced writes a comment. It breaks no line inside a command, which many programs would then miss,
// nor ahead of what would look like a tag or an escape at the start of a line.
func (w *writer) braced(comment string) {
	w.word("{")
	w.attach = true
	inCommand := false
	for word := range strings.SplitSeq(comment, " ") {
		if word == "" {
			continue
		}
		isCommand := strings.HasPrefix(word, "[%")
		if !w.attach && (inCommand || word[0] == '%' || word[0] == '[' && !isCommand) {
			w.extend(" ")
			w.attach = true
		}
		w.word(word)
		inCommand = (inCommand || isCommand) && !strings.Contains(word, "]")
	}
	w.extend("}")
}
