package pgn

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

func readAll(t testing.TB, input io.Reader) (games []*Game, bad []*Error) {
	t.Helper()
	for r := NewReader(input); ; {
		game, err := r.Read()
		if e, ok := errors.AsType[*Error](err); ok {
			bad = append(bad, e)
			continue
		}
		if errors.Is(err, io.EOF) {
			return games, bad
		}
		if err != nil {
			t.Fatal(err)
		}
		games = append(games, game)
	}
}

func readGood(t testing.TB, text string) []*Game {
	t.Helper()
	games, bad := readAll(t, strings.NewReader(text))
	if len(bad) > 0 {
		t.Fatalf("%v in:\n%.2000s", bad[0], text)
	}
	return games
}

// movetexts returns the games' moves as they are exported, on one line, with " | " between games.
func movetexts(games []*Game) string {
	var texts []string
	for _, g := range games {
		_, moves, _ := strings.Cut(string(g.Append(nil)), "\n\n")
		texts = append(texts, strings.Join(strings.Fields(moves), " "))
	}
	return strings.Join(texts, " | ")
}

const (
	promoting = `[FEN "8/4P3/8/8/8/k7/8/K7 w - - 0 1"] `
	castling  = `[FEN "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"] `
	forfeited = "[Result \"0-0\"]\n\n1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 "
	shuffled  = `[FEN "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq - 0 1"] `
)

