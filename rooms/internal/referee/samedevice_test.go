package referee

import (
	"errors"
	"testing"

	"github.com/chessroom/chessroom/chess"
)

func wantRefusedOptions(t *testing.T, opts Options) {
	t.Helper()
	if _, _, err := Open(opts, ann, emptyTable(t).facts.Dice); !errors.Is(err, ErrBadRequest) {
		t.Errorf("%s: got %v", mustEncode(opts), err)
	}
}

func TestOnOneDeviceOffersAreGrantedAtOnce(t *testing.T) {
	tb := newTable(t, Options{SameDevice: true, Clock: clockOf(minute, 0)})
	wantEqual(t, "privacy", tb.view().Private, true)
	tb.refused(ann, offer(Takeback), ErrNotAllowed)
	tb.wait(hour) // Nobody is kept waiting for the first move.
	tb.play("e4 e5 Nf3")
	tb.must(ann, offer(Takeback))
	wantEqual(t, "the plies", tb.state.game.plies(), 2)

	tb.must(ann, offer(Pause))
	tb.wait(hour)
	tb.must(ann, offer(Resume))
	tb.wantClocks(minute, minute)
	tb.must(ann, offer(Draw))
	tb.wantResult("nobody agreement")
}

func TestOnOneDeviceEachSideResignsAndScoresForItself(t *testing.T) {
	tb := newTable(t, Options{SameDevice: true})
	tb.must(ann, Command{Type: Resign, Color: new(chess.Black)})
	tb.wantResult("white resignation")
	tb.must(ann, offer(Rematch))
	tb.must(ann, Command{Type: Resign})
	tb.wantResult("black resignation")
	room := tb.view()
	wantEqual(t, "the points, with colours swapped", [2]float64{room.White.Points, room.Black.Points}, [2]float64{0, 2})
	wantEqual(t, "the lists that hold the game", len(tb.state.owners()), 1)
}

func TestOnOneDeviceNothingIsClaimedOrTaken(t *testing.T) {
	tb := newTable(t, Options{SameDevice: true})
	tb.play("e4 e5")
	tb.goAway(ann)
	tb.wait(8 * day)
	tb.refused(ann, claim(Win), ErrTooEarly)
	tb.refused(bo, move("Nf3"), ErrNotSeated)
	tb.must(ann, offer(Draw))
	tb.wait(day)
	tb.refused(bo, sit, ErrRoomFull)

	tb.must(ann, offer(Rematch))
	tb.play("d4 d5")
	tb.must(ann, Command{Type: Leave})
	tb.wantResult("nobody unfinished")
	tb.must(bo, sit)
	tb.wantSeats(bo, "")
	wantEqual(t, "the next game is on one device", tb.view().Game.SameDevice, false)
}

func TestOptionsThatDoNotFitOneDevice(t *testing.T) {
	wantRefusedOptions(t, Options{SameDevice: true, Computer: &Strength{Level: 1}})
	wantRefusedOptions(t, Options{SameDevice: true, Clock: &TimeControl{DaysPerMove: 1}})
	wantRefusedOptions(t, Options{Names: &SideNames{White: "Mia"}})
}
