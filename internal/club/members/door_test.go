package members

import (
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/players"
)

// The rest is tested through the API, in package server. This needs a clock that can be moved.
func TestTheDoorShutsAfterAnHourAndANameIsFreeTheNextDay(t *testing.T) {
	ctx := t.Context()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	b, err := backend.Open(ctx, backend.Config{DataDir: t.TempDir(), Serving: true})
	must(err)
	defer b.Close()
	roster := New(b.Store, b.Players, slog.Default())
	const behind = -8 * time.Hour
	clock := time.Date(2100, 3, 1, 15, 30, 0, 0, time.FixedZone("", int(behind.Seconds()))) // 23:30 in UTC
	roster.now = func() time.Time { return clock }
	cards, _, err := roster.Add(ctx, Intake{Names: []string{"Ann"}})
	must(err)
	open := func() string {
		must(roster.OpenDoor(ctx, []string{cards[0].ID}, behind))
		door, err := roster.Door(ctx)
		must(err)
		return door.Code
	}
	tap := func(code string) (players.Grant, error) { return roster.TakeName(ctx, code, cards[0].ID) }

	code := open()
	clock = clock.Add(time.Hour - time.Second)
	grant, err := tap(code)
	if midnight := time.Date(2100, 3, 2, 0, 0, 0, 0, clock.Location()); err != nil || !grant.Ends.Equal(midnight) {
		t.Errorf("the sign-in ends at %v (error: %v)", grant.Ends, err)
	}
	clock = clock.Add(time.Second)
	if _, err := roster.NamesAtDoor(ctx, code); !errors.Is(err, ErrDoorShut) {
		t.Errorf("after an hour: %v", err)
	}
	if _, err := tap(open()); !errors.Is(err, ErrNameTaken) {
		t.Errorf("at a second opening that day: %v", err)
	}
	clock = grant.Ends
	_, err = tap(open())
	must(err)
}
