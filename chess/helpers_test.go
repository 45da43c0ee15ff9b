package chess

import (
	"math/rand/v2"
	"strings"
	"testing"
)

const kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

func mustParse(t testing.TB, fen string, v Variant) Position {
	t.Helper()
	p, err := ParseFEN(fen, v)
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	return p
}

// played returns a standard game after the moves, which are separated by spaces. It fails if the
// game ends before the last.
func played(t testing.TB, fen, moves string) *Game {
	t.Helper()
	g := NewGame(mustParse(t, fen, Standard))
	for text := range strings.FieldsSeq(moves) {
		if end := g.Ending(); end != Ongoing {
			t.Fatalf("%s: %s before %s in %s", fen, end, text, moves)
		}
		m, err := g.Position().ParseMove(text)
		if err != nil {
			t.Fatalf("%s: %v", g.Position().FEN(), err)
		}
		g.Play(m)
	}
	return g
}

// visitRandomGames calls visit with each position of some games, of both variants in turn.
func visitRandomGames(t testing.TB, games int, visit func(p *Position)) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	for i := range games {
		p := [...]Position{Start(), Start960(random.IntN(960)), mustParse(t, kiwipete, Standard), Start960(i)}[i%4]
		for range 160 {
			visit(&p)
			moves := p.LegalMoves()
			if len(moves) == 0 {
				break
			}
			p.Apply(moves[random.IntN(len(moves))])
		}
	}
}
