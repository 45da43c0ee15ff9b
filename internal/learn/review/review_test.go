package review

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/searchpool"
)

func gameAt(t testing.TB, fen, moves string) *chess.Game {
	t.Helper()
	game, err := analysis.Replay(fen, chess.Standard, strings.Fields(moves))
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func newEngine() searchpool.Search { return builtIn(func() {}) }

// skipIfShort marks searches on one goroutine, which the race detector could only slow down.
func skipIfShort(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("long searches")
	}
}

func reviewOf(t testing.TB, game *chess.Game) *Review {
	t.Helper()
	skipIfShort(t)
	r, err := Game(t.Context(), newEngine(), game, func(Progress) {})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAKnownBlunderIsMarkedAndItsNeighboursAreNot(t *testing.T) {
	t.Parallel()
	game := gameAt(t, chess.StartFEN, "e4 e5 Nf3 Qh4 Nxh4 Nc6")
	r := reviewOf(t, game)
	var got []Mark
	for _, m := range r.Moves {
		got = append(got, m.Mark)
	}
	if want := []Mark{"", "", "", Blunder, "", ""}; !slices.Equal(got, want) {
		t.Fatalf("the marks are %q, want %q", got, want)
	}
	blunder := r.Moves[3]
	if blunder.Reason != "leaves the queen on h4 to be taken" || blunder.Refutation[0].SAN != "Nxh4" || blunder.Better.Win > 65 || blunder.Win < 85 {
		t.Errorf("the blunder is %+v", blunder)
	}
	if got := fmt.Sprint(blunder.ReasonKey, " ", blunder.ReasonArgs); got != "reason.hangs map[piece:queen square:h4]" {
		t.Errorf("the reason is %s", got)
	}
	if math.Abs(blunder.Drop-(blunder.Win-r.Moves[2].Win)) > 0.2 || r.Black.Blunders != 1 || *r.White.Accuracy < 85 || *r.Black.Accuracy > 60 {
		t.Errorf("the drop is %v, and the accuracies %v and %v", blunder.Drop, *r.White.Accuracy, *r.Black.Accuracy)
	}
	if len(game.Moves()) != 6 {
		t.Error("the review changed the game")
	}
}

func TestAttempts(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	for _, c := range []struct {
		name, fen, move string
		marked          bool
		reason          string
	}{
		{"mate is best", "1Q6/8/8/2R3K1/8/8/8/k7 w", "Ra5#", false, ""},
		{"another mate is as good", "8/5K1k/8/8/8/8/8/6Q1 w", "Qh1#", false, ""},
		{"a mate in one missed in a won game", "6k1/5ppp/8/8/8/8/8/QR4K1 w", "Kf2", true, "misses mate in 1"},
		{"a mate in three missed", "r5rk/5p1p/5R2/4B3/8/8/7P/7K w", "h3", true, "misses mate in 3"},
		{"a mate allowed in a lost game", "6k1/5ppp/8/8/8/8/8/RR4K1 b", "Kh8", true, "allows mate in 1"},
		{"a forced move into mate", "1Q6/8/8/2R3K1/8/8/k7/8 b", "Ka1", false, ""},
		{"stalemate", "7k/8/5K2/8/8/8/8/6Q1 w", "Qg6", true, "gives stalemate"},
		{"a piece left hanging", "rnbqkb1r/pppppppp/5n2/4P3/8/8/PPPP1PPP/RNBQKBNR b KQkq", "Nc6", true, "leaves the knight on f6 to be taken"},
		{"a piece not taken", "r1bqkb1r/pppp1ppp/2n5/4p1N1/4P1n1/3P4/PPP2PPP/RNBQKB1R w KQkq", "Nh3", true, "misses the chance to take the knight on g4"},
		{"a fork allowed", "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b", "h6", true, "allows Nc7+, after which the rook is lost"},
		{"a fork missed", "r3k3/p4ppp/8/3N4/8/8/PP3PPP/2B3K1 w", "h3", true, "misses Nc7+, which wins the rook"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			game := gameAt(t, c.fen, c.move)
			m := game.Moves()[0]
			game.Undo()
			got, err := Attempt(t.Context(), newEngine(), game, m)
			if err != nil || (got.Mark != "") != c.marked || got.Reason != c.reason {
				t.Errorf("got %+v and %v, want marked: %v, for %q", got, err, c.marked, c.reason)
			}
			if c.marked && got.Better.Moves[0].UCI == got.UCI {
				t.Error("the better move is the one that was played")
			}
		})
	}
}

