package document_test

import (
	"context"
	"log/slog"
	"maps"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/dev/storetest"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
)

// masters is what an owner might derive: each open simul's master.
type masters struct {
	byID    map[string]string
	decoded int
}

func (m *masters) take(id string, s *simul) {
	if delete(m.byID, id); s != nil {
		m.byID[id] = s.Master
		m.decoded++
	}
}

func TestAMirrorFollowsATag(t *testing.T) {
	onEachStore(t, func(t *testing.T, f *storetest.Fixture, c *document.Collection[simul]) {
		need(c.Create(f.Ctx, "friday", simul{Master: "ann"}))(t)
		mirror, stop, err := c.Mirror(f.Ctx, "open")
		f.OK(err)
		defer stop()
		seen := masters{byID: map[string]string{}}
		await := func(want map[string]string) {
			for f.OK(mirror.Sync(f.Ctx, seen.take)); !maps.Equal(seen.byID, want); f.OK(mirror.Sync(f.Ctx, seen.take)) {
				f.OK(f.Ctx.Err())
				time.Sleep(time.Millisecond)
			}
		}
		await(map[string]string{"friday": "ann"})
		need(c.Create(f.Ctx, "monday", simul{Master: "bo"}))(t)
		await(map[string]string{"friday": "ann", "monday": "bo"})
		need(c.Update(f.Ctx, "friday", func(s *simul) error { s.Over = true; return nil }))(t)
		await(map[string]string{"monday": "bo"})
		f.OK(c.Delete(f.Ctx, "monday"))
		await(map[string]string{})
		f.Equal(seen.decoded, 2)
	})
}

// deafStore passes on no notice, and leaves it to a test to say that some were missed.
type deafStore struct {
	store.Store
	hear func(store.Notice)
}

func (d *deafStore) WatchTopic(_ context.Context, _ string, hear func(store.Notice)) (func(), error) {
	d.hear = hear
	return func() {}, nil
}

func TestAMirrorMakesUpForLostNoticesAndFailedReads(t *testing.T) {
	onEachStore(t, func(t *testing.T, f *storetest.Fixture, c *document.Collection[simul]) {
		for _, id := range []string{"friday", "monday"} {
			need(c.Create(f.Ctx, id, simul{Master: "ann"}))(t)
		}
		deaf, seen := &deafStore{Store: f.Store}, masters{byID: map[string]string{}}
		mirror, _, err := simuls.In(deaf, slog.Default()).Mirror(f.Ctx, "open")
		f.OK(err)
		f.OK(mirror.Sync(f.Ctx, seen.take))

		f.OK(c.Delete(f.Ctx, "friday"))
		need(c.Create(f.Ctx, "sunday", simul{Master: "bo"}))(t)
		deaf.hear(store.Notice{Kind: store.Missed})
		over, cancel := context.WithCancel(f.Ctx)
		cancel()
		if mirror.Sync(over, seen.take) == nil {
			t.Fatal("a read succeeded with no time for it")
		}
		f.OK(mirror.Sync(f.Ctx, seen.take))
		f.Equal(seen.byID, map[string]string{"monday": "ann", "sunday": "bo"})
		f.Equal(seen.decoded, 3)
	})
}
