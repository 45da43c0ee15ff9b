package analysis

import (
	"fmt"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/textbook"
)

// Cutoff is why a search skipped the rest of a node's moves: with one of them the side to move gets
// at least as much as its opponent need allow. Scores are for White.
type Cutoff struct {
	SAN     string `json:"san"`
	Gets    Score  `json:"gets"`    // by that move
	Assured Score  `json:"assured"` // to the opponent, elsewhere
	Skipped int    `json:"skipped"` // moves
}

// explainCutoff returns the cause of a node's cutoff, as data and in English.
func explainCutoff(p *chess.Position, n *textbook.Node) (*Cutoff, string) {
	mover, other, assured := "White", "Black", n.Beta
	if p.Turn() == chess.Black {
		mover, other, assured = other, mover, n.Alpha
	}
	cause := &Cutoff{p.SAN(n.Choice), ScoreOf(n.Value.Score()), ScoreOf(assured.Score()), n.Skipped}
	rest := fmt.Sprintf("other %d moves", n.Skipped)
	if n.Skipped == 1 {
		rest = "last move"
	}
	return cause, fmt.Sprintf("With %s, %s can get %s. %s is already sure of %s elsewhere, and so has no reason to come here: %s's %s cannot matter.",
		cause.SAN, mover, prospect(n.Value, p.Turn()), other, prospect(assured, p.Turn().Other()), mover, rest)
}

// prospect words a value as something that side achieves, which being mated is not.
func prospect(v textbook.Value, side chess.Color) string {
	switch mate := ForWhite(v.Score(), side).Mate; {
	case mate > 0:
		return fmt.Sprintf("mate in %d", mate)
	case mate < 0:
		return fmt.Sprintf("a defence that lasts until mate in %d", -mate)
	}
	return v.String()
}
