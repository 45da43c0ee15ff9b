package helpmate

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
)

const (
	straightWall = "8/2k5/8/1p1p1p1p/1P1P1P1P/8/8/5K2"
	zigzagWall   = "4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/4K3"
)

func parse(t testing.TB, fen string) *chess.Position {
	t.Helper()
	p, err := chess.ParseFEN(fen, chess.Standard)
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	return &p
}

func TestWhoCanMate(t *testing.T) {
	for _, c := range []struct {
		name, fen    string
		white, black bool
	}{
		{"the start", chess.StartFEN, true, true},
		{"a bare king", "4k3/8/8/8/8/8/4P3/4K3 w", true, false},
		{"a knight, helped by a pawn", "4k3/7p/8/8/8/8/8/N3K3 w", true, true},
		{"the queen must be taken", "8/8/5k2/8/8/8/6q1/7K w", false, false},
		{"the rook may be spared", "8/8/5k2/8/8/8/6r1/6K1 w", false, true},
		{"a wall", straightWall + " w", false, false},
		{"a wall with a gap", "8/2k5/8/1p1p1p2/1P1P1P2/8/8/5K2 w", true, true},
		{"a king behind the wall", "8/2k3K1/8/1p1p1p1p/1P1P1P1P/8/8/8 w", true, true},
		{"a wall with a pawn to spare", "8/2k5/8/1p1p1p1p/1P1P1P1P/8/1P6/5K2 w", false, false},
		{"a wall with a lever", "8/2k5/8/1p1p1p1p/1P1P1P1P/8/2P5/5K2 w", true, true},
		{"a bishop that can hit nothing", "8/2k5/8/1p1p1p1p/1P1P1P1P/8/8/2B2K2 w", false, false},
		{"a bishop that can break through", "8/2k5/8/1p1p1p1p/1P1P1P1P/8/8/1B3K2 w", true, true},
		{"a zigzag", zigzagWall + " w - -", false, false},
		{"a zigzag that opens en passant", zigzagWall + " w - c6", true, true},
		{"a double step that can be taken en passant", "4k3/2p5/1p1p1p1p/pP1PpPpP/P1P1P1P1/8/8/4K3 b", true, true},
	} {
		p := parse(t, c.fen)
		if white, black := Possible(p, chess.White), Possible(p, chess.Black); white != c.white || black != c.black {
			t.Errorf("%s: White can mate: %t, Black can: %t", c.name, white, black)
		}
	}
}

// scatter puts men on random squares of a board, and returns the position if it is one.
func scatter(random *rand.Rand, board, men string) (chess.Position, bool) {
	squares := []byte(board)
	for digit := byte('2'); digit <= '8'; digit++ {
		squares = bytes.ReplaceAll(squares, []byte{digit}, bytes.Repeat([]byte{'1'}, int(digit-'0')))
	}
	squares = []byte(strings.NewReplacer("K", "1", "k", "1").Replace(string(squares)))
	for _, man := range []byte("Kk" + men) {
		if i := random.IntN(len(squares)); squares[i] != '/' {
			squares[i] = man
		}
	}
	rest := []string{" w", " b", " w - c6", " w - g6"}[random.IntN(4)]
	p, err := chess.ParseFEN(string(squares)+rest, chess.Standard)
	return p, err == nil
}

func isMate(p chess.Position) bool { return p.InCheck() && len(p.LegalMoves()) == 0 }

// The moves that led to a mate are a witness that it was possible all along.
func TestAMateThatHappenedWasNeverRuledOut(t *testing.T) {
	random, mates := rand.New(rand.NewPCG(5, 12)), 0
	for i := range 1500 {
		board := []string{"8/8/8/8/8/8/8/8", straightWall, zigzagWall}[i%3]
		p, ok := scatter(random, board, []string{"", "P", "p", "Q", "Rb", "Nr", "Bn", "Pp"}[random.IntN(8)])
		if !ok {
			continue
		}
		line := []chess.Position{p}
		for moves := p.LegalMoves(); len(moves) > 0 && len(line) < 400; moves = p.LegalMoves() {
			choice := slices.IndexFunc(moves, func(m chess.Move) bool { return isMate(p.Play(m)) })
			if choice < 0 {
				choice = random.IntN(len(moves))
			}
			p.Apply(moves[choice])
			line = append(line, p)
		}
		if !isMate(p) {
			continue
		}
		mates++
		for _, earlier := range append(line[max(0, len(line)-6):], line[0]) {
			if !Possible(&earlier, p.Turn().Other()) {
				t.Fatalf("%s was ruled out, and led to %s", earlier.FEN(), p.FEN())
			}
		}
	}
	if mates < 100 {
		t.Errorf("only %d games ended in mate", mates)
	}
}

// matesSomewhere is the definition: it has no budget, and trusts no hash and no count of material
// but that a bare king gives no check.
func matesSomewhere(p chess.Position, side chess.Color, seen map[string]bool) bool {
	name := strings.Join(strings.Fields(p.FEN())[:4], " ")
	if seen[name] || p.ByColor(side).Count() == 1 {
		return false
	}
	seen[name] = true
	moves := p.LegalMoves()
	for _, m := range moves {
		if matesSomewhere(p.Play(m), side, seen) {
			return true
		}
	}
	return isMate(p) && p.Turn() != side
}

func TestWhatIsRuledOutSurvivesAnExhaustiveSearch(t *testing.T) {
	random, proofs := rand.New(rand.NewPCG(6, 9)), 0
	for i := 0; proofs < 25 && i < 2000; i++ {
		p, ok := scatter(random, []string{straightWall, zigzagWall}[i%2], []string{"", "P", "p"}[random.IntN(3)])
		if side := chess.Color(random.IntN(2)); ok && !Possible(&p, side) {
			if proofs++; matesSomewhere(p, side, map[string]bool{}) {
				t.Fatalf("%s can mate from %s", side, p.FEN())
			}
		}
	}
	if proofs < 25 {
		t.Errorf("only %d positions were ruled out", proofs)
	}
}

func BenchmarkPossible(b *testing.B) {
	for name, fen := range map[string]string{
		"open":        chess.StartFEN,
		"wall":        straightWall + " w",
		"over budget": "2b5/2k5/8/1p1p1p1p/1P1P1P1P/8/8/2B2K2 w",
	} {
		b.Run(name, func(b *testing.B) {
			for p := parse(b, fen); b.Loop(); {
				Possible(p, chess.White)
			}
		})
	}
}
