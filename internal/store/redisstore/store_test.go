package redisstore

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/dev/redistest"
	"github.com/chessroom/chessroom/internal/dev/storetest"
	"github.com/chessroom/chessroom/internal/store"
)

// at is the backend on the Redis at url.
func at(url string) storetest.Backend {
	return func(t testing.TB) func(bool) store.Store {
		return func(serving bool) store.Store {
			s, err := Open(t.Context(), url, Options{Serving: serving})
			if err != nil {
				t.Fatal(err)
			}
			return s
		}
	}
}

func standalone(t testing.TB) func(bool) store.Store { return at(redistest.Start(t).URL())(t) }

func newFixture(t *testing.T, options ...redistest.Option) (*storetest.Fixture, *redistest.Server) {
	t.Parallel()
	server := redistest.Start(t, options...)
	return storetest.New(t, at(server.URL())), server
}

func slow(t *testing.T) {
	if os.Getenv("CHESSROOM_SLOW") != "1" {
		t.Skip("slow: set CHESSROOM_SLOW=1")
	}
}

func TestConformance(t *testing.T) {
	t.Parallel()
	storetest.Run(t, func(t testing.TB) func(bool) store.Store {
		t.(*testing.T).Parallel()
		return standalone(t)
	})
}

func BenchmarkAppend(b *testing.B)   { storetest.BenchmarkAppend(b, standalone) }
func BenchmarkListDocs(b *testing.B) { storetest.BenchmarkListDocs(b, standalone) }
func BenchmarkLobby(b *testing.B)    { storetest.BenchmarkLobby(b, standalone) }

func TestACrashOfRedisLosesNothingAndNeedsNoHelp(t *testing.T) {
	f, server := newFixture(t)
	ear := f.Watch("room")
	first := f.Append("room")
	ear.Hears(storetest.Appended(first))

	server.Kill()
	f.Unavailable(f.Store.Ping(f.Ctx))
	f.Unavailable(f.Store.Append(f.Ctx, f.Next("room")))
	_, err := f.Store.Heartbeat(f.Ctx, "node", store.Lasting)
	f.Unavailable(err)
	_, err = f.Store.Game(f.Ctx, "game")
	f.Unavailable(err)
	_, _, err = f.Store.Listings(f.Ctx, "", 10)
	f.Unavailable(err)

	server.Restart()
	ear.Hears(store.Notice{Kind: store.Missed})
	f.Eventually(func() error { return f.Store.Ping(f.Ctx) })
	second := f.Append("room")
	ear.Hears(storetest.Appended(second))
	f.Equal(f.Read("room"), []store.Entry{first.Entry, second.Entry})
}

func TestForgottenScriptsAreSentAgain(t *testing.T) {
	f, server := newFixture(t)
	for range 3 {
		f.Append("room")
		f.Beat("node")
		server.MustDo("script", "flush")
	}
	f.Equal(len(f.Read("room")), 3)
}

func TestADroppedSubscriptionIsReportedAndRenewed(t *testing.T) {
	f, server := newFixture(t)
	ear := f.Watch("room")
	server.MustDo("client", "kill", "type", "pubsub")
	ear.Hears(store.Notice{Kind: store.Missed})
	ear.Hears(storetest.Appended(f.Append("room")))
}

func TestRoomsThatHaveGoneLeaveNoKeysOrChannels(t *testing.T) {
	f, server := newFixture(t)
	stop, err := f.Store.WatchRoom(f.Ctx, "room", func(store.Notice) {})
	f.OK(err)
	game := store.Game{ID: "game", Room: "room", Players: []string{"ann"}}
	change := f.Append("room", func(c *store.Change) {
		c.Listing, c.Games.Put = &store.Listing{Pool: "pool"}, []store.Game{game}
	})
	f.Beat("node")
	f.OK(f.Store.SetVisitors(f.Ctx, "node", "room", []store.Visitor{{ID: "ann", Seated: true}}))
	f.OK(f.Store.SetOnline(f.Ctx, "node", []string{"ann"}, nil))
	f.OK(f.Store.Say(f.Ctx, "room", store.ChatLine{ID: "1", Player: "ann"}))

	f.OK(f.Store.Delete(f.Ctx, store.Removal{Room: "room", After: change.Entry.Head, Games: store.GameChanges{Drop: []store.Game{game}}}))
	f.OK(f.Store.Retire(f.Ctx, "node"))
	stop()
	server.MustDo("del", shared.key(formatKey), shared.key(lastBeatKey))
	f.Equal(server.MustDo("keys", "*"), []any{})
	f.Eventually(func() error {
		if channels := texts(server.MustDo("pubsub", "channels")); len(channels) > 0 {
			return fmt.Errorf("subscribed to %q", channels)
		}
		return nil
	})
}

