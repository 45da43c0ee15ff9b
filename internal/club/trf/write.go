package trf

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/history"
)

// Encode returns the file in UTF-8, with its players numbered from 1. TRF cannot show a game that is
// still being played, so the report stops before a round that lacks a result.
func (f *File) Encode() ([]byte, error) {
	h := f.History()
	if open := slices.IndexFunc(h.Rounds, history.Round.Open); open >= 0 {
		h.Rounds = h.Rounds[:open]
	}
	cards, err := h.Cards()
	if err != nil {
		return nil, err
	}

	var out bytes.Buffer
	line := func(format string, args ...any) { fmt.Fprintf(&out, format+"\r\n", args...) }
	for _, header := range f.headers() {
		if text := oneLine(*header.text); text != "" {
			line("%s %s", header.code, text)
		}
	}
	rated := 0
	for _, p := range f.Players {
		if p.Rating > 0 {
			rated++
		}
	}
	line("062 %d", len(f.Players))
	line("072 %d", rated)
	if f.Planned > 0 {
		line("142 %d", f.Planned)
	}
	if f.FirstColor != nil {
		line("152 %s", strings.ToUpper(colorLetter(*f.FirstColor)))
	}
	for i, p := range f.Players {
		line("%s", playerLine(i+1, p, cards[i]))
	}
	for _, group := range f.Apart {
		var numbers strings.Builder
		for _, player := range group.Players {
			fmt.Fprintf(&numbers, " %4d", player+1)
		}
		line("260 %3d %3d%s", group.First, group.Last, &numbers)
	}
	return out.Bytes(), nil
}

func playerLine(number int, p Player, card history.Card) string {
	line := []rune(fmt.Sprintf("%-*s", cellField(len(card)).first-1, "001"))
	numberField.putNumber(line, number)
	nameField.put(line, oneLine(p.Name))
	ratingField.putNumber(line, p.Rating)
	pointsField.put(line, fmt.Sprintf("%4.1f", card.Points().Float()))
	rankField.putNumber(line, p.Rank)
	for round, e := range card {
		cell := "  0000 - "
		if e.Opponent != history.Nobody {
			cell = fmt.Sprintf("  %4d %s ", e.Opponent+1, colorLetter(e.Color))
		}
		cellField(round).put(line, cell+letters[e.Outcome])
	}
	return string(line)
}

func colorLetter(c chess.Color) string { return c.String()[:1] }

// oneLine puts a blank for whatever some reader would take for the end of a line.
func oneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text))
}
