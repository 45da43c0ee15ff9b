package pgn

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/letters"
)

const (
	spanish = "R D T A C"
	french  = "R D T F C"
	german  = "K D T L S"
	dutch   = "K D T L P"
	russian = "Кр Ф Л С К"
	chinese = "王 后 车 象 马"
	arabic  = "م و ر ف ح"

	kingOrRook   = "[FEN \"4k3/8/8/8/8/8/R7/4K3 w - - 0 1\"]\n"
	kingOrKnight = "[FEN \"4k3/8/8/8/8/8/8/4K1N1 w - - 0 1\"]\n"
	pawnOrPiece  = "[FEN \"4k3/8/8/8/3p4/2P2N2/8/4K3 w - - 0 1\"]\n"
	promotes     = "[FEN \"7r/1k4P1/8/8/8/8/8/4K3 w - - 0 1\"]\n"
)

var alphabets = []string{spanish, french, german, dutch, russian, chinese, arabic}

func written(t testing.TB, pieces, text string) io.Reader {
	t.Helper()
	set, err := letters.Parse(pieces)
	if err != nil {
		t.Fatal(err)
	}
	return letters.Text{Reader: strings.NewReader(text), Letters: set}
}

func TestNamedLetters(t *testing.T) {
	for _, c := range []struct{ name, letters, text, want string }{
		{"German", german, "1. e4 e5 2. Sf3 Sc6 3. Lb5!? (3. Lc4) a6 4. 0-0 *", "1. e4 e5 2. Nf3 Nc6 3. Bb5 $5 (3. Bc4) 3... a6 4. O-O *"},
		{"comments stay", german, "1. Sf3 {Sc3 oder Dd1} *", "1. Nf3 {Sc3 oder Dd1} *"},
		{"a novelty", german, "1. Sf3N *", "1. Nf3 $146 *"},
		{"coordinates and figurines", spanish, "1. c2c4 ♞f6 2. D2D4 *", "1. c4 Nf6 2. d4 *"},
		{"a French R is a king", french, kingOrRook + "1. Re2 *", "1. Ke2 *"},
		{"a French T is a rook", french, kingOrRook + "1. Te2+ *", "1. Re2+ *"},
		{"a small c is a file", spanish, pawnOrPiece + "1. cxd4 *", "1. cxd4 *"},
		{"a capital C is a knight", spanish, pawnOrPiece + "1. Cxd4 *", "1. Nxd4 *"},
		{"capitals", spanish, "1. A4 E5 2. CF3 *", "1. a4 e5 2. Nf3 *"},
		{"a bishop in capitals is no b-pawn", german, "[FEN \"4k3/8/8/8/2p5/1P6/8/4KB2 w - - 0 1\"]\n1. LXC4 *", "1. Bxc4 *"},
		{"a Dutch P is a knight", dutch, "1. e4 e5 2. Pf3 *", "1. e4 e5 2. Nf3 *"},
		{"a letter O leaves castling alone", "K L V O R", "1. e4 e5 2. Rf3 Rf6 3. Oc4 Oc5 4. O-O *", "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O *"},
		{"promotions", german, promotes + "1. g8=D (1. g8S) (1. gxh8(T)) (1. gh=L) (1. g7g8q) *", "1. g8=Q (1. g8=N) (1. gxh8=R) (1. gxh8=B) (1. g8=Q) *"},
		{"coordinates promote to a rook in French", french, promotes + "1. g7g8r *", "1. g8=R *"},
		{"the Russian king and knight", russian, kingOrKnight + "1. Кре2 (1. Ке2) *", "1. Ke2 (1. Ne2) *"},
		{"Russian in Latin twins", russian, kingOrKnight + "1. Kpe2 (1. Ke2) *", "1. Ke2 (1. Ne2) *"},
		{"Cyrillic files and colons", russian, "1. е4 d5 2. е:d5 Ф:d5 3. Кс3 *", "1. e4 d5 2. exd5 Qxd5 3. Nc3 *"},
		{"a Russian promotion", russian, promotes + "1. g8Ф (1. g8(К)) *", "1. g8=Q (1. g8=N) *"},
		{"Chinese with no numbers, under a title", chinese, "第一局\n马f3 马ｆ６ *", "1. Nf3 Nf6 *"},
		{"Arabic digits and marks of direction", arabic, "1. ح\u200ef٣ \u200f حـf6 *", "1. Nf3 Nf6 *"},
	} {
		games, bad := readAll(t, written(t, c.letters, c.text))
		if got := movetexts(games); len(bad) > 0 || got != c.want {
			t.Errorf("%s: got %q and %v, want %q", c.name, got, bad, c.want)
		}
	}
}

