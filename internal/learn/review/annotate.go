package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/chess/pgn"
	"github.com/chessroom/chessroom/internal/learn/analysis"
)

var marks = map[Mark]struct {
	nag  pgn.NAG
	word string
}{
	Inaccuracy: {pgn.Dubious, "Inaccuracy"},
	Mistake:    {pgn.Mistake, "Mistake"},
	Blunder:    {pgn.Blunder, "Blunder"},
}

// Annotate adds the review to the game that it is of: a score for each move, and for a marked one
// its glyph, the reason and the better line.
func (r *Review) Annotate(game *pgn.Game) error {
	if len(game.Moves) != len(r.Moves) {
		return fmt.Errorf("the review has %d moves, and the game %d", len(r.Moves), len(game.Moves))
	}
	game.Tags = slices.DeleteFunc(game.Tags, func(tag pgn.Tag) bool { return tag.Name == "Annotator" })
	game.Tags = append(game.Tags, pgn.Tag{Name: "Annotator", Value: "Chessroom"})
	if r.White.Accuracy != nil && r.Black.Accuracy != nil {
		game.Comments = append(game.Comments, fmt.Sprintf("Accuracy: White %.0f%%, Black %.0f%%.", *r.White.Accuracy, *r.Black.Accuracy))
	}

	p := game.Start
	for i, verdict := range r.Moves {
		m := &game.Moves[i]
		notes := append(evalCommand(verdict.Score), m.Comments...)
		if verdict.Mark != "" {
			better, err := variation(p, verdict.Better.Moves)
			if err != nil {
				return err
			}
			m.NAGs, m.Variations = append(m.NAGs, marks[verdict.Mark].nag), append(m.Variations, better)
			notes = append(notes, verdict.sentence())
		}
		m.Comments = []string{strings.Join(notes, " ")}
		p.Apply(m.Move)
	}
	return nil
}

// evalCommand writes a score as lichess does. Mate on the board has none.
func evalCommand(s analysis.Score) []string {
	switch {
	case s.CP != nil:
		return []string{fmt.Sprintf("[%%eval %.2f]", float64(*s.CP)/100)}
	case *s.Mate != 0:
		return []string{fmt.Sprintf("[%%eval #%d]", *s.Mate)}
	}
	return nil
}

func (m *Move) sentence() string {
	text := marks[m.Mark].word
	if m.Reason != "" {
		text += ": " + m.SAN + " " + m.Reason
	}
	return text + ". " + m.Better.Moves[0].SAN + " was better."
}

func variation(p chess.Position, moves []analysis.Move) (line []pgn.Move, err error) {
	for _, described := range moves {
		m, err := p.ParseUCI(described.UCI)
		if err != nil {
			return nil, fmt.Errorf("the review is of another game: %w", err)
		}
		line = append(line, pgn.Move{Move: m})
		p.Apply(m)
	}
	return line, nil
}
