// Package pgn reads and writes Portable Game Notation.
//
// A [Reader] takes files as people really have them, one game at a time, and checks every move.
// [Game.Append] writes the standard's export format.
package pgn

import (
	"fmt"
	"time"

	"github.com/chessroom/chessroom/chess"
)

// Game is one game with its annotations.
type Game struct {
	// Tags are in the order of the file. In writing, Start and Result overrule the tags that say the
	// same: FEN, SetUp, Variant and Result.
	Tags     []Tag
	Start    chess.Position
	Comments []string // before the first move
	Moves    []Move   // the main line
	Result   string   // "1-0", "0-1", "1/2-1/2" or "*"
}

// Tag is a fact about a game, such as who played White.
type Tag struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Move is a move with what was written about it.
type Move struct {
	Move     chess.Move // legal, or chess.NullMove
	Before   []string   // comments ahead of the move, as at the start of a variation
	NAGs     []NAG
	Comments []string // commands such as [%clk 0:03:00] are part of the text
	// Variations are lines that could have been played instead of this move.
	Variations [][]Move
}

// NAG is a numeric annotation glyph: $2 is NAG(2), and is printed as "?".
type NAG uint8

// The glyphs that judge a move.
const (
	Good        NAG = iota + 1 // !
	Mistake                    // ?
	Brilliant                  // !!
	Blunder                    // ??
	Interesting                // !?
	Dubious                    // ?!
)

// Tag returns the value of the first tag of that name, or "".
func (g *Game) Tag(name string) string {
	value, _ := g.findTag(name)
	return value
}

func (g *Game) findTag(name string) (value string, found bool) {
	for _, tag := range g.Tags {
		if tag.Name == name {
			return tag.Value, true
		}
	}
	return "", false
}

// Clock returns the comment that gives a player's time after a move, such as "[%clk 0:02:58.4]".
// Tenths of a second are written only if there are any.
func Clock(left time.Duration) string {
	tenths := max(left, 0) / (time.Second / 10)
	text := fmt.Sprintf("[%%clk %d:%02d:%02d", tenths/36000, tenths/600%60, tenths/10%60)
	if tenths%10 != 0 {
		text += fmt.Sprintf(".%d", tenths%10)
	}
	return text + "]"
}