func TestFaultsInNamedLetters(t *testing.T) {
	for _, c := range []struct {
		name, letters, text, want string
		keepsMoves                bool
	}{
		{"an illegal move", german, "1. e4 e5\n2. Sf4 *", `line 2, at "Sf4": illegal move`, true},
		{"a token stays as written", russian, "1. е4 е5\n\n2. Кре3 *", `line 3, at "Кре3": illegal move`, true},
		{"English", french, "1. e4 e5 2. Nf3 *", `at "Nf3": illegal move: this piece letter is not one of R D T F C`, false},
		{"a third language", french, "1. e4 e5 2. Sf3 *", "not one of R D T F C", false},
		{"a third language's knight that a pawn could be", german, "1. e4 e5 2. c3 d5 3. d4 exd4 4. Sf3 a6 5. Cxd4 *", "not one of K D T L S", false},
		{"a letter behind a dash", french, kingOrRook + "1. -Re2 *", "not one of", false},
		{"a letter with no square", german, "1. e4 e5 2. L4 *", "illegal move", true},
		{"capitals that fit two moves", spanish, pawnOrPiece + "1. CXD4 *", "more than one piece", false},
		{"no pawn becomes a king", french, promotes + "1. g8=R *", "illegal move", false},
		{"Chinese, unnamed", "", "1. e4 e5 2. 马f3 *", "another language", false},
		{"a German promotion, unnamed", "", promotes + "1. g8=D *", "another language", false},
		{"too long", german, "1. Sf3 {" + strings.Repeat("S ", MaxGameBytes) + "} *", "longer than 1 MB", true},
	} {
		games, bad := readAll(t, written(t, c.letters, c.text+"\n\n[Event \"Next\"]\n1. d4 *"))
		if len(bad) != 1 || !strings.Contains(bad[0].Error(), c.want) || (bad[0].Before != nil) != c.keepsMoves {
			t.Errorf("%s: got %v, want %q", c.name, bad, c.want)
		}
		if got := movetexts(games); got != "1. d4 *" {
			t.Errorf("%s: the games are %q", c.name, got)
		}
	}
}

func TestRandomGamesInEveryAlphabet(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		var sans, ucis []string
		for p := chess.Start(); len(sans) < 300 && len(p.LegalMoves()) > 0; {
			legal := p.LegalMoves()
			m := legal[random.IntN(len(legal))]
			sans, ucis = append(sans, p.SAN(m)), append(ucis, p.UCI(m))
			p.Apply(m)
		}
		english := strings.Join(sans, " ")
		want := movetexts(readGood(t, english))
		for _, alphabet := range alphabets {
			l := strings.Fields(alphabet)
			text := strings.NewReplacer("K", l[0], "Q", l[1], "R", l[2], "B", l[3], "N", l[4]).Replace(english)
			for _, text := range []string{text, strings.Join(ucis, " ")} {
				if games, bad := readAll(t, written(t, alphabet, text)); movetexts(games) != want {
					t.Errorf("%s was misread by %s (%v)", text, alphabet, bad)
				}
			}
		}
	}
}

func FuzzNamedLetters(f *testing.F) {
	for i, text := range []string{"1. Cf3 *", promotes + "1. g8(D) *", "\u200e\n1. Sf3 *", "ex", "1. Кре2"} {
		f.Add(uint8(i), text)
	}
	f.Fuzz(func(t *testing.T, alphabet uint8, text string) {
		games, _ := readAll(t, written(t, alphabets[int(alphabet)%len(alphabets)], text))
		for _, game := range games {
			readGood(t, string(game.Append(nil)))
		}
	})
}
