package lessons

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
)

func exercises() (all []Exercise) {
	for _, lesson := range All() {
		all = append(all, lesson.Exercises...)
	}
	return all
}

func play(t testing.TB, id string, moves ...string) Scene {
	t.Helper()
	e, err := Find(id)
	if err != nil {
		t.Fatal(id, err)
	}
	s, err := e.Play(moves, false)
	if err != nil {
		t.Fatal(id, moves, err)
	}
	return s
}

func TestTheCourseHasNoStrayFieldOrRepeatedID(t *testing.T) {
	strict := json.NewDecoder(bytes.NewReader(courseJSON))
	strict.DisallowUnknownFields()
	if err := strict.Decode(new([]Lesson)); err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for _, e := range exercises() {
		if seen[e.ID] || (e.Drill == "") == (e.FEN == "") {
			t.Errorf("%s is there twice, or needs either a drill or a FEN", e.ID)
		}
		seen[e.ID] = true
	}
}

// The hints follow a shortest way, so their count is the true best.
func TestHintsSolveEveryExerciseInItsStatedBest(t *testing.T) {
	for _, e := range exercises() {
		s := play(t, e.ID)
		for s.Answer.Verdict == Onward {
			s = play(t, e.ID, append(s.Moves, s.Hint)...)
		}
		if s.Answer.Verdict != Solved || len(s.Moves) != e.Best || s.Score != MaxScore {
			t.Errorf("%s, best in %d: %v ends %s and scores %d", e.ID, e.Best, s.Moves, s.Answer.Verdict, s.Score)
		}
	}
}

func TestGuidesShowABestWay(t *testing.T) {
	for _, e := range exercises() {
		s := play(t, e.ID)
		for _, arrow := range e.Guide {
			if !slices.Contains(s.Offered, arrow) {
				arrow += "q"
			}
			s = play(t, e.ID, append(s.Moves, arrow)...)
		}
		for len(e.Guide) > 0 && s.Answer.Verdict == Onward {
			s = play(t, e.ID, append(s.Moves, s.Hint)...)
		}
		if len(e.Guide) > 0 && (s.Answer.Verdict != Solved || len(s.Moves) != e.Best) {
			t.Errorf("%s: its guide leads to %v, %s", e.ID, s.Moves, s.Answer.Verdict)
		}
	}
}

func TestExactlyTheseMovesSolve(t *testing.T) {
	for id, want := range map[string]string{
		"takeBiggest": "d4c6", "takeFree": "d4a4",
		"defendGuard": "b1c3 b1d2", "defendTake": "e4d5", "defendBoth": "c4e3 c4e5 g4e2 g4e6",
		"checkRook": "a1a8 a1e1", "checkBishop": "f1b5", "checkKnight": "e4d6", "checkPawn": "e4e5",
		"escapeRun": "e1d1 e1d2 e1f1 e1f2", "escapeBlock": "d3f1", "escapeTake": "c5f2", "escapeGuarded": "e1f1",
		"mateBackRank": "a1a8", "mateKingHelps": "h7e7 h7g8 h7h8", "mateBishopHelps": "h5h7", "mateKnight": "g5f7",
		"mateWhichRook": "e1e8", "mateScholar": "h5f7", "rooksMate": "b1b8", "rookFacing": "a1a8",
		"castleShort": "e1g1", "castleLong": "e1c1", "castleAttacked": "e1c1", "castleMoved": "e1g1",
		"passantFirst": "e5d6", "passantAtOnce": "g5f6",
		"stalemateMake": "g1g6", "stalemateAvoid": "g1g7 g1g8 g1h1 g1h2", "stalematePawn": "c7c8q c7c8r",
	} {
		solving := slices.DeleteFunc(play(t, id).Offered, func(m string) bool { return play(t, id, m).Answer.Verdict != Solved })
		if slices.Sort(solving); strings.Join(solving, " ") != want {
			t.Errorf("%s is solved by %v, want %s", id, solving, want)
		}
	}
}

