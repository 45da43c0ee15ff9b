package pgn

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/chessroom/chessroom/internal/letters"
	"github.com/chessroom/chessroom/internal/words"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	badToken
	tagToken
	commentToken
	numberToken // "12", "12." or "12..."
	wordToken   // a move, a glyph or nonsense
	resultToken
	openToken
	closeToken
)

type token struct {
	kind   tokenKind
	name   string // of a tag
	text   string // a tag's value, or else the token as written
	err    error  // what is wrong with a badToken
	line   int
	breaks int // line ends since the previous token
}

// longestWord is far beyond any move. Longer words are cut into pieces, each of them nonsense.
const longestWord = 40

var (
	errOpenComment = words.Error("pgn.openComment", "the comment is never closed")
	errMoveInProse = words.Error("pgn.moveInProse", "a game's moves must begin on a line of their own")
	errStray       = words.Error("pgn.strayCharacter", "this character has no meaning here")
)

// scanner cuts the input into tokens.
type scanner struct {
	source
	letters *letters.Set // nil for English
	comment []byte       // reused
	// title is the first line that was passed over as no part of a game.
	title         token
	proseLines    int  // passed over so far
	sawLegacyText bool // a tag or a comment was not UTF-8
}

// scan returns the next token. Between games, it passes over titles and other prose.
func (s *scanner) scan(betweenGames bool) token {
	previousLine := s.line
	s.skipSpace()
	if betweenGames {
		if game := s.skipProse(); game.kind == badToken {
			return game
		}
	}
	t := token{line: s.line, breaks: s.line - previousLine}
	if !s.has(1) {
		return t
	}
	switch c := s.window[0]; c {
	case '[':
		s.scanTag(&t)
	case '{':
		s.scanComment(&t, '}')
	case ';':
		s.scanComment(&t, '\n')
	case '(':
		t.kind, t.text = openToken, s.take(1)
	case ')':
		t.kind, t.text = closeToken, s.take(1)
	case '*':
		t.kind, t.text = resultToken, s.take(1)
	case '}', ']':
		t.kind, t.text, t.err = badToken, s.take(1), errStray
	default:
		s.scanWord(&t)
	}
	return t
}

// skipProse passes over titles and the like. One that ends in a move may be a game instead. It is
// returned as a badToken if it has a result, or if no game follows whose title it could be.
func (s *scanner) skipProse() (game token) {
	for s.has(1) && isProse(s.lineToJudge()) {
		prose := token{kind: badToken, err: errMoveInProse, line: s.line, text: decode(s.restOfLine())}
		if s.title.line == 0 {
			s.title = prose
		}
		s.proseLines++
		ends, hasResult := endsInMove(decode(s.lineToJudge()))
		s.skipRestOfLine()
		s.skipSpace()
		if hasResult {
			return prose
		} else if ends {
			game = prose
		}
	}
	if s.has(1) {
		return token{}
	}
	return game
}

// lineToJudge returns the rest of the line, in a form in which moves can be told from prose.
func (s *scanner) lineToJudge() []byte {
	if s.letters == nil {
		return s.restOfLine()
	}
	return s.letters.Roughly(s.restOfLine())
}

func (s *scanner) take(n int) string {
	text := decode(s.window[:n])
	s.skip(n)
	return text
}

// oddSpaces come from web pages, word processors and files that were joined: the no-break space, the
// byte order mark, and the thin, narrow and zero-width spaces.
var oddSpaces = []string{"\u00a0", "\ufeff", "\u2009", "\u202f", "\u200b"}

const latin1NoBreakSpace = 0xa0

// oddSpace returns the length of the odd space with which text begins, or 0.
func oddSpace(text []byte) int {
	for _, space := range oddSpaces {
		if bytes.HasPrefix(text, []byte(space)) {
			return len(space)
		}
	}
	return 0
}

func (s *scanner) skipSpace() {
	for s.has(1) {
		switch c := s.window[0]; {
		case isLineEnd(c):
			s.skipLineEnd()
		case c <= ' ' || c == ',' || c == latin1NoBreakSpace:
			s.skip(1)
		case c == '%' && s.offset() == s.lineStart: // The standard's escape.
			s.skipRestOfLine()
		case c == '*' && s.startsWith("**"): // Bold type, as chat programs and Markdown write it.
			for s.startsWith("*") {
				s.skip(1)
			}
		case c < 0x80:
			return
		default:
			s.has(3)
			n := oddSpace(s.window)
			if n == 0 {
				return
			}
			s.skip(n)
		}
	}
}

func (s *scanner) scanTag(t *token) {
	line := s.restOfLine()
	tag, size := parseTag(line)
	if size == 0 {
		if size = bytes.IndexByte(line, ']') + 1; size == 0 {
			size = len(line)
		}
		t.kind, t.text, t.err = badToken, s.take(size), errBadTag
		return
	}
	s.sawLegacyText = s.sawLegacyText || !utf8.Valid(line[:size])
	s.skip(size)
	t.kind, t.text = tagToken, tag.Value
	t.name, _ = coreTag(tag.Name)
}