var readable = []struct{ name, text, want string }{
	{"no tags and no result", "1.e4 e6 2.d4", "1. e4 e6 2. d4 *"},
	{"no numbers", "e4 e5 Nf3", "1. e4 e5 2. Nf3 *"},
	{"numbers of every kind", "1 e4 1...e5 2. Nf3 2. ... Nc6 3.Bb5 3…a6", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *"},
	{"one move a line", "1.\ne4\ne5\n2.\nNf3", "1. e4 e5 2. Nf3 *"},
	{"commas", "1. e4, e5, 2. Nf3", "1. e4 e5 2. Nf3 *"},
	{"castling with zeros", castling + "1.0-0 0-0-0", "1. O-O O-O-O *"},
	{"castling as coordinates", castling + "e1g1 e8c8", "1. O-O O-O-O *"},
	{"promotion without a sign", promoting + "e8Q", "1. e8=Q *"},
	{"promotion in brackets", promoting + "e8(N)! (e8(R))", "1. e8=N $1 (1. e8=R) *"},
	{"figurines", "1. ♘f3 ♞f6", "1. Nf3 Nf6 *"},
	{"over-specified moves", "1. e2-e4 Ng8-f6 2. Ngf3 Nf6xe4", "1. e4 Nf6 2. Nf3 Nxe4 *"},
	{"en passant", "1. e4 a6 2. e5 d5 3. exd6 e.p. a5 4. h4 a4 5. b4 axb3e.p.", "1. e4 a6 2. e5 d5 3. exd6 a5 4. h4 a4 5. b4 axb3 *"},
	{"null moves", "1. e4 -- 2. d4 Z0 3. c4 0000", "1. e4 -- 2. d4 -- 3. c4 -- *"},
	{"glyphs", "1. e4!! e5?! 2. Qh5$2 +- Nc6 N ± 3. Qxf7+?? -+", "1. e4 $3 e5 $6 2. Qh5 $2 $18 Nc6 $146 $16 3. Qxf7+ $4 $19 *"},
	{"a glyph ahead of a variation's move", "1. e4 ($142 1. d4)", "1. e4 (1. d4 $142) *"},
	{"comments everywhere", "{a} 1. {b} e4 {c} {d} ({e} 1. d4) {f} e5 {g} 1-0 {h}", "{a} {b} 1. e4 {c} {d} ({e} 1. d4) {f} 1... e5 {g} {h} 1-0"},
	{"comments hide everything", "1. e4 {1-0 ( [Event \"x\"] ; 2. d4} e5", `1. e4 {1-0 ( [Event "x"] ; 2. d4} 1... e5 *`},
	{"a comment to the end of the line", "1. e4 ; best {by} test\ne5 ; so\n2. f4", "1. e4 {best (by) test} 1... e5 {so} 2. f4 *"},
	{"an escaped line", "1. e4\n% 1-0\ne5", "1. e4 e5 *"},
	{"a variation of nothing but a comment", "1. e4 ({or d4}) () e5", "1. e4 {or d4} 1... e5 *"},
	{"a result inside a variation", "1. e4 (1. f3 e5 2. g4 Qh4 0-1) e5 1-0", "1. e4 (1. f3 e5 2. g4 Qh4#) 1... e5 1-0"},
	{"results as typed", "1. e4 ½-½ 1. d4 1–0 1. c4 1/2", "1. e4 1/2-1/2 | 1. d4 1-0 | 1. c4 1/2-1/2"},
	{"a result only in the tag", `[Result "0-1"] 1. e4 *`, "1. e4 0-1"},
	{"results in decimals", "1. d4 d5 0.5-0.5\n1. c4 0,5 : 0,5", "1. d4 d5 1/2-1/2 | 1. c4 1/2-1/2"},
	{"results with spaces", "1. d4 1 - 0\n1. c4 0 – 1.\n1. e4 ½ - ½", "1. d4 1-0 | 1. c4 0-1 | 1. e4 1/2-1/2"},
	{"a Result tag in decimals", "[Result \"0.5-0.5\"]\n\n1. c4 c5 *", "1. c4 c5 1/2-1/2"},
	{"a Result tag with spaces", "[Result \"0 - 1\"]\n\n1. f3 e5", "1. f3 e5 0-1"},
	{"a Result tag with a remark", `[Result "1-0 (forfeit)"] *`, "1-0"},
	{"a double forfeit where castling is legal", forfeited + "0-0", "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 *"},
	{"castling, and then a double forfeit", forfeited + "4. 0-0 0–0 {both left}", "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. O-O {both left} *"},
	{"castling twice in a double forfeit", forfeited + "0-0 0-0 0-0", "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. O-O O-O *"},
	{"castling that has its number in a double forfeit", forfeited + "4. 0-0", "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. O-O *"},
	{"bold moves", "1. d4 d5 2. **c4** e6", "1. d4 d5 2. c4 e6 *"},
	{"bold games", "**1. d4** d5 **1-0**\n\n*****\n**1. e4 e5**", "1. d4 d5 1-0 | 1. e4 e5 *"},
	{"a game with dashes below another", "1. d4 d5 *\n\n1. e2–e4 e7–e5\n", "1. d4 d5 * | 1. e4 e5 *"},
	{"other spellings below another game", "1. d4 *\n1. E4 E5 *\n1. nf3 nf6 *\n1. c4± c5∞ *\n1 G3 G6", "1. d4 * | 1. e4 e5 * | 1. Nf3 Nf6 * | 1. c4 $16 c5 $13 * | 1. g3 g6 *"},
	{"capitals without numbers", "1. d4 *\nE4 E5 NF3", "1. d4 * | 1. e4 e5 2. Nf3 *"},
	{"headings with squares in them", "## 1. Round\nGroup A1 vs B2\n1. d4 *", "1. d4 *"},
	{"a remark after an asterisk", "1. d4 * adjourned, sealed Nf6", "1. d4 *"},
	{"symbols in a row", "1. d4 d5 2. c4!±→ e6 ⇆ *", "1. d4 d5 2. c4 $1 $16 $40 e6 $132 *"},
	{"novelties", "1. e4 e5 2. a3N Nf6!N 3. Nc3N+– *", "1. e4 e5 2. a3 $146 Nf6 $1 $146 3. Nc3 $146 $18 *"},
	{"a knight is no novelty", promoting + "e8N (e8=QN)", "1. e8=N (1. e8=Q $146) *"},
	{"dashes in castling", "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. O—O d6 *", "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. O-O d6 *"},
	{"en passant without its last dot", "1. e4 a6 2. e5 d5 3. exd6 e.p cxd6 *", "1. e4 a6 2. e5 d5 3. exd6 cxd6 *"},
	{"en passant with a glyph", "1. e4 a6 2. e5 d5 3. ed e.p.! *", "1. e4 a6 2. e5 d5 3. exd6 $1 *"},
	{"a capture by its files", "1. e4 e5 2. f4 ef 3. Nf3 *", "1. e4 e5 2. f4 exf4 3. Nf3 *"},
	{"P for every pawn", "1. Pd4 Pf6 2. Pc4", "1. d4 f6 2. c4 *"},
	{"P where no knight can go", "1. Pe4 e5", "1. e4 e5 *"},
	{"a semicolon after the FEN", "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1;\"]\n\n1. e4 *", "1. e4 *"},
	{"a slip in a variation's number", "1. e4 c5 2. Nf3 (3. d4) d6 (2. e6)", "1. e4 c5 2. Nf3 (2. d4) 2... d6 (2... e6) *"},
	{"numbers that the FEN does not have", castling + "31. Kd1 Kd8 (31... Kf8) (31. ... Ke7)", "1. Kd1 Kd8 (1... Kf8) (1... Ke7) *"},
	{"a double forfeit", "[Result \"0-0\"]\n\n0-0", "*"},
	{"titles", "2024 Club Championship (round 3)\n=====\n[Club games]\n[Event \"a\"]\n1. e4 *\n\n1. Runde\n[Event \"b\"]\n1. d4 *\nSent from my phone", "1. e4 * | 1. d4 *"},
	{"a title above bare moves", "My best 1.e4 game\n1. e4 e5", "1. e4 e5 *"},
	{"titles that end in a move", "Games with 1. e4\n=====\n1. e4 e5 *\nChapter 2: 1.d4\n[Event \"b\"]\n1. d4 *", "1. e4 e5 * | 1. d4 *"},
	{"titles with boards and groups", "1. Runde, Brett A1\n1. e4 *\nRound 1. A1 v B2\n1. d4 *", "1. e4 * | 1. d4 *"},
	{"a comment above the tags", "1. e4 *\n\n{second}\n[Event \"b\"]\n1. d4 *\n\n{the end}", "1. e4 * | {second} 1. d4 {the end} *"},
	{"no result between games", "[Event \"a\"]\n1. e4\n[Event \"b\"]\n1. d4", "1. e4 * | 1. d4 *"},
	{"neither tags nor results between games", "1. e4 e5\n1. d4 d5", "1. e4 e5 * | 1. d4 d5 *"},
	{"a game of tags alone", "[White \"a\"]\n\n[White \"b\"]\n1. d4", "* | 1. d4 *"},
	{"an empty line among the tags", "[Event \"a\"]\n\n[White \"b\"]\n\n1. d4", "1. d4 *"},
	{"files joined with their marks", "\ufeff1. e4 *\n\ufeff[Event \"b\"]\n1.\u00a0d4\u00a0d5 *\x1a", "1. e4 * | 1. d4 d5 *"},
	{"play goes on past a repetition", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4", "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 *"},
	{"play goes on past fifty moves", `[FEN "k7/8/8/8/8/8/8/K6R b - - 100 80"] Kb8 Rh2`, "80... Kb8 81. Rh2 *"},
	{"Chess960 by its tag", `[Variant "Fischer Random"]` + shuffled + "O-O-O", "1. O-O-O *"},
	{"Chess960 by its castling rights", strings.Replace(shuffled, "KQkq", "GBgb", 1) + "O-O-O", "1. O-O-O *"},
	{"Chess960 by its start", `[FEN "nnbqbrkr/pppppppp/8/8/8/8/PPPPPPPP/NNBQBRKR w KQkq - 0 1"] e4 e5 d4 d5 Bed2 a6 Re1 a5 O-O`, "1. e4 e5 2. d4 d5 3. Bed2 a6 4. Re1 a5 5. O-O *"},
}

func TestReadsWhatPeopleWrite(t *testing.T) {
	for _, c := range readable {
		t.Run(c.name, func(t *testing.T) {
			if got := movetexts(readGood(t, c.text)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestReadsSloppyTags(t *testing.T) {
	for text, want := range map[string]string{
		`[White "A \"B\" \\ C"]`:    `A "B" \ C`,
		`[White "A "B" C"]`:         `A "B" C`,
		`[ White   "A" ][Site "B"]`: "A",
		`[white "A"]`:               "A",
		`[White “A”]`:               "A",
		`[White "C:\games\"]`:       `C:\games\`,
		`[White "[A]"]`:             "[A]",
	} {
		if got := readGood(t, text+"\n*")[0].Tag("White"); got != want {
			t.Errorf("%s gave %q, want %q", text, got, want)
		}
	}
}

var unreadable = []struct {
	name, text   string
	line         int
	token, cause string
}{
	{"an illegal move", "[Event \"x\"]\n\n1. e4 e5\n2. Nf6 d5 {1-0} (2... d6 0-1) 1-0 {sad}", 4, "Nf6", "illegal move"},
	{"a mistyped first move", "1. Nf9 *", 1, "Nf9", "illegal move"},
	{"nonsense for a first move", "1. hello e5 *", 1, "hello", "illegal move"},
	{"an ambiguous move", "1. Nf3 a6 2. d4 a5 3. Nd2 *", 1, "Nd2", "more than one"},
	{"an unnamed promotion", promoting + "e8 *", 1, "e8", "promote"},
	{"an emphasised move", "1. d4 d5 2. *c4* e6 *", 1, "*", "asterisk"},
	{"a footnote", "1. d4 d5 2. c4* e6 1-0", 1, "*", "asterisk"},
	{"a list with bullets", "• 1. e4\n• 1... e5 *", 1, "•", "illegal move"},
	{"a whole game after its title", "Game 2: 1. e4 1-0", 1, "Game 2: 1. e4 1-0", "a line of their own"},
	{"capitals after a title", "Game 2: 1. P-K4 P-K4 *", 1, "Game", "illegal move"},
	{"moves in quotation marks", `“1. e4 e5”`, 1, "“1.", "illegal move"},
	{"moves from a web page", "<p>1. e4 e5</p>", 1, "<p>1.", "illegal move"},
	{"Dutch knights", "1. d4 Pf6 2. c4 e6 3. Pf3 d5 *", 1, "Pf6", "piece letters"},
	{"a Dutch knight before any pawn", "1. Pf3 d5 *", 1, "Pf3", "piece letters"},
	{"a French knight that could be a pawn", `[FEN "4k3/8/8/8/3p4/2P2N2/4P3/4K3 w"] 1. Cxd4 Kd7 2. e4 *`, 1, "Cxd4", "piece letters"},
	{"German letters", "1. e4 e5 2. Sf3 Sc6 3. Lb5 a6 *", 1, "Sf3", "piece letters of another language"},
	{"German letters from the first move", "1. Sf3 Sf6", 1, "Sf3", "piece letters"},
	{"Russian letters", "1. e4 e5 2. Крe2 *", 1, "Крe2", "piece letters"},
	{"descriptive notation", "1. P-K4 P-K4", 1, "P-K4", "illegal move"},
	{"a variation for the other side", "1. e4 c5 2. Nf3 (2... e5) *", 1, "2...", "variation's number"},
	{"a variation for the other side, with a space", "1. e4 c5 2. Nf3 (2. … e5) *", 1, "2.…", "variation's number"},
	{"a variation that is White's reply", "1. e4 c5 2. d4 d6 (3. e5) *", 1, "3.", "variation's number"},
	{"a move of White's left out", "1. e4 c5 2... e5 *", 1, "2...", "to Black"},
	{"a move after mate", "1. f3 e5 2. g4 Qh4# 3. a3 *", 1, "a3", "illegal move"},
	{"a pass in check", "1. e4 f5 2. Qh5+ -- *", 1, "--", "cannot pass"},
	{"an illegal move in a variation", "1. e4 (1. d4 d4) e5 *", 1, "d4", "illegal move"},
	{"an open variation", "1. e4\n(1. d4 d5 *", 2, "(", "never closed"},
	{"an open comment", "1. e4 {oops e5 *", 1, "{oops e5 *", "never closed"},
	{"a stray bracket", "1. e4 ) e5 *", 1, ")", "no variation"},
	{"a stray brace", "1. e4 } e5 *", 1, "}", "no meaning"},
	{"a variation of no move", "[Event \"x\"]\n(1. d4) 1. e4 *", 2, "(", "no move"},
	{"a NAG out of range", "1. e4 $256 *", 1, "$256", "$255"},
	{"a broken tag", "[Event \"x\"]\n[Site x]\n[White \"y\"]\n1. e4 *", 2, "[Site x]", "a tag is written"},
	{"a note among the tags", "[Event \"x\"] check this\n[White \"y\"]\n1. e4 *", 1, "check", "illegal move"},
	{"a tag that lost its bracket", "Event \"x\"]\n[White \"y\"]\n1. e4 *", 1, "Event", "illegal move"},
	{"a FEN without its quotes", "[FEN 8/8/8/8/8/k7/8/K7 w]\n1. e4 *", 1, "[FEN 8/8/8/8/8/k7/8/K7 w]", "a tag is written"},
	{"a bad FEN", "[Event \"x\"]\n[FEN \"8/8/8/8/8/8/8/K7 w\"]\n1. Ka2 *", 2, "8/8/8/8/8/8/8/K7 w", "king"},
	{"castling on careless rights", shuffled + "O-O *", 1, "O-O", "illegal move"},
	{"another variant", "[Variant \"Atomic\"]\n1. e4 *", 1, "Atomic", "only standard"},
	{"two names for White", "[White \"a\"]\n[White \"b\"]\n1. e4 *", 2, "b", "different White"},
	{"two results", "[Result \"1-0\"]\n1. e4 0-1", 2, "0-1", "says 1-0"},
	{"two games run together", "1. e4 e5 1. d4 d5 *", 1, "1.", "again"},
	{"the middle of a game", "12. e4 e5 *", 1, "12.", "missing"},
	{"deep nesting", "1. e4 " + strings.Repeat("(1. d4 ", MaxNesting+1) + "*", 1, "(", "nested more than 64"},
	{"a huge comment", "1. e4 {" + strings.Repeat("a", MaxGameBytes) + "} *", 1, strings.Repeat("a", 40) + "…", "longer than 1 MB"},
}

func TestALastTitleThatEndsInAMoveIsABadGame(t *testing.T) {
	for _, last := range []string{"Game 2: 1. e4", "Game 2: 1.Nf3! {unfinished}\nSent from my phone\n"} {
		games, bad := readAll(t, strings.NewReader("1. d4 d5 *\n\n"+last))
		if len(games) != 1 || len(bad) != 1 || bad[0].Line != 3 || !errors.Is(bad[0], errMoveInProse) {
			t.Errorf("%q: read %s with errors %v", last, movetexts(games), bad)
		}
	}
}

func TestNamesABadGameAndReadsTheOthers(t *testing.T) {
	const before, after = "[Event \"a\"]\r\n1. a3 *\r\n", "\n\n[Event \"c\"]\n1. c3 {fine} *"
	for _, c := range unreadable {
		t.Run(c.name, func(t *testing.T) {
			games, bad := readAll(t, strings.NewReader(before+c.text+after))
			if got, want := movetexts(games), "1. a3 * | 1. c3 {fine} *"; got != want || len(bad) != 1 {
				t.Fatalf("read %s with errors %v, want %s and one error", got, bad, want)
			}
			if e := bad[0]; e.Game != 2 || e.Line != c.line+2 || e.Token != c.token || !strings.Contains(e.Error(), c.cause) {
				t.Errorf("got %v, want game 2, line %d, at %q: %s", e, c.line+2, c.token, c.cause)
			}
			if words.Of(bad[0]) == nil {
				t.Errorf("%v has no key", bad[0])
			}
		})
	}
}

func TestABadGameKeepsItsTagsAndCause(t *testing.T) {
	_, bad := readAll(t, strings.NewReader("[White \"Ann\"]\n1. e5 *"))
	if len(bad) != 1 || !reflect.DeepEqual(bad[0].Tags, []Tag{{"White", "Ann"}}) || !errors.Is(bad[0], chess.ErrIllegalMove) {
		t.Errorf("got %#v", bad)
	}
}

func TestABadGameKeepsTheMovesBeforeItsFault(t *testing.T) {
	// An electronic board signals the result by kings in the centre, which it then records as a move.
	_, bad := readAll(t, strings.NewReader("[Result \"1-0\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Ke4 1-0\n1. e5 *"))
	if len(bad) != 2 || movetexts([]*Game{bad[0].Before}) != "1. e4 e5 2. Nf3 Nc6 1-0" || bad[1].Before != nil {
		t.Errorf("got %+v", bad)
	}
}

func TestABadGameWithoutTagsOrResultHidesNoOther(t *testing.T) {
	games, bad := readAll(t, strings.NewReader("1. e4 e9 2. d4\n\n1. d4 d5\n\n1. c4"))
	if got := movetexts(games); got != "1. d4 d5 * | 1. c4 *" || len(bad) != 1 {
		t.Errorf("read %s, with errors %v", got, bad)
	}
}

func TestReadsTheDeepestNestingAllowed(t *testing.T) {
	text := "1. e4" + strings.Repeat(" (1. d4", MaxNesting) + strings.Repeat(")", MaxNesting) + " *"
	if got := movetexts(readGood(t, text)); got != text {
		t.Errorf("got %s", got)
	}
}

func TestEncodingsAndLineEndsChangeNothing(t *testing.T) {
	const text = "Partien für Jörg\n[White \"François\"]\n\n1. e4 {très “bien”\nà lui} 1…e5\u00a02. f4 ½-½\n\n1. e5 *\n"
	for name, e := range map[string]encoding.Encoding{
		"UTF-8":                 unicode.UTF8,
		"UTF-8 with a mark":     unicode.UTF8BOM,
		"Windows-1252":          charmap.Windows1252,
		"UTF-16LE":              unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":              unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16LE with no mark": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE with no mark": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-32LE":              utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			t.Run(fmt.Sprintf("%s %q", name, lineEnd), func(t *testing.T) {
				encoded, err := e.NewEncoder().String(strings.ReplaceAll(text, "\n", lineEnd))
				if err != nil {
					t.Fatal(err)
				}
				games, bad := readAll(t, iotest.OneByteReader(strings.NewReader(encoded)))
				if got := movetexts(games); got != "1. e4 {très “bien” à lui} 1... e5 2. f4 1/2-1/2" || games[0].Tag("White") != "François" {
					t.Errorf("read %s, with errors %v", got, bad)
				}
				if len(bad) != 1 || bad[0].Line != 7 {
					t.Errorf("errors are %v, want one on line 7", bad)
				}
			})
		}
	}
}

func TestAFailingInputGivesNoHalfGame(t *testing.T) {
	broken := errors.New("disk on fire")
	r := NewReader(io.MultiReader(strings.NewReader("1. e4 *\n1. d4 d5"), iotest.ErrReader(broken)))
	if _, err := r.Read(); err != nil {
		t.Fatalf("the whole first game gave %v", err)
	}
	for range 2 {
		if game, err := r.Read(); game != nil || !errors.Is(err, broken) {
			t.Errorf("got %v and %v, want the input's error", game, err)
		}
	}
}

// endless repeats a text, and notes the most memory that was in use meanwhile.
type endless struct {
	text      string
	at, reads int
	peak      uint64
}

func (e *endless) Read(p []byte) (int, error) {
	if e.reads++; e.reads%32 == 0 {
		e.peak = max(e.peak, liveHeap())
	}
	for i := range p {
		p[i], e.at = e.text[e.at], (e.at+1)%len(e.text)
	}
	return len(p), nil
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestTheLongestGameLeavesLittleGarbage(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector, which -short goes with, adds allocations of its own")
	}
	const plies = MaxGameBytes / len("-- ")
	r := NewReader(strings.NewReader(strings.Repeat("-- ", plies)))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	game, err := r.Read()
	runtime.ReadMemStats(&after)
	if err != nil || len(game.Moves) != plies {
		t.Fatalf("the game was not read whole: %v", err)
	}
	needed := uint64(plies) * uint64(reflect.TypeFor[Move]().Size())
	if used := after.TotalAlloc - before.TotalAlloc; used > 2*needed {
		t.Errorf("moves of %d bytes took %d to read", needed, used)
	}
}

func TestMemoryDoesNotGrowWithTheInput(t *testing.T) {
	const size, allowed = 10 << 20, 4 << 20
	words := strings.Repeat("words ", 200)
	for name, input := range map[string]struct{ head, repeated string }{
		"games":       {"", "[Event \"x\"]\n1. e4 {" + words + "} *\n"},
		"one comment": {"1. e4 {", words},
		"comments":    {"1. e4 * ", "{" + words + "}"},
		"one line":    {"", words},
		"tags":        {"", "[Note \"" + words + "\"]\n"},
	} {
		t.Run(name, func(t *testing.T) {
			source, before := &endless{text: input.repeated}, liveHeap()
			r := NewReader(io.MultiReader(strings.NewReader(input.head), io.LimitReader(source, size)))
			for _, err := r.Read(); !errors.Is(err, io.EOF); {
				_, err = r.Read()
			}
			if source.peak == 0 || source.peak > before+allowed {
				t.Errorf("the heap went from %d to %d bytes", before, source.peak)
			}
		})
	}
}

// FuzzRoundTrip checks that whatever is read is written in a form that reads back as itself.
func FuzzRoundTrip(f *testing.F) {
	for _, c := range readable {
		f.Add(c.text)
	}
	for _, c := range unreadable {
		f.Add(c.text[:min(len(c.text), 500)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		games, _ := readAll(t, strings.NewReader(text))
		for _, game := range games {
			written := string(game.Append(nil))
			again := readGood(t, written)
			if len(again) != 1 || string(again[0].Append(nil)) != written {
				t.Errorf("%q came back as %q", written, movetexts(again))
			}
		}
	})
}
