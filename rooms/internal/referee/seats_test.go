package referee

import "testing"

var (
	sit    = Command{Type: Sit}
	leave  = Command{Type: Leave}
	resign = Command{Type: Resign}
)

func TestASeatBelongsToOnePlayer(t *testing.T) {
	tb := newTable(t, Options{})
	tb.must(ann, sit)
	wantEqual(t, "the status", tb.view().Status, Waiting)
	tb.refused("", sit, ErrNoPlayer)
	tb.must(bo, sit)
	tb.refused(cy, sit, ErrRoomFull)
	tb.wantSeats(ann, bo)
}

func TestLeavingAbortsAGameIfItCanAndElseLosesIt(t *testing.T) {
	for moves, want := range map[string]string{"e4": "nobody aborted", "e4 e5": "black abandoned"} {
		tb := newGame(t, Options{})
		tb.play(moves)
		tb.must(ann, leave)
		tb.wantResult(want)
		tb.wantSeats("", bo)
		wantEqual(t, "the game's White", tb.view().Game.White.Name, "Ann")
	}
}

func TestANewcomerTakesTheSeatOfSomeoneLongGone(t *testing.T) {
	tb := newGame(t, Options{})
	tb.goAway(bo)
	tb.wait(hour)
	tb.refused(cy, sit, ErrRoomFull) // The game is still running.
	tb.come(bo)
	tb.must(bo, resign)
	tb.goAway(bo)
	tb.wait(minute - 1)
	tb.refused(cy, sit, ErrRoomFull)
	tb.wait(1)
	tb.must(cy, sit)
	tb.wantSeats(ann, cy)
	wantEqual(t, "the status", tb.view().Status, Playing)
	wantEqual(t, "the number of scores", len(tb.view().Score), 0)
}

func TestANewcomerWaitsIfBothPlayersAreGone(t *testing.T) {
	tb := newGame(t, Options{})
	tb.must(bo, resign)
	tb.goAway(ann)
	tb.goAway(bo)
	tb.wait(minute)
	tb.must(cy, sit)
	tb.wantSeats(cy, "")
	wantEqual(t, "the status", tb.view().Status, Waiting)
}

func TestAWaitingHostKeepsTheirSeatWhileAway(t *testing.T) {
	tb := newTable(t, Options{})
	tb.goAway(ann)
	tb.wait(hour)
	tb.must(bo, sit)
	tb.wantSeats(ann, bo)
}

func TestHowLongARoomLives(t *testing.T) {
	deserted := newTable(t, Options{})
	deserted.must(ann, leave)
	finished := newGame(t, Options{})
	finished.must(ann, resign)

	for name, c := range map[string]struct {
		tb   *table
		life millis
	}{
		"waiting":  {newTable(t, Options{}), day},
		"private":  {newTable(t, Options{Private: new(true)}), 7 * day},
		"finished": {finished, day},
		"running":  {newGame(t, Options{}), 90 * day},
	} {
		c.tb.wait(100 * day)
		wantEqual(t, name+", attended", c.tb.state.untilExpiry(&c.tb.facts), c.life)
		c.tb.goAway(ann)
		c.tb.goAway(bo)
		c.tb.wait(hour)
		wantEqual(t, name+", left alone", c.tb.state.Deadline(&c.tb.facts), c.tb.facts.Now.add(c.life-hour))
	}
	wantEqual(t, "deserted", deserted.state.untilExpiry(&deserted.facts), emptyRoomLife)
}

func TestClosingARoomKeepsAGameInProgressAsUnfinished(t *testing.T) {
	tb := runningClock(t)
	changes, err := tb.state.LastRecordChanges("room", tb.facts.Now)
	if err != nil {
		t.Fatal(err)
	}
	kept, err := unarchive(changes.Put[0])
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "the result", describe(kept.result), "nobody unfinished")
	wantEqual(t, "the plies", kept.plies(), 2)
}

func TestAnExhibitionObeysOnlyItsDirectorAndNeedsAnAudience(t *testing.T) {
	tb := newTable(t, Options{Exhibition: &Contestants{White: Strength{Level: 1}, Black: Strength{Level: 2}}})
	thinks := func(want bool) {
		t.Helper()
		wantEqual(t, "whether the computer should think", tb.state.WantsComputer(&tb.facts), want)
	}
	tb.refused(bo, sit, ErrRoomFull)
	tb.refused(bo, direct(Pause), ErrNotAllowed)
	thinks(true)
	tb.must(ann, direct(Pause))
	thinks(false)
	tb.must(ann, direct(Step))
	thinks(true)
	tb.play("e4")
	thinks(false)
	tb.must(ann, direct(Resume))
	thinks(true)
	tb.goAway(ann)
	thinks(false)

	tb.must(ann, Command{Type: Direct, Kind: Pace, PaceMs: 2500})
	tb.must(ann, direct(Restart))
	wantEqual(t, "the plies", tb.state.game.plies(), 0)
	wantEqual(t, "the pace", tb.view().Exhibition.PaceMs, 2500)
}
