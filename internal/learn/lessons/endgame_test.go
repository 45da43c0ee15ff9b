package lessons

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
)

func TestTheLongestMatesAreTheKnownOnes(t *testing.T) {
	for name, c := range map[string]struct {
		ending *ending
		moves  int
	}{"queen": {queenEnding(), 10}, "rook": {rookEnding(), 16}, "two rooks": {rooksEnding(), 7}} {
		if got := len(c.ending.lost) - 1; got != c.moves {
			t.Errorf("%s: the longest mate takes %d moves, want %d", name, got, c.moves)
		}
	}
}

// randomEnding returns a position with Black to move.
func randomEnding(dice *rand.Rand, pieces string) chess.Position {
	for {
		var b board
		for i, s := range dice.Perm(len(b))[:len(pieces)+2] {
			b[s] = readBoard(string(("Kk" + pieces)[i]))[chess.NewSquare(0, lastRank)]
		}
		if p, err := chess.ParseFEN(strings.Fields(b.fen())[0]+" b", chess.Standard); err == nil {
			return p
		}
	}
}

// Distances that agree with their successors' everywhere are the true ones. The successors here come
// from package chess, and not from the ending's own way of moving.
func TestDistancesFollowFromTheRules(t *testing.T) {
	dice := rand.New(rand.NewPCG(5, 6))
	for _, pieces := range []string{"Q", "R", "RR"} {
		for range 400 {
			p := randomEnding(dice, pieces)
			replies, want := p.LegalMoves(), 0
			lasts := func(reply chess.Move) int {
				next := p.Play(reply)
				next.Apply(quickestAttack(&next))
				return distance(&next) + 1
			}
			takes := slices.ContainsFunc(replies, func(m chess.Move) bool { return p.Captured(m) != chess.NoPieceType })
			if takes || len(replies) == 0 && !p.InCheck() {
				want = never
			} else if len(replies) > 0 {
				for _, reply := range replies {
					want = max(want, lasts(reply))
				}
				if got := lasts(longestDefence(&p)); got != want {
					t.Fatalf("%s: the defence lasts %d moves, and could last %d", p.FEN(), got, want)
				}
			}
			if got := distance(&p); got != want {
				t.Fatalf("%s is %d moves from mate, want %d", p.FEN(), got, want)
			}
		}
	}
}

func TestStalemateAgainstTheComputerIsTakenBack(t *testing.T) {
	e := Exercise{Goal: GoalWin, FEN: "7k/8/8/8/8/8/8/K5Q1 w"}
	s, err := e.Play([]string{"Qg6"}, false)
	if err != nil || s.Answer.Verdict != Stalemated || len(s.Moves) > 0 || s.Hint == "" || s.Hint == "g1g6" {
		t.Errorf("%+v (error: %v)", s, err)
	}
}

func TestACheckThatCanBeBlockedIsNoMate(t *testing.T) {
	e := Exercise{Goal: GoalMate, FEN: "6k1/4bppp/8/8/8/8/8/R5K1 w"}
	if s, err := e.Play([]string{"Ra8"}, false); err != nil || s.Answer.Verdict != CheckBlocked {
		t.Errorf("%+v (error: %v)", s.Answer, err)
	}
}

func TestTheBoxIsWhereTheLoneKingCanWalk(t *testing.T) {
	if got := strings.Join(play(t, "rookClose").Box, " "); got != "b8 c8 d8 e8 f8 g8 h8" {
		t.Errorf("the box is %s", got)
	}
}

func BenchmarkSolveTwoRooks(b *testing.B) {
	for b.Loop() {
		solveEnding(chess.Rook, 2)
	}
}
