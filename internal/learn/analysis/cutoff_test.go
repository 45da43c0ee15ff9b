package analysis

import (
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/textbook"
)

func TestACutByAMateScoreCreditsTheSideThatMates(t *testing.T) {
	// White mates in 2 in several ways, so each later way is cut by Black's first reply.
	game, err := Replay("4k3/8/8/8/8/8/8/RR4K1 w", chess.Standard, nil)
	if err != nil {
		t.Fatal(err)
	}
	_, root, err := textbook.Trace(t.Context(), game, textbook.AlphaBeta, 3, textbook.View{Levels: 1})
	if err != nil {
		t.Fatal(err)
	}
	mated := 0
	for _, node := range describeNode(game.Position(), root).Children {
		cause := node.CutoffBy
		if cause == nil || cause.Gets.Mate == nil {
			continue
		}
		mated++
		if *cause.Gets.Mate != 2 || *cause.Assured.Mate != 2 || cause.Skipped < 1 || cause.SAN == "" {
			t.Errorf("after %s: %+v", node.SAN, cause)
		}
		if !strings.Contains(node.Cutoff, "Black can get a defence that lasts until mate in 2. White is already sure of mate in 2 elsewhere") {
			t.Errorf("after %s: %s", node.SAN, node.Cutoff)
		}
	}
	if mated == 0 {
		t.Error("no cut had a mate score")
	}
}