// scanComment reads up to the closing byte, and turns each run of white space into one space.
func (s *scanner) scanComment(t *token, closing byte) {
	s.skip(1)
	text, closed := s.comment[:0], closing == '\n'
	for s.has(1) {
		c := s.window[0]
		if c == '}' && closing == '}' {
			s.skip(1)
			closed = true
			break
		}
		if !isLineEnd(c) {
			s.skip(1)
		} else if closing == '\n' {
			break
		} else if s.skipLineEnd(); s.atCoreTag() {
			break // Or a lost brace would swallow the next game, up to the end of its first comment.
		}
		switch {
		case len(text) > MaxGameBytes: // The reader will refuse the game.
		case c > ' ':
			text = append(text, c)
		case len(text) > 0 && text[len(text)-1] != ' ':
			text = append(text, ' ')
		}
	}
	s.comment, s.sawLegacyText = text, s.sawLegacyText || !utf8.Valid(text)
	t.kind, t.text = commentToken, decode(bytes.TrimSuffix(text, []byte(" ")))
	if !closed {
		t.kind, t.text, t.err = badToken, "{"+t.text, errOpenComment
	}
}

func (s *scanner) atCoreTag() bool {
	if !s.startsWith("[") || s.startsWith("[%") {
		return false
	}
	tag, _ := parseTag(s.restOfLine())
	_, isCore := coreTag(tag.Name)
	return isCore
}

var endsWord = func() (set [256]bool) {
	for c := range set {
		set[c] = c <= ' ' || strings.ContainsRune("{}()[];*$,", rune(c))
	}
	return set
}()

func (s *scanner) scanWord(t *token) {
	s.has(longestWord)
	text := s.window[:min(longestWord, len(s.window))]
	word := text[:s.wordLength(text)]
	if n := brokenResultLength(word, text); n > 0 {
		t.kind, t.text = resultToken, s.take(n)
		return
	}
	if n := numberLength(word); n > 0 {
		t.kind, t.text = numberToken, s.take(n)
		return
	}
	t.kind, t.text = wordToken, s.take(len(word))
	if resultNamed(t.text) != "" {
		t.kind = resultToken
	}
}

// brokenResultLength returns the length of a result that spaces, commas or dots would cut into other
// tokens, such as "1 - 0" or "0.5-0.5", if text begins with one. Its first word is word.
func brokenResultLength(word, text []byte) int {
	if word[0] > '1' && word[0] < utf8.RuneSelf {
		return 0
	}
	switch string(word[:min(len(word), len("0.5"))]) {
	case "0", "1", "0-", "1-", "0.5", "1/2", "½": // Not 1.0, since 1.0-0 is castling.
		if score, size := scoreNamed(string(text)); score != doubleForfeit {
			return size
		}
	}
	return 0
}

func (s *scanner) wordLength(text []byte) int {
	n := 1
	for ; n < len(text) && !endsWord[text[n]]; n++ {
		// After an ASCII byte, 0xa0 cannot be part of a UTF-8 character.
		if text[n] >= 0x80 && (oddSpace(text[n:]) > 0 || text[n] == latin1NoBreakSpace && text[n-1] < 0x80) {
			break
		}
	}
	// The brackets of e8(Q) open no variation.
	if size := s.promotionLength(text[n:]); size > 0 {
		for n += size; n < len(text) && !endsWord[text[n]]; {
			n++
		}
	}
	return n
}

// promotionLength returns the length of the piece in brackets with which text begins, or 0.
func (s *scanner) promotionLength(text []byte) int {
	switch {
	case len(text) < len("(Q)") || text[0] != '(':
		return 0
	case text[2] == ')' && bytes.ContainsAny(text[1:2], "QRBN"):
		return len("(Q)")
	case s.letters != nil:
		return s.letters.InBrackets(text)
	}
	return 0
}

// numberLength returns the length of the move number with which word begins: digits, dots or both.
func numberLength(word []byte) int {
	digits := 0
	for digits < len(word) && isDigit(word[digits]) {
		digits++
	}
	n := digits
	for dots := dotLength(word[n:]); dots > 0; dots = dotLength(word[n:]) {
		n += dots
	}
	// Without a dot, digits may also begin a result, castling or the null move.
	if n == digits && (n == 0 || n < len(word) || word[0] == '0') {
		return 0
	}
	return n
}

// dotLength returns the length of the dot or ellipsis with which text begins, or 0.
func dotLength(text []byte) int {
	const windows1252Ellipsis = 0x85
	switch {
	case len(text) == 0:
		return 0
	case text[0] == '.' || text[0] == windows1252Ellipsis:
		return 1
	case bytes.HasPrefix(text, []byte("…")):
		return len("…")
	}
	return 0
}
