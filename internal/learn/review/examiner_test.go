package review

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/dev/randomgame"
	"github.com/chessroom/chessroom/internal/searchpool"
)

// In Short against Timman, Tilburg 1991, White's king walks up the board to mate. A pawn on a4 is there
// for the taking from move 23, and a shallow search takes it.
func TestBlackIsNotSentAfterAPawnWhileTheKingWalks(t *testing.T) {
	t.Parallel()
	r := reviewOf(t, gameAt(t, chess.StartFEN, `e4 Nf6 e5 Nd5 d4 d6 Nf3 g6 Bc4 Nb6 Bb3 Bg7 Qe2 Nc6 O-O O-O h3 a5 a4 dxe5 dxe5 Nd4
		Nxd4 Qxd4 Re1 e6 Nd2 Nd5 Nf3 Qc5 Qe4 Qb4 Bc4 Nb6 b3 Nxc4 bxc4 Re8 Rd1 Qc5 Qh4 b6 Be3 Qc6 Bh6 Bh8 Rd8 Bb7 Rad1 Bg7
		R8d7 Rf8 Bxg7 Kxg7 R1d4 Rae8 Qf6+ Kg8 h4 h5 Kh2 Rc8 Kg3 Rce8 Kf4 Bc8 Kg5`))
	for _, m := range r.Moves {
		if m.Better != nil && m.Better.Moves[0].SAN == "Qxa4" {
			t.Errorf("instead of %s, Black is told to take on a4", m.SAN)
		}
	}
	if last := r.Moves[len(r.Moves)-1]; last.Win < 90 {
		t.Errorf("where Black resigned, White's chances are %v", last.Win)
	}
}

func TestAReviewIsTheSameEachTime(t *testing.T) {
	t.Parallel()
	game := gameAt(t, chess.StartFEN, "e4 e5 Nf3 f6")
	if diff := cmp.Diff(reviewOf(t, game), reviewOf(t, game)); diff != "" {
		t.Error(diff)
	}
}

func inSAN(game *chess.Game) (moves []string) {
	p := game.Start()
	for _, m := range game.Moves() {
		moves = append(moves, p.SAN(m))
		p.Apply(m)
	}
	return moves
}

// scripted is an engine that takes each move's score from opinion, which is given the game so far in SAN.
// The score under "" is that of any move that is not named.
func scripted(opinion func(moves string, nodes int64) map[string]int) (_ searchpool.Search, spent map[string]int64) {
	spent = map[string]int64{}
	return func(_ context.Context, game *chess.Game, opts ai.Options) (ai.Result, error) {
		p, moves, nodes := game.Position(), strings.Join(inSAN(game), " "), opts.Nodes/2
		spent[moves] += nodes
		if len(opts.Moves) == 0 {
			opts.Moves = p.LegalMoves()
		}
		best, scores := ai.Line{Score: ai.Score{CP: -10_000}}, opinion(moves, nodes)
		for _, m := range opts.Moves {
			score, named := scores[p.SAN(m)]
			if !named {
				score = scores[""]
			}
			if score > best.Score.CP {
				best = ai.Line{Score: ai.Score{CP: score}, PV: []chess.Move{m}}
			}
		}
		return ai.Result{Lines: []ai.Line{best}, Nodes: nodes}, nil
	}, spent
}

func TestEveryMarkAndBetterMoveIsConfirmed(t *testing.T) {
	type scores = map[string]int // for the side to move
	for _, c := range []struct {
		name        string
		first, deep map[string]scores // at the first look, and at any other where that differs
		better      string            // than 1. a3, if that is marked
	}{
		{"a loss that holds", map[string]scores{"": {"e4": 20, "": -300}, "a3": {"": 300}}, nil, "e4"},
		{"a loss that goes away", map[string]scores{"a3": {"": 900}}, map[string]scores{"a3": {}}, ""},
		{"a loss that a first look only suspects", map[string]scores{"": {"e4": 1}, "a3": {"": 40}}, map[string]scores{"a3": {"": 300}}, "e4"},
		{"a better move that fails", map[string]scores{"": {"e4": 50, "d4": 20, "": -300}, "a3": {"": 300}, "e4": {"": 500}}, nil, "d4"},
		{"better moves that all fail", map[string]scores{
			"": {"e4": 50, "d4": 20, "c4": 10, "": -300}, "a3": {"": 300}, "e4": {"": 500}, "d4": {"": 310}, "c4": {"": 290},
		}, nil, ""},
		{"a way out of the engine's own choice", map[string]scores{"": {"a3": 50, "d4": 20, "": -300}, "a3": {"": 300}}, nil, "d4"},
	} {
		engine, _ := scripted(func(moves string, nodes int64) scores {
			if deep, differs := c.deep[moves]; differs && nodes > firstLookNodes {
				return deep
			}
			return c.first[moves]
		})
		r, err := Game(t.Context(), engine, gameAt(t, chess.StartFEN, "a3"), func(Progress) {})
		if err != nil {
			t.Fatal(err)
		}
		better := ""
		if m := r.Moves[0]; m.Mark != "" {
			better = m.Better.Moves[0].SAN
		}
		if better != c.better {
			t.Errorf("%s: the better move is %q, want %q", c.name, better, c.better)
		}
	}
}

func TestNodesGoWhereAVerdictIsInDoubtAndAreBounded(t *testing.T) {
	for _, plies := range []int{60, longGame + 100} {
		game := gameAt(t, chess.StartFEN, strings.Join(randomgame.Moves(1, plies), " "))
		whole := inSAN(game)
		// lead is that of the side to move at a ply of the game, which any other move than the game's keeps.
		spend := func(lead func(ply int) int) (sum, most int64) {
			engine, spent := scripted(func(moves string, _ int64) map[string]int {
				line := strings.Fields(moves)
				ply := len(line)
				if !slices.Equal(line, whole[:min(ply, plies)]) {
					return map[string]int{"": -lead(ply - 1)}
				}
				return map[string]int{"": lead(ply), whole[min(ply, plies-1)]: -lead(ply + 1)}
			})
			if _, err := Game(t.Context(), engine, game, func(Progress) {}); err != nil {
				t.Fatal(err)
			}
			for _, nodes := range spent {
				sum, most = sum+nodes, max(most, nodes)
			}
			return sum, most
		}
		budget := int64(min(plies, longGame)+1) * nodesPerPosition
		if _, most := spend(func(int) int { return 0 }); most > 2*firstLookNodes {
			t.Errorf("a calm position of %d had %d nodes", plies, most)
		}
		if sum, most := spend(func(ply int) int { return map[int]int{10: 50}[ply] }); most < 10*firstLookNodes || sum > budget {
			t.Errorf("one doubtful position of %d had %d nodes of %d", plies, most, sum)
		}
		if sum, _ := spend(func(int) int { return 30 }); sum > budget*4/3 {
			t.Errorf("%d marked moves had %d nodes", plies, sum)
		}
	}
}

func TestALossOfMaterialIsNamedOnlyIfTwoSearchesSawIt(t *testing.T) {
	const fen, reason = "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3", "leaves the bishop on a3 to be taken"
	s := stepOf(t, fen, "Nf6 O-O Be7", ai.Score{}, "Ba3 Nxa3 Nf6 O-O", ai.Score{CP: -300})
	for suspected, want := range map[string]string{"allows Bxc6, after which the knight is lost": "", reason: reason} {
		if s.suspected = []string{suspected}; s.judge().Reason != want {
			t.Errorf("after %q, the reason is %q", suspected, s.judge().Reason)
		}
	}
}
