package referee

import (
	"errors"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/dev/randomgame"
)

func TestAMoveGetsTheFirstRefusalThatApplies(t *testing.T) {
	bad := Command{Type: Play, UCI: "a1a8", Ply: new(7)}
	tb := newTable(t, Options{})
	tb.refused(cy, bad, ErrNotSeated)
	tb.refused(ann, bad, ErrNotPlaying)
	tb.must(bo, Command{Type: Sit})
	before := tb.state
	tb.refused(bo, bad, ErrNotYourTurn)
	tb.refused(ann, bad, ErrStalePly)
	tb.refused(ann, Command{Type: Play, UCI: "a1a8"}, chess.ErrIllegalMove)
	tb.refused(ann, Command{Type: Play, UCI: "e2e4", Game: "another"}, ErrStaleGame)
	tb.refused("", move("e4"), ErrNotSeated)
	wantEqual(t, "the state", tb.state, before)
}

func TestMalformedCommands(t *testing.T) {
	for cause, cmd := range map[string]Command{
		"unknown type": {Type: "dance", ID: "1"},
		"needs an id":  {Type: Sit},
		"1 to 64":      {Type: Sit, ID: strings.Repeat("x", 65)},
		"uci or san":   {Type: Play, ID: "1", Ply: new(0)},
		"needs ply":    {Type: Play, ID: "1", UCI: "e2e4"},
		"kind of":      {Type: Claim, ID: "1", Kind: Rematch},
		"paceMs":       {Type: Direct, ID: "1", Kind: Pace, PaceMs: -1},
	} {
		if err := Validate(&cmd); !errors.Is(err, ErrBadRequest) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v: got %v, want a bad request naming %q", cmd, err, cause)
		}
	}
}

func TestBadOptions(t *testing.T) {
	for cause, opts := range map[string]Options{
		"empty":             {Name: new(" ")},
		"color":             {Color: "green"},
		"initialMs":         {Clock: clockOf(999, 0)},
		"incrementMs":       {Clock: clockOf(minute, -1)},
		"opponentInitialMs": {Clock: &TimeControl{InitialMs: 1000, OpponentInitialMs: 5}},
		"either a level":    {Computer: &Strength{Level: 1, Depth: 1}},
		"level must":        {Computer: &Strength{Level: 9}},
		"depth must":        {Exhibition: &Contestants{White: Strength{Level: 1}, Black: Strength{Depth: 31}}},
		"exhibition":        {Exhibition: &Contestants{}, Clock: clockOf(minute, 0)},
		"king":              {FEN: "8/8/8/3q4/8/8/4R3/8 w"},
		"already over":      {FEN: "7k/5Q2/6K1/8/8/8/8/8 b"},
	} {
		_, err := opts.open(ann, emptyTable(t).facts.Dice)
		if !errors.Is(err, ErrBadRequest) && !errors.Is(err, chess.ErrBadPosition) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v: got %v, want a refusal naming %q", opts, err, cause)
		}
	}
}

func TestGamesEndByThemselves(t *testing.T) {
	for want, c := range map[string]struct{ fen, moves string }{
		"black checkmate":     {"", "f3 e5 g4 Qh4#"},
		"nobody threefold":    {"", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"},
		"nobody stalemate":    {"7k/8/6K1/5Q2/8/8/8/8 w", "Qf7"},
		"nobody insufficient": {"7k/8/8/8/8/8/1r6/K7 w", "Kxb2"},
		"nobody fifty":        {"7k/8/8/8/8/8/R7/K7 w - - 99 80", "Rb2"},
	} {
		t.Run(want, func(t *testing.T) {
			tb := newGame(t, Options{FEN: c.fen})
			tb.play(c.moves)
			tb.wantResult(want)
			wantEqual(t, "the number of legal moves", len(tb.view().Game.Legal), 0)
			tb.refused(ann, Command{Type: Resign}, ErrNotPlaying)
		})
	}
}

func TestAGameIsDrawnAtTheLimitOfPlies(t *testing.T) {
	tb := newGame(t, Options{})
	// Only the count matters, so the board is wound on behind the room's back.
	for range maxPlies - 1 {
		tb.state.game.board = tb.state.game.board.after(chess.NullMove)
	}
	tb.play("e5")
	tb.wantResult("nobody length")
}

func TestAbortIsForTheFirstTwoPliesAndScoresNothing(t *testing.T) {
	tb := newGame(t, Options{})
	tb.play("e4")
	tb.must(bo, Command{Type: Abort})
	tb.wantResult("nobody aborted")
	wantEqual(t, "the number of scores", len(tb.view().Score), 0)

	tb.agree(Rematch, ann, bo)
	tb.play("e4 e5")
	tb.refused(bo, Command{Type: Abort}, ErrNotAllowed)
}

func TestAClaimWaitsForTheGrace(t *testing.T) {
	tb := newGame(t, Options{Clock: clockOf(hour, 0)})
	tb.play("e4 e5")
	tb.wait(5 * minute)
	tb.refused(ann, claim(Win), ErrTooEarly)

	tb.goAway(bo)
	tb.wait(50 * second)
	tb.come(bo)
	tb.goAway(bo)
	tb.wait(minute - 1)
	wantEqual(t, "claimableInMs", *tb.view().Black.ClaimableInMs, 1)
	tb.refused(ann, claim(Win), ErrTooEarly)

	tb.wait(10 * minute)
	tb.wantResult("none") // Nothing is claimed for her.
	tb.must(ann, claim(Win))
	tb.wantResult("white abandoned")
}

func TestAClaimWithNoClockRunningWaitsAWeek(t *testing.T) {
	untimed, paused := newGame(t, Options{}), runningClock(t)
	paused.agree(Pause, ann, bo)
	for _, tb := range []*table{untimed, paused} {
		tb.goAway(bo)
		tb.wait(7*day - 1)
		tb.refused(ann, claim(Draw), ErrTooEarly)
		tb.wait(1)
		tb.must(ann, claim(Draw))
		tb.wantResult("nobody abandoned")
	}
}

func TestAbsenceDuringAPauseDoesNotUseUpTheGrace(t *testing.T) {
	tb := runningClock(t)
	tb.agree(Pause, ann, bo)
	tb.must(bo, offer(Resume))
	tb.goAway(bo)
	tb.wait(day)
	tb.must(ann, accept(Resume))
	tb.refused(ann, claim(Win), ErrTooEarly)
}

func TestASideThatCannotMateClaimsOnlyADraw(t *testing.T) {
	tb := newGame(t, Options{FEN: "7k/7r/8/8/8/8/8/K7 w"})
	tb.goAway(bo)
	tb.wait(longAbsence)
	tb.must(ann, claim(Win))
	tb.wantResult("nobody abandoned")
}

func TestTheArchiveGivesBackTheGame(t *testing.T) {
	tb := newGame(t, Options{Clock: &TimeControl{InitialMs: 60_000, IncrementMs: 500, OpponentInitialMs: 90_000}})
	for _, uci := range randomgame.Moves(1, 40) {
		tb.wait(321)
		tb.must(tb.state.game.mover().Player, Command{Type: Play, UCI: uci})
	}
	tb.wait(1234)
	tb.must(ann, Command{Type: Resign})

	back, err := unarchive(tb.state.record("room"))
	if err != nil {
		t.Fatal(err)
	}
	got := back.view(Names{ann: {Text: "Ann"}, bo: {Text: "Bo"}}, new(Facts))
	wantEqual(t, "the game", string(mustEncode(got)), string(mustEncode(tb.view().Game)))
}