func TestPassesAndGamesWithoutMoves(t *testing.T) {
	t.Parallel()
	r := reviewOf(t, gameAt(t, "1Q6/8/8/2R3K1/8/8/8/k7 w", "--"))
	if m := r.Moves[0]; m.Mark != "" || m.SAN != "--" || r.White.Accuracy != nil || *r.Score.Mate != 1 {
		t.Errorf("a pass gave %+v", r)
	}
	r = reviewOf(t, gameAt(t, "7k/8/5K2/8/8/8/8/6Q1 w", "Qg6 -- Qg7#"))
	if r.Moves[0].Reason != "gives stalemate" || r.Moves[1].Mark != "" || *r.Moves[2].Score.Mate != 0 {
		t.Errorf("a pass in stalemate gave %+v", r)
	}
	r = reviewOf(t, gameAt(t, "1Q6/8/8/R5K1/8/8/8/k7 b", ""))
	if len(r.Moves) != 0 || *r.Score.Mate != 0 || r.Win != 97.5 {
		t.Errorf("a mate on the board gave %+v", r)
	}
}

func TestAReviewStopsWhenItsCallerHasGone(t *testing.T) {
	t.Parallel()
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	var last Progress
	_, err := Game(ctx, newEngine(), gameAt(t, chess.StartFEN, "e4 e5 Nf3"), func(p Progress) { last = p; leave() })
	if !errors.Is(err, context.Canceled) || last != (Progress{Done: 1, Total: 4}) {
		t.Errorf("ended at %+v with %v", last, err)
	}
}

// stepOf makes a step from lines that the test states, so that it does not depend on the engine.
func stepOf(t *testing.T, fen, best string, bestScore ai.Score, played string, playedScore ai.Score) step {
	return step{
		position: gameAt(t, fen, "").Start(),
		best:     ai.Line{Score: bestScore, PV: gameAt(t, fen, best).Moves()},
		played:   ai.Line{Score: playedScore, PV: gameAt(t, fen, played).Moves()},
	}
}

func TestMarks(t *testing.T) {
	cp := func(n int) ai.Score { return ai.Score{CP: n} }
	mate := func(n int) ai.Score { return ai.Score{Mate: n} }
	for _, c := range []struct {
		best, played ai.Score
		want         Mark
	}{
		{cp(0), cp(-54), ""}, {cp(0), cp(-55), Inaccuracy},
		{cp(0), cp(-110), Inaccuracy}, {cp(0), cp(-111), Mistake},
		{cp(0), cp(-168), Mistake}, {cp(0), cp(-169), Blunder},
		{cp(3000), cp(1000), ""}, {cp(0), cp(300), ""},
		{mate(3), cp(2000), Inaccuracy}, {mate(4), cp(2000), ""}, {mate(2), mate(2), ""}, {mate(1), mate(2), Inaccuracy},
		{cp(-2000), mate(-3), Inaccuracy}, {cp(-2000), mate(-4), ""}, {mate(-2), mate(-2), ""}, {mate(-5), mate(-1), Inaccuracy},
		{mate(5), cp(0), Blunder},
	} {
		if s := stepOf(t, chess.StartFEN, "e4", c.best, "a3", c.played); s.mark() != c.want {
			t.Errorf("from %+v to %+v is %q, want %q", c.best, c.played, s.mark(), c.want)
		}
	}
}

func (s *step) reasonText() string {
	if reason := s.reason(); reason != nil {
		return reason.Text
	}
	return ""
}

