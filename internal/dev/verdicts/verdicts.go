// Package verdicts measures how often a review is wrong, by a far deeper search of another engine.
package verdicts

import (
	"fmt"
	"io"
	"strings"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/review"
)

// In points of winning chances, as the judge sees them.
const (
	harmless = 2  // A move that loses less should have no mark.
	worse    = 3  // A "better" move must not be so much worse than the one that was played.
	serious  = 12 // A move that loses so much should have a mark.

	suspect = serious / 2 // What a move must lose at a glance to be searched in full.
)

// Check says how to check reviews.
type Check struct {
	Judge *Judge
	Nodes int
	// Glance, if set, saves time: an unmarked move is first searched for only so many nodes, and in full
	// only if it then looks suspect.
	Glance int
	Faults io.Writer // is told of each
}

// Tally counts a reviewer's faults.
type Tally struct {
	Marks, FalseMarks, WorseAdvice int
	Serious, Missed                int
	// ShortMates are the FalseMarks for a mate missed or allowed in a decided game, which the review
	// marks on purpose, and which winning chances cannot show.
	ShortMates int
}

func (t Tally) String() string {
	share := func(part, whole int) string {
		return fmt.Sprintf("%d of %d (%.1f%%)", part, whole, 100*float64(part)/float64(max(1, whole)))
	}
	return fmt.Sprintf("marks on moves that lose under %d points: %s\n", harmless, share(t.FalseMarks, t.Marks)) +
		fmt.Sprintf("  without those for a short mate in a decided game: %s\n", share(t.FalseMarks-t.ShortMates, t.Marks-t.ShortMates)) +
		fmt.Sprintf("marks whose better move is %d or more points worse: %s\n", worse, share(t.WorseAdvice, t.Marks)) +
		fmt.Sprintf("moves that lose %d or more and are not marked: %s", serious, share(t.Missed, t.Serious))
}

// Add checks a game's review, and counts it in a tally.
func (c Check) Add(to *Tally, game Game, r *review.Review) error {
	if len(r.Moves) != len(game.Moves()) {
		return fmt.Errorf("%s has %d moves, and its review %d", game.Name, len(game.Moves()), len(r.Moves))
	}
	replay := chess.NewGame(game.Start())
	for i, m := range game.Moves() {
		if m != chess.NullMove {
			faults, err := c.addMove(to, replay, m, &r.Moves[i])
			if err != nil {
				return fmt.Errorf("%s: %w", game.Name, err)
			}
			for _, fault := range faults {
				p := replay.Position()
				fmt.Fprintf(c.Faults, "  move %d of %s, %s: %s\n", p.FullMove(), p.Turn(), p.SAN(m), fault)
			}
		}
		replay.Play(m)
	}
	return nil
}

func (c Check) addMove(to *Tally, game *chess.Game, m chess.Move, verdict *review.Move) (faults []string, err error) {
	if verdict.Mark == "" && c.Glance > 0 {
		if loss, err := c.Judge.loss(game, m, c.Glance); err != nil || loss < suspect {
			return nil, err
		}
	}
	loss, err := c.Judge.loss(game, m, c.Nodes)
	if err != nil {
		return nil, err
	}
	if loss >= serious {
		if to.Serious++; verdict.Mark == "" {
			to.Missed++
			faults = append(faults, fmt.Sprintf("loses %.1f, and has no mark for a drop of %.1f", loss, verdict.Drop))
		}
	}
	if verdict.Mark == "" {
		return faults, nil
	}

	if to.Marks++; loss < harmless {
		if to.FalseMarks++; verdict.Drop < harmless && strings.Contains(verdict.Reason, "mate in") {
			to.ShortMates++
		}
		faults = append(faults, fmt.Sprintf("loses %.1f, and is marked for a drop of %.1f %s", loss, verdict.Drop, verdict.Reason))
	}
	better := verdict.Better.Moves[0]
	adviceLoss, err := c.lossOfAdvice(game, better.UCI)
	if adviceLoss-loss >= worse {
		to.WorseAdvice++
		faults = append(faults, fmt.Sprintf("%s is called better, and is %.1f worse", better.SAN, adviceLoss-loss))
	}
	return faults, err
}

// lossOfAdvice is nothing for the judge's own choice.
func (c Check) lossOfAdvice(game *chess.Game, uci string) (float64, error) {
	if own, err := c.Judge.ask(game, c.Nodes); err != nil || own.Best == uci {
		return 0, err
	}
	m, err := game.Position().ParseUCI(uci)
	if err != nil {
		return 0, err
	}
	return c.Judge.loss(game, m, c.Nodes)
}
