package chess

import (
	"errors"
	"strings"
	"testing"
)

const (
	threeQueens = "6k1/8/8/8/Q7/8/8/Q2Q3K w - - 0 1"
	promoting   = "1n2k3/P1P5/8/8/8/8/8/4K3 w - - 0 1"
	// The pawn on b2 and the bishop can both take on c3.
	pawnOrBishop = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1"
)

func TestWritingSAN(t *testing.T) {
	for _, c := range []struct{ fen, uci, want string }{
		{StartFEN, "e2e4", "e4"},
		{kiwipete, "e1g1", "O-O"},
		{kiwipete, "e1c1", "O-O-O"},
		{kiwipete, "d5e6", "dxe6"},
		{kiwipete, "e5f7", "Nxf7"},
		{threeQueens, "d1d4", "Qdd4"},
		{threeQueens, "a4d4", "Q4d4"},
		{threeQueens, "a1d4", "Qa1d4"},
		{promoting, "a7b8q", "axb8=Q+"},
		{promoting, "a7a8n", "a8=N"},
		{"4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", "exd6"},
		{"6k1/5ppp/8/8/8/8/8/R3K3 w - -", "a1a8", "Ra8#"},
		{"5k2/8/8/8/8/8/8/4K2R w K -", "e1g1", "O-O+"},
	} {
		p := mustParse(t, c.fen, Standard)
		if m, err := p.ParseUCI(c.uci); err != nil || p.SAN(m) != c.want {
			t.Errorf("%s in %s: got %s (%v), want %s", c.uci, c.fen, p.SAN(m), err, c.want)
		}
	}
}

func TestReadingMoves(t *testing.T) {
	for _, c := range []struct{ fen, want, spellings string }{
		{StartFEN, "g1f3", "Nf3 nf3 NF3 Ngf3 N1f3 Ng1f3 Ng1-f3 g1f3 g1-f3 G1F3 ♘f3 ♞f3 Nf3+ Nf3!? Nf3#??"},
		{StartFEN, "e2e4", "e4 E4 Pe4 e2-e4 e2e4 ♙e4"},
		{StartFEN, "b2b4", "b4 B4 b2b4 B2B4 b2-b4"},
		{StartFEN, "b1c3", "b1c3 b1-c3"},
		{kiwipete, "e1g1", "O-O 0-0 o-o OO 00 O-O+ e1g1 e1-g1 e1h1 O—O 0−0"},
		{kiwipete, "e1c1", "O-O-O 0-0-0 ooo O–O–O O‑O‑O e1a1"},
		{kiwipete, "d5e6", "dxe6 de6 d5xe6 d:e6 xe6 Dxe6 de dxe de:"},
		{kiwipete, "e2b5", "Bb5 bb5 be2b5 BB5"},
		{kiwipete, "e2c4", "Bc4 bc4"},
		{promoting, "a7a8q", "a8=Q a8Q a8q a8(Q) a8/Q a8=♕ a7a8q a7a8Q"},
		{promoting, "c7b8b", "cxb8=B cb8b c7b8b cb=B cbB CXB8=B"},
		{pawnOrBishop, "b2c3", "bxc3 bc3"},
		{pawnOrBishop, "d2c3", "Bxc3 Bc3"},
		{"4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", "exd6 exd6e.p. exd6ep exd6e.p.+ e5d6 exd6e.p exd6ep. ed"},
		{"4k3/8/8/8/2p5/1P6/8/4K3 w", "b3c4", "BXC4 BC4 bc"},
		{"4k3/8/8/8/2p5/8/8/4KB2 w", "f1c4", "BXC4 BC4"},
	} {
		p := mustParse(t, c.fen, Standard)
		for text := range strings.FieldsSeq(c.spellings) {
			for _, parse := range []func(string) (Move, error){p.ParseSAN, p.ParseMove} {
				if m, err := parse(text); err != nil || p.UCI(m) != c.want {
					t.Errorf("%s: got %s (%v), want %s", text, p.UCI(m), err, c.want)
				}
			}
		}
	}
}

