package illegal

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
)

func TestEachRuleIsNamedAndShown(t *testing.T) {
	const pinned = "4k3/8/8/8/1b6/8/3N4/4K1N1 w - -"
	for _, c := range []struct{ fen, move, want string }{
		{pinned, "d2f3", "pinned [b4e1]"},
		{pinned, "Ne4", "pinned [b4e1]"},
		{pinned, "Nf3", "nothing"}, // The other knight can.
		{"4r1k1/8/8/8/8/8/P7/4K3 w - -", "a2a3", "inCheck [e8e1]"},
		{"4r1k1/8/8/8/8/8/P7/4K3 w - -", "Ke2", "intoCheck [e8e2]"},
		{"4k3/8/8/8/8/2p5/3p4/4K3 w - -", "e1d2", "intoCheck [c3d2]"},
		{"4kr2/8/8/8/8/8/8/4K2R w K -", "e1g1", "castlingAttacked [f8f1]"},
		{"4k1r1/8/8/8/8/8/8/4K2R w K -", "e1h1", "castlingAttacked [g8g1]"},
		{"r3k3/8/8/8/8/8/8/4RK2 b q -", "O-O-O", "castlingInCheck [e1e8]"},
		{"4k3/8/8/8/8/8/8/RN2K2R w Q -", "0-0", "castlingMoved []"},
		{"4k3/8/8/8/8/8/8/RN2K2R w Q -", "e1c1", "castlingBlocked [] b1"},
		{chess.StartFEN, "f1c4", "blocked [] e2"},
		{chess.StartFEN, "g1e2", "ownPiece [] e2"},
		{chess.StartFEN, "g1g3", "pattern []"},
		{chess.StartFEN, "e5", "pattern []"},
		{chess.StartFEN, "exd3", "nothingToTake []"},
		{"4k3/8/8/4p3/4P3/8/8/4K3 w - -", "e4e5", "pawnBlocked [] e5"},
		{chess.StartFEN, "e7e5", "nothing"},
		{chess.StartFEN, "hello", "nothing"},
	} {
		p, err := chess.ParseFEN(c.fen, chess.Chess960)
		if err != nil {
			t.Fatal(err)
		}
		got := "nothing"
		if why := Explain(&p, c.move); why != nil {
			got = strings.TrimSpace(fmt.Sprintln(strings.TrimPrefix(why.Key, "illegal."), why.Attacks, why.Obstacle))
		}
		if got != c.want {
			t.Errorf("%s in %s: got %s, want %s", c.move, c.fen, got, c.want)
		}
	}
}

// The explanations are a second reading of the rules, so they are held against the first.
func TestAMoveIsExplainedExactlyIfItIsIllegal(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for game := range 4 {
		p := chess.Start()
		if game%2 == 1 {
			p = chess.Start960(dice.IntN(960))
		}
		for moves, ply := p.LegalMoves(), 0; len(moves) > 0 && ply < 80; moves, ply = p.LegalMoves(), ply+1 {
			checkEveryGesture(t, &p, moves)
			p.Apply(moves[dice.IntN(len(moves))])
		}
	}
}

func checkEveryGesture(t *testing.T, p *chess.Position, moves []chess.Move) {
	t.Helper()
	legal := map[[2]chess.Square]bool{}
	castles := map[bool]bool{} // by wing
	for _, m := range moves {
		legal[[2]chess.Square{m.From(), m.To()}] = true
		if m.IsCastling() {
			castles[m.To() > m.From()] = true
		}
	}
	for own := p.ByColor(p.Turn()); own != 0; own = own.Rest() {
		for others := ^own.First().Bitboard(); others != 0; others = others.Rest() {
			from, to := own.First(), others.First()
			want := legal[[2]chess.Square{from, to}] || meansCastling(p, from, to) && castles[to > from]
			if why := explainMove(p, from, to); (why == nil) != want {
				t.Fatalf("%s%s in %s: legal is %t, and the explanation is %v", from, to, p.FEN(), want, why)
			}
		}
	}
}
