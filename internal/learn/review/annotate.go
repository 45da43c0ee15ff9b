package review

import (
	"fmt"
	"regexp"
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

const annotator = "Chessroom"

// oldEval matches a score that a game already had. Programs expect one to a move.
var oldEval = regexp.MustCompile(`\[%eval [^\]]*\] ?`)

// Annotate adds the review to the game that it is of: a score for each move, and for a marked one
// its glyph, the reason and the better line. The game keeps its own annotations, and gains none twice.
func (r *Review) Annotate(game *pgn.Game) error {
	if len(game.Moves) != len(r.Moves) {
		return fmt.Errorf("the review has %d moves, and the game %d", len(r.Moves), len(game.Moves))
	}
	credit(game)
	if r.White.Accuracy != nil && r.Black.Accuracy != nil {
		summary := fmt.Sprintf("Accuracy: White %.0f%%, Black %.0f%%.", *r.White.Accuracy, *r.Black.Accuracy)
		if !slices.Contains(game.Comments, summary) {
			game.Comments = append(game.Comments, summary)
		}
	}

	p := game.Start
	for i := range r.Moves {
		if err := r.Moves[i].annotate(&game.Moves[i], p); err != nil {
			return err
		}
		p.Apply(game.Moves[i].Move)
	}
	return nil
}

// credit sets the Annotator tag. An earlier annotator stays if their work is still in the game.
func credit(game *pgn.Game) {
	names := annotator
	hasNotes := len(game.Comments) > 0 || slices.ContainsFunc(game.Moves, func(m pgn.Move) bool {
		return len(m.Before)+len(m.Comments)+len(m.NAGs)+len(m.Variations) > 0
	})
	if earlier := game.Tag("Annotator"); earlier != "" && earlier != annotator && hasNotes {
		names = strings.TrimSuffix(earlier, "; "+annotator) + "; " + annotator
	}
	game.Tags = slices.DeleteFunc(game.Tags, func(tag pgn.Tag) bool { return tag.Name == "Annotator" })
	game.Tags = append(game.Tags, pgn.Tag{Name: "Annotator", Value: names})
}

func (m *Move) annotate(written *pgn.Move, p chess.Position) error {
	own := oldEval.ReplaceAllString(strings.Join(written.Comments, " "), "")
	notes := append(evalCommand(m.Score), own)
	if m.Mark != "" {
		better, err := variation(p, m.Better.Moves)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(written.Variations, func(line []pgn.Move) bool { return beginsWith(line, better) }) {
			written.Variations = append(written.Variations, better)
		}
		// A move has one glyph that judges it, and the annotator's stands.
		if !slices.ContainsFunc(written.NAGs, func(nag pgn.NAG) bool { return pgn.Good <= nag && nag <= pgn.Dubious }) {
			written.NAGs = slices.Insert(written.NAGs, 0, marks[m.Mark].nag)
		}
		if sentence := m.sentence(); !strings.Contains(own, sentence) {
			notes = append(notes, sentence)
		}
	}
	written.Comments = []string{strings.Join(notes, " ")}
	return nil
}

func beginsWith(line, start []pgn.Move) bool {
	return slices.EqualFunc(line[:min(len(line), len(start))], start, func(a, b pgn.Move) bool { return a.Move == b.Move })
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