func TestUnreadableMoves(t *testing.T) {
	for _, c := range []struct {
		fen, texts string
		want       error
	}{
		{StartFEN, "e5 Nf4 Nd2 Ke2 O-O e2e5 e7e5 e4e5 f3=Q e2e4q Nf3=Q exe4 xe4 2e4 Zf3 i4 e9 e N + -- 0000 a1a1 Ng1f3f3 é4", ErrIllegalMove},
		{kiwipete, "e6 Kg1 Kxh1 O-O-O-O O", ErrIllegalMove}, // A push is never read as a capture.
		{promoting, "a8=K a8=P a7a8k b8=Q", ErrIllegalMove},
		{promoting, "a8 a7a8 axb8 ab", ErrNeedsPromotion},
		{promoting, "xb8=Q", ErrAmbiguousMove},
		{"4k3/8/8/8/2p5/1P6/8/4KB2 w - - 0 1", "BXC4 BC4 BxC4", ErrAmbiguousMove},
		{"4k3/8/5p2/4P3/5p2/4P3/8/4K3 w", "ef exf", ErrAmbiguousMove},
		{StartFEN, "ee ef eg efx efg", ErrIllegalMove},
		{threeQueens, "Qd4 Qad4 Q1d4", ErrAmbiguousMove},
		{"1r2k3/8/8/8/8/2n5/1P1B4/1K6 w - -", "bxc3 bc3", ErrIllegalMove}, // The pinned pawn is not swapped for the bishop.
		{"4k3/8/8/8/8/8/1P1B4/4K3 w - -", "bxc3", ErrIllegalMove},
		{"4k3/8/8/3pP3/8/8/8/4K3 w - d6", "d6 exd6=Q", ErrIllegalMove},
	} {
		p := mustParse(t, c.fen, Standard)
		for text := range strings.FieldsSeq(c.texts) {
			m, err := p.ParseMove(text)
			if m != NoMove || !errors.Is(err, ErrIllegalMove) || !errors.Is(errors.Unwrap(err), c.want) || !strings.Contains(err.Error(), text) {
				t.Errorf("%s in %s: got %s (%v), want %v", text, c.fen, m, err, c.want)
			}
		}
	}
	p := Start()
	for _, text := range []string{"", "Nf3", "e2e4 ", "e2e4qq"} {
		if _, err := p.ParseUCI(text); !errors.Is(err, ErrIllegalMove) {
			t.Errorf("%q as UCI: %v", text, err)
		}
	}
}

func TestEveryMoveSurvivesWritingAndReading(t *testing.T) {
	visitRandomGames(t, 24, func(p *Position) {
		for _, m := range p.LegalMoves() {
			for _, text := range []string{p.SAN(m), p.UCI(m)} {
				if got, err := p.ParseMove(text); got != m {
					t.Fatalf("%s in %s: got %s (%v), want %s", text, p.FEN(), got, err, m)
				}
			}
		}
	})
}

func TestSANAllocatesNothing(t *testing.T) {
	p, buf := mustParse(t, kiwipete, Standard), make([]byte, 0, 8)
	if n := testing.AllocsPerRun(10, func() {
		if m, err := p.ParseSAN("♘e5xf7!?"); err != nil || string(p.AppendSAN(buf, m)) != "Nxf7" {
			t.Error(err)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzParseMove(f *testing.F) {
	f.Add(kiwipete, "Ne5xf7+")
	f.Add(promoting, "c7b8n")
	f.Fuzz(func(t *testing.T, fen, text string) {
		p, err := ParseFEN(fen, Chess960)
		if err != nil {
			p = mustParse(t, kiwipete, Standard)
		}
		if m, err := p.ParseMove(text); (err == nil) != p.IsLegal(m) {
			t.Errorf("%q gave %s and %v", text, m, err)
		}
	})
}
