package pgn

import (
	"regexp"
	"strings"
)

// dashes are what word processors and web pages make of a hyphen.
const dashes = "-‐‑‒–—−"

// doubleForfeit is the score of a game that both sides lost. PGN has no such result.
const doubleForfeit = "0-0"

const points = `(1/2|½|0?[.,]5|[01](?:[.,]0)?)`

// spelledScore matches two sides' points at the start of a text, and what ends them.
var spelledScore = regexp.MustCompile(`^(` + points + ` *[` + dashes + `:] *` + points + `)(?:$|[\s\x{a0}{}()\[;*,]|\.(?:$|\s))`)

// scoreNamed returns the standard spelling of the score with which text begins, and its length as
// written, or "" and 0.
func scoreNamed(text string) (score string, size int) {
	match := spelledScore.FindStringSubmatch(text)
	if match == nil {
		return "", 0
	}
	switch score = pointsNamed(match[2]) + "-" + pointsNamed(match[3]); score {
	case "1-0", "0-1", "1/2-1/2", doubleForfeit:
		return score, len(match[1])
	}
	return "", 0
}

func pointsNamed(text string) string {
	if strings.ContainsAny(text, "/½5") {
		return "1/2"
	}
	return text[:1]
}

// resultNamed returns the standard spelling of a result, or "" if text is none.
func resultNamed(text string) string {
	switch text {
	case "1-0", "0-1", "1/2-1/2", "*":
		return text
	case "1/2":
		return "1/2-1/2"
	}
	if text == "" || !isDigit(text[0]) && text[0] != '.' && !strings.HasPrefix(text, "½") {
		return ""
	}
	if score, _ := scoreNamed(text); score != doubleForfeit {
		return score
	}
	return ""
}

// repeatsForfeit reports whether a word is the 0-0 of the game's Result tag. It may also be castling.
func (g *Game) repeatsForfeit(word string) bool {
	if word[0] != '0' {
		return false
	}
	written, size := scoreNamed(word)
	if written != doubleForfeit || size < len(word) {
		return false
	}
	tagged, _ := scoreNamed(strings.TrimSpace(g.Tag("Result")))
	return tagged == doubleForfeit
}