func TestReasonsNeedProof(t *testing.T) {
	const open = "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3"
	for _, c := range []struct {
		name, played string
		cp           int
		want         string
	}{
		{"no capture", "f6 O-O d6 d4", -150, ""},
		{"an even trade", "f6 Bxc6 dxc6 O-O", -150, ""},
		{"a trade before another loss", "Ba3 Bxc6 dxc6 Nxa3 Qd6 O-O", -300, "allows Bxc6, after which the bishop is lost"},
		{"a pawn that is won back", "Nb8 Nxe5 Qe7 Nf3 Qxe4+ Be2", -100, ""},
		{"a line that breaks off", "Ba3 Nxa3", -300, ""},
		{"a pawn in a collapse", "Nb8 Nxe5 Nf6 O-O", -900, ""},
		{"a pawn", "Nb8 Nxe5 Nf6 O-O", -120, "leaves the pawn on e5 to be taken"},
		{"a bishop", "Ba3 Nxa3 Nf6 O-O", -300, "leaves the bishop on a3 to be taken"},
		{"a queen for a knight", "Qg5 Nxg5 h6 Nf3", -900, "leaves the queen on g5 to be taken"},
	} {
		s := stepOf(t, open, "Nf6 O-O Be7", ai.Score{}, c.played, ai.Score{CP: c.cp})
		if got := s.reasonText(); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAReasonNamesThePieceThatIsThere(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	line := func(p chess.Position, plies int) (moves []chess.Move) {
		for legal := p.LegalMoves(); len(legal) > 0 && len(moves) < plies; legal = p.LegalMoves() {
			moves = append(moves, legal[random.IntN(len(legal))])
			p.Apply(moves[len(moves)-1])
		}
		return moves
	}
	checked := 0
	for range 100 {
		p := chess.Start()
		for _, m := range line(p, 80) {
			s := step{position: p, best: ai.Line{PV: line(p, 1+random.IntN(10))}, played: ai.Line{PV: line(p, 1+random.IntN(10))}}
			var piece, square string
			if _, err := fmt.Sscanf(s.reasonText(), "leaves the %s on %s", &piece, &square); err == nil {
				after := p.Play(s.played.PV[0])
				there := after.PieceAt(chess.NewSquare(int(square[0]-'a'), int(square[1]-'1')))
				if checked++; there.Type().String() != piece || there.Color() != p.Turn() {
					t.Fatalf("in %s, %v %s", p.FEN(), s.played.PV, s.reason())
				}
			}
			p.Apply(m)
		}
	}
	if checked < 100 {
		t.Errorf("only %d reasons were checked", checked)
	}
}

func TestAccuracy(t *testing.T) {
	for drop, want := range map[float64]float64{0: 100, 10: 63.6, 30: 24.8, 95: 0} {
		if got := analysis.Tenths(moveAccuracy(drop)); got != want {
			t.Errorf("a drop of %v has the accuracy %v, want %v", drop, got, want)
		}
	}

	// White keeps 50%, and then falls to 24.9% with an accuracy of 31.4. The harmonic mean is 47.8. The
	// calm move weighs 0.5 and the sharp one 12, which gives 34.1.
	even, lost := ai.Score{}, ai.Score{CP: -300}
	steps := []step{
		stepOf(t, chess.StartFEN, "e4", even, "e4", even),
		stepOf(t, strings.Replace(chess.StartFEN, " w ", " b ", 1), "e5", even, "e5", even),
		stepOf(t, chess.StartFEN, "e4", even, "g4", lost),
	}
	white, black := summarize(steps, chess.White), summarize(steps, chess.Black)
	if *white.Accuracy != 41 || white.Blunders != 1 || *black.Accuracy != 100 {
		t.Errorf("White has %v and Black %v", *white.Accuracy, *black.Accuracy)
	}
}

// BenchmarkFortyMoves reviews the first 40 moves of Fischer against Spassky, Reykjavik 1972, game 6.
func BenchmarkFortyMoves(b *testing.B) {
	game := gameAt(b, chess.StartFEN, `c4 e6 Nf3 d5 d4 Nf6 Nc3 Be7 Bg5 O-O e3 h6 Bh4 b6 cxd5 Nxd5 Bxe7 Qxe7 Nxd5 exd5
		Rc1 Be6 Qa4 c5 Qa3 Rc8 Bb5 a6 dxc5 bxc5 O-O Ra7 Be2 Nd7 Nd4 Qf8 Nxe6 fxe6 e4 d4 f4 Qe7 e5 Rb8 Bc4 Kh8 Qh3 Nf8
		b3 a5 f5 exf5 Rxf5 Nh7 Rcf1 Qd8 Qg3 Re7 h4 Rbb7 e6 Rbc7 Qe5 Qe8 a4 Qd8 R1f2 Qe8 R2f3 Qd8 Bd3 Qe8 Qe4 Nf6
		Rxf6 gxf6 Rxf6 Kg8 Bc4 Kh8`)
	for b.Loop() {
		reviewOf(b, game)
	}
}
