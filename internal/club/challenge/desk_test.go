package challenge

import (
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// openChallenge returns Ann's to Bo, at a desk whose time passes only by wait.
func openChallenge(t *testing.T) (d *Desk, id string, wait func(time.Duration)) {
	log := slog.New(slog.DiscardHandler)
	b, err := backend.Open(t.Context(), backend.Config{DataDir: t.TempDir(), Serving: true, Log: log})
	must(t, err)
	service, err := rooms.New(t.Context(), b, rooms.Config{Log: log})
	must(t, err)
	t.Cleanup(func() { must(t, errors.Join(service.Close(), b.Close())) })

	now := time.Now()
	d = newDesk(Config{Store: b.Store, Node: b.Node, Arranger: b.Arranger, Log: log})
	d.now = func() time.Time { return now }
	c, err := draft(store.Player{ID: "ann"}, store.Player{ID: "bo"}, Options{}, now)
	must(t, err)
	_, err = d.records.Create(t.Context(), c.ID, c)
	must(t, err)
	return d, c.ID, func(while time.Duration) {
		now = now.Add(while)
		must(t, d.tendDue(t.Context()))
	}
}

func TestAChallengeExpiresAndIsThenForgotten(t *testing.T) {
	d, id, wait := openChallenge(t)
	for _, step := range []struct {
		wait time.Duration
		want Status
	}{{liveWait - time.Second, Open}, {time.Second, Expired}, {keptFor - time.Second, Expired}, {time.Second, ""}} {
		wait(step.wait)
		if stored, _ := d.records.Get(t.Context(), id); stored.Status != step.want {
			t.Fatalf("after %v more it is stored as %q, want %q", step.wait, stored.Status, step.want)
		}
	}
}

func TestAChallengesGameIsOpenedThoughItsNodeDiedOnAccepting(t *testing.T) {
	d, id, wait := openChallenge(t)
	_, err := d.answer(t.Context(), "bo", id, Accepted, "")
	must(t, err)
	wait(time.Hour)
	outcome, err := d.cfg.Arranger.Outcome(t.Context(), id)
	must(t, err)
	if c, err := d.Get(t.Context(), "ann", id); err != nil || c.Room != outcome.Room {
		t.Errorf("the challenge is %+v (%v), and its game is in %q", c, err, outcome.Room)
	}
}