func TestAWrongMoveIsAnsweredOnTheBoardAndForgotten(t *testing.T) {
	for _, c := range []struct {
		id, moves       string
		verdict         Verdict
		frames, attacks string
	}{
		{"takeGuard", "c3c6", Taken, "c3c6 f3c6", "f3c6"},
		{"takeFree", "d4d7", Taken, "d4d7 a4d7", "a4d7"},
		{"takeFree", "d4h4", LesserPrize, "d4h4", ""},
		{"defendRun", "e4e5", Taken, "e4e5 f6e5", "f6e5"},
		{"promoteQueen", "b6b7 b7b8b", Stuck, "b7b8b", ""},
		{"checkKnight", "e4f6", Taken, "e4f6 g7f6", "g7f6"},
		{"checkKnight", "e4c5", NoCheck, "e4c5", ""},
		{"escapeRun", "e1e2", InCheck, "e1e2", "e8e2"},
		{"escapeBlock", "g1h1", InCheck, "g1h1", "a1h1"},
		{"escapeBlock", "h2h3", InCheck, "h2h3", "a1g1"},
		{"escapeGuarded", "e1d2", InCheck, "e1d2", "c3d2"},
		{"mateBackRank", "a1a7", NoCheck, "a1a7", ""},
		{"mateWhichRook", "d1d8", Taken, "d1d8 c6d8", "c6d8"},
		{"rookFacing", "e6d6", NoCheck, "e6d6", ""},
		{"mateKingHelps", "h7f7", KingRuns, "h7f7 e8d8", "e8d8"},
		{"stalemateAvoid", "g1g6", Stalemated, "g1g6", ""},
		{"stalemateMake", "g1h1", GaveCheck, "g1h1", "h1h8"},
		{"stalemateMake", "g1g5", StillMoves, "g1g5 h8h7", "h8h7"},
		{"castleShort", "e1f1", NotCastling, "e1f1", ""},
		{"castleAttacked", "e1g1", CastleAttacked, "", "c4f1"},
		{"castleMoved", "e1c1", CastleMoved, "", ""},
		{"passantFirst", "e5e6", NotEnPassant, "e5e6", ""},
		{"queenAlone", "d1d5", Taken, "d1d5 e5d5", "e5d5"},
	} {
		moves := strings.Fields(c.moves)
		got, before := play(t, c.id, moves...), play(t, c.id, moves[:len(moves)-1]...)
		var shown []string
		for _, f := range got.Answer.Frames {
			shown = append(shown, f.Move)
		}
		if a := got.Answer; a.Verdict != c.verdict || strings.Join(shown, " ") != c.frames || strings.Join(a.Attacks, " ") != c.attacks {
			t.Errorf("%s after %s: %+v", c.id, c.moves, a)
		}
		if got.Answer = before.Answer; !reflect.DeepEqual(got, before) {
			t.Errorf("%s after %s stands at %+v, want %+v", c.id, c.moves, got, before)
		}
	}
}

func TestAMatedOrStalematedKingIsShownWhereHeCannotGo(t *testing.T) {
	if a := play(t, "mateBackRank", "a1a8").Answer; !slices.Equal(a.Barred, []string{"f8", "h8"}) || !slices.Equal(a.Attacks, []string{"a8g8"}) {
		t.Errorf("mate: %+v", a)
	}
	if a := play(t, "stalemateAvoid", "g1g6").Answer; !slices.Equal(a.Barred, []string{"g7", "h7", "g8"}) {
		t.Errorf("stalemate: %+v", a)
	}
}

func TestALearnerWhoWandersIsNeverLeftWithoutAWayOn(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for _, e := range exercises() {
		s := play(t, e.ID)
		for i := 0; i < 6 && s.Score == 0; i++ {
			if !slices.Contains(s.Offered, s.Hint) {
				t.Fatalf("%s after %v: the hint %q is not offered", e.ID, s.Moves, s.Hint)
			}
			s = play(t, e.ID, append(s.Moves, s.Offered[dice.IntN(len(s.Offered))])...)
		}
	}
}

func TestScores(t *testing.T) {
	rook, _ := Find("rookTurn")
	for _, c := range []struct {
		moves  string
		helped bool
		want   int
	}{
		{"b6 g6", false, 3}, {"b6 g6", true, 2}, {"b3 b4 b6 g6", false, 2}, {"b3 b4 b5 b6 g6", false, 1}, {"b6", false, 0},
		{"b8 g8 g6", false, 0}, // Passing over a star does not collect it.
	} {
		if s, err := rook.Play(strings.Fields(c.moves), c.helped); err != nil || s.Score != c.want {
			t.Errorf("%+v scores %d (error: %v)", c, s.Score, err)
		}
	}
}

func TestMovesAreReadAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct {
		id, text, want string
		err            error
	}{
		{"rookFirst", "Re7", "e2e7", nil}, {"rookFirst", "e7", "e2e7", nil}, {"rookFirst", "E2-E7", "e2e7", nil},
		{"pawnTakes", "cxd4", "c3d4", nil}, {"wholeArmy", "f3", "f2f3", nil}, {"wholeArmy", "Nf3", "g1f3", nil},
		{"castleShort", "0-0", "e1g1", nil}, {"castleLong", "O-O-O", "e1c1", nil}, {"mateScholar", "Qxf7#", "h5f7", nil},
		{"promoteFirst", "e8=N", "e7e8n", nil}, {"rooksAlone", "Rab1", "a1b1", nil},
		{"promoteFirst", "e8", "", chess.ErrNeedsPromotion}, {"promoteFirst", "e7e8", "", chess.ErrNeedsPromotion},
		{"rooksAlone", "d1", "", chess.ErrAmbiguousMove},
		{"rookFirst", "e2f3", "", chess.ErrIllegalMove}, {"rookFirst", "", "", chess.ErrIllegalMove},
		{"rookWall", "c2c7", "", chess.ErrIllegalMove}, {"rookWall", "c4c5", "", chess.ErrIllegalMove},
	} {
		e, _ := Find(c.id)
		if s, err := e.Play([]string{c.text}, false); !errors.Is(err, c.err) || strings.Join(s.Moves, " ") != c.want {
			t.Errorf("%s: %q is read as %v (error: %v)", c.id, c.text, s.Moves, err)
		}
	}
}

func TestAnAttemptEndsAtItsSolutionAWrongMoveOrTheLimit(t *testing.T) {
	for _, c := range []struct {
		id    string
		moves []string
		want  error
	}{
		{"rookFirst", []string{"e2e7", "e7e2"}, ErrOver},
		{"takeGuard", []string{"c3c6", "c3f3"}, ErrOver},
		{"rookFirst", slices.Repeat([]string{"e2e3", "e3e2"}, MaxMoves/2), nil},
		{"rookFirst", make([]string, MaxMoves+1), ErrTooLong},
	} {
		e, _ := Find(c.id)
		if _, err := e.Play(c.moves, false); !errors.Is(err, c.want) {
			t.Errorf("%s after %d moves: %v, want %v", c.id, len(c.moves), err, c.want)
		}
	}
}

func TestABoardMovesItsMenAsChessDoes(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 4))
	for range 20 {
		for p := chess.Start(); p.FullMove() < 80 && len(p.LegalMoves()) > 0; {
			legal := p.LegalMoves()
			if p.Turn() == chess.White {
				b := readBoard(strings.Fields(p.FEN())[0])
				var got, want []string
				for _, m := range b.moves(0) {
					next := b.after(m)
					if king := slices.Index(next[:], chess.NewPiece(chess.White, chess.King)); next.attacksOn(chess.Square(king), chess.Black) == nil {
						got = append(got, m.uci())
					}
				}
				for _, m := range legal {
					if !m.IsCastling() && !m.IsEnPassant() {
						want = append(want, p.UCI(m))
					}
				}
				slices.Sort(got)
				if slices.Sort(want); !slices.Equal(got, want) || strings.Fields(b.fen())[0] != strings.Fields(p.FEN())[0] {
					t.Fatalf("%s, read as %s, has %v, want %v", p.FEN(), b.fen(), got, want)
				}
			}
			p.Apply(legal[dice.IntN(len(legal))])
		}
	}
}

// BenchmarkFirstScene shows what each exercise costs a request, most of which is its hint.
func BenchmarkFirstScene(b *testing.B) {
	for _, e := range exercises() {
		b.Run(e.ID, func(b *testing.B) {
			for b.Loop() {
				play(b, e.ID)
			}
		})
	}
}