func TestADeadlineHoldsWhenRedisHangs(t *testing.T) {
	f, server := newFixture(t)
	server.MustDo("client", "pause", time.Hour.Milliseconds(), "write")
	ctx, cancel := context.WithTimeout(f.Ctx, 50*time.Millisecond)
	defer cancel()
	change := f.Next("room")
	f.Fails(f.Store.Append(ctx, change), context.DeadlineExceeded)

	// The append may yet land, so the caller sends it again.
	server.MustDo("client", "unpause")
	f.OK(f.Store.Append(f.Ctx, change))
	f.Equal(f.Read("room"), []store.Entry{change.Entry})
}

func TestFullMemoryRefusesWritesWhole(t *testing.T) {
	f, server := newFixture(t)
	first := f.Append("room")
	server.MustDo("config", "set", "maxmemory", 1)
	change := f.Next("room")
	change.Checkpoint, change.Listing = true, &store.Listing{}
	f.Unavailable(f.Store.Append(f.Ctx, change))
	_, err := f.Store.Heartbeat(f.Ctx, "node", store.Lasting)
	f.Unavailable(err)
	f.Equal(f.Read("room"), []store.Entry{first.Entry})

	server.MustDo("config", "set", "maxmemory", 0)
	f.OK(f.Store.Append(f.Ctx, change))
}

func TestALeaseThatWasLostIsReportedAfterAFailedHeartbeat(t *testing.T) {
	f, server := newFixture(t)
	f.Beat("node")
	f.OK(f.Open(true).Retire(f.Ctx, "node"))
	server.MustDo("set", shared.key(restoringKey), 1)
	_, err := f.Store.Heartbeat(f.Ctx, "node", store.Lasting) // takes the leases, and then fails
	f.Unavailable(err)
	server.MustDo("del", shared.key(restoringKey))
	f.Equal(f.Beat("node").NewLease, true)
}

func TestDatabasesOfOneServerDoNotHearEachOther(t *testing.T) {
	f, server := newFixture(t)
	ear := f.Watch("room")
	other := storetest.New(t, at(server.URL()+"/1"))
	other.Append("another room")
	other.Append("room")
	ear.Hears(storetest.Appended(f.Append("room")))
}

func TestANewerFormatIsRefused(t *testing.T) {
	f, server := newFixture(t)
	server.MustDo("incr", shared.key(formatKey))
	_, err := Open(f.Ctx, server.URL(), Options{})
	f.Fails(err, store.ErrNewerFormat)
}

func TestARestoreThatWasKilledIsNotServedAndCanBeRepeated(t *testing.T) {
	f, server := newFixture(t)
	killed := f.Open(false)
	err := killed.Restore(f.Ctx, func(yield func(store.Record, error) bool) {
		for i := range pageSize {
			yield(store.PlayerRecord{Player: store.Player{ID: fmt.Sprint(i)}}, nil)
		}
		f.OK(killed.Close())
	})
	f.Unavailable(err)
	_, err = Open(f.Ctx, server.URL(), Options{Serving: true})
	f.Fails(err, errRestoring)
	f.Fails(f.Store.Dump(f.Ctx, nil), errRestoring)
	f.Unavailable(f.Store.Restore(f.Ctx, nil)) // It might still be running.

	server.MustDo("del", shared.key(restoreLockKey)) // as time would
	f.Populate()
	whole := storetest.New(t, standalone)
	whole.Populate()
	f.Equal(f.Dump(), whole.Dump())
	f.Open(true)
}

func TestUnsafeSettingsAreWarnedOf(t *testing.T) {
	t.Parallel()
	for config, want := range map[string]string{
		"":                             "",
		"maxmemory-policy allkeys-lru": "setting=maxmemory-policy is=allkeys-lru",
		"appendfsync everysec":         "setting=appendfsync is=everysec",
		"appendonly no":                "setting=appendonly is=no",
		`rename-command CONFIG ""`:     "cannot check",
	} {
		var log bytes.Buffer
		url := redistest.Start(t, redistest.Config(config)).URL()
		s, err := Open(t.Context(), url, Options{Serving: true, Log: slog.New(slog.NewTextHandler(&log, nil))})
		if err != nil {
			t.Fatal(err)
		}
		_ = s.Close()
		if got := log.String(); !strings.Contains(got, want) || strings.Count(got, "\n") != min(1, len(want)) {
			t.Errorf("with %q the log is %q, want %q", config, got, want)
		}
	}
}

func FuzzFieldsRoundTrip(f *testing.F) {
	f.Add("", "1:a", "A1:11:a2:{}")
	f.Add("-1:", "\xff", "C99999999999999999999:")
	f.Fuzz(func(t *testing.T, a, b, message string) {
		got, err := unpack(pack(a, b), (*fields).remaining)
		if err != nil || len(got) != 2 || got[0] != a || got[1] != b {
			t.Errorf("%q and %q came back as %q (error: %v)", a, b, got, err)
		}
		if notice := parseNotice(message); notice.Kind > store.Announced {
			t.Errorf("%q was read as %+v", message, notice)
		}
	})
}
