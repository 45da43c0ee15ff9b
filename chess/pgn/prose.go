package pgn

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// The shapes are loose enough to match a move that is mistyped, or in another language, which must be
// reported and not passed over.
var (
	moveShape = regexp.MustCompile(`^\d*[.…]*(` +
		`[KQRBNP♔-♟]?[a-h]?\d?[x:×` + `\` + dashes + `]?[a-z]\d(=?[QRBNqrbn])?|(\p{Lu}р?|[kqrn])[a-h]?[x:×]?[a-h][1-8]|` +
		`[O0]([` + dashes + `][O0]){1,2}|--|[A-H]\d[` + dashes + `]?[A-H]\d)$`)
	// Capitals, other alphabets and descriptive notation could as well be a title's "Group A1", and so
	// count only on a line that begins with 1 and such a move, or has nothing else.
	looseMoveShape = regexp.MustCompile(`^\d*[.…]*(\pL?([A-Ha-hа-е]|[` + dashes + `][KQ]?[KQRBN])[1-8]|[A-Ha-hа-е][1-8]\PL?[A-Ha-hа-е][1-8])N?$`)
	numberOne      = regexp.MustCompile(`^1(\PN|$)`)
	// firstMove matches the number 1 anywhere in a line, its word, what follows, and the first word of that.
	firstMove = regexp.MustCompile(`(?:^|[^\pN.])1\.[\s\x{a0}]*([^` + gaps + `]+)([` + gaps + `]*([^` + gaps + `]*).*)`)
)

// gaps stand between and around moves that were copied from a letter, a table or a web page.
const gaps = `\s\x{a0},;/|()<>"'“”„«»`

// emphasis is what chat programs and Markdown put round a word.
const emphasis = "*_`"

// bullets begin the lines of a list or a quotation.
const bullets = dashes + ">•# "

// bare returns a word without its symbols and emphasis.
func bare(word string) string {
	if word == "--" {
		return word
	}
	return strings.TrimRight(strings.TrimLeft(word, emphasis), glyphRunes+emphasis+".")
}

func looksLikeMove(word string) bool { return moveShape.MatchString(bare(word)) }

func mayBeMove(word string) bool {
	return looksLikeMove(word) || looseMoveShape.MatchString(bare(word))
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\u00a0\u2009\u202f\u200b,()", r) })
}

// isProse reports whether a line outside any game is a title or the like, and no start of a game.
func isProse(line []byte) bool {
	if len(line) == 0 { // It had only marks of direction.
		return true
	}
	switch line[0] {
	case '{', ';':
		return false
	case '[': // "[Round 3 games]" might be a tag that lacks its quotation marks; "[Club games]" is not.
		if bytes.ContainsAny(line, `"“”`) {
			return false
		}
		name, _, _ := strings.Cut(string(line[1:]), " ")
		_, isCore := coreTag(name)
		return !isCore
	}
	text, _, commented := strings.Cut(decode(line), "{")
	if _, reply, _ := afterFirstMove(text); mayBeMove(reply) || strings.Contains(text, `"]`) {
		return false
	}
	start := strings.TrimLeft(text, emphasis+bullets)
	fields := wordsOf(text)
	firstWord, _, _ := strings.Cut(strings.Join(wordsOf(strings.TrimLeft(start, "1.")), " "), " ")
	loose := numberOne.MatchString(start) && mayBeMove(firstWord) ||
		len(fields) > 1 && !slices.ContainsFunc(fields, func(word string) bool { return !looseMoveShape.MatchString(bare(word)) })
	moves, results, others := 0, 0, 0
	for _, word := range fields {
		switch {
		case looksLikeMove(word) || loose && looseMoveShape.MatchString(bare(word)):
			moves++
		case resultNamed(word) != "":
			results++
		case strings.Trim(word, "0123456789.$") != "":
			others++
		}
	}
	numbered := strings.HasPrefix(start, "1.") && (moves+results > 0 || commented || others == 0)
	return !numbered && moves < 2 && (others > 0 || moves+results != 1)
}

// afterFirstMove returns what follows a move with the number 1, if text has one, and the first word of that.
func afterFirstMove(text string) (rest, reply string, found bool) {
	match := firstMove.FindStringSubmatch(text)
	if match == nil || !mayBeMove(match[1]) {
		return "", "", false
	}
	return match[2], match[3], true
}

// endsInMove reports whether prose ends as a game of one move would, as "Game 2: 1. e4" does, and
// whether it has a result too.
func endsInMove(prose string) (ends, hasResult bool) {
	text, _, _ := strings.Cut(prose, "{")
	rest, _, found := afterFirstMove(text)
	rest = strings.TrimSpace(rest)
	hasResult = found && resultNamed(rest) != ""
	return hasResult || found && rest == "", hasResult
}

// goesOn reports whether what follows an asterisk on its line is more of the same game, so that the
// asterisk was a footnote's or a mark of emphasis, and no result.
func goesOn(rest []byte) bool {
	text := decode(rest)
	if end := strings.IndexAny(text, "{[;"); end >= 0 {
		text = text[:end]
	}
	for i, word := range wordsOf(text) {
		switch {
		case i == 0 && numberOne.MatchString(word) && !strings.Contains(word, ".."):
			return false
		case looksLikeMove(word):
			return true
		case strings.Trim(word, "0123456789.…"+emphasis) != "":
			return false
		}
	}
	return false
}
