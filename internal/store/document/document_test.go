package document_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/backup"
	"github.com/chessroom/chessroom/internal/dev/redistest"
	"github.com/chessroom/chessroom/internal/dev/storetest"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
	"github.com/chessroom/chessroom/internal/store/redisstore"
	"github.com/chessroom/chessroom/internal/store/sqlitestore"
)

// simul and simuls are all that a new kind of record needs.
type simul struct {
	Master string    `json:"master"`
	Boards []string  `json:"boards"`
	Starts time.Time `json:"starts"`
	Over   bool      `json:"over"`
}

var simuls = document.Kind[simul]{Name: "simul", Index: func(s simul) document.Index {
	index := document.Index{Owner: s.Master, Mentions: s.Boards, At: s.Starts}
	if !s.Over {
		index.Tags, index.Due = []string{"open"}, s.Starts
	}
	return index
}}

func join(player string) func(*simul) error {
	return func(s *simul) error {
		if !slices.Contains(s.Boards, player) {
			s.Boards = append(s.Boards, player)
		}
		return nil
	}
}

var backends = map[string]storetest.Backend{
	"sqlite": func(t testing.TB) func(bool) store.Store {
		dir := t.TempDir()
		return func(serving bool) store.Store {
			return need(sqlitestore.Open(t.Context(), dir, sqlitestore.Options{Serving: serving}))(t)
		}
	},
	"redis": func(t testing.TB) func(bool) store.Store {
		url := redistest.Start(t).URL()
		return func(serving bool) store.Store {
			return need(redisstore.Open(t.Context(), url, redisstore.Options{Serving: serving}))(t)
		}
	},
}

func need[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func onEachStore(t *testing.T, test func(*testing.T, *storetest.Fixture, *document.Collection[simul])) {
	for name, backend := range backends {
		t.Run(name, func(t *testing.T) {
			f := storetest.New(t, backend)
			test(t, f, simuls.In(f.Store, slog.Default()))
		})
	}
}

func idsWith(f *storetest.Fixture, c *document.Collection[simul], tag string) (ids []string) {
	for item, err := range c.All(f.Ctx, tag) {
		f.OK(err)
		ids = append(ids, item.ID)
	}
	return ids
}

func TestAKindIsFoundClaimedBackedUpAndErased(t *testing.T) {
	onEachStore(t, func(t *testing.T, f *storetest.Fixture, c *document.Collection[simul]) {
		friday := simul{Master: "ann", Starts: storetest.At(2)}
		f.Equal(need(c.Create(f.Ctx, "friday", friday))(t), friday)
		f.Equal(need(c.Create(f.Ctx, "friday", simul{Master: "bo"}))(t), friday)
		need(c.Create(f.Ctx, "monday", simul{Master: "bo", Boards: []string{"ann"}, Starts: storetest.At(1), Over: true}))(t)
		friday = need(c.Update(f.Ctx, "friday", join("cy")))(t)
		_, err := c.Update(f.Ctx, "sunday", join("cy"))
		f.Fails(err, store.ErrNotFound)
		f.AddPlayer("ann", "Ann")
		var file bytes.Buffer
		need(backup.Write(f.Ctx, &file, f.Store))(t)

		for _, backend := range backends {
			f := storetest.New(t, backend)
			need(backup.Restore(f.Ctx, f.Store, bytes.NewReader(file.Bytes())))(t)
			c := simuls.In(f.Store, slog.Default())
			f.Equal(need(c.Get(f.Ctx, "friday"))(t), friday)
			f.Equal(idsWith(f, c, ""), []string{"monday", "friday"})
			f.Equal(idsWith(f, c, "open"), []string{"friday"})
			f.Equal(idsWith(f, c, store.PlayerTag("cy")), []string{"friday"})
			f.Equal(need(c.Claim(f.Ctx, storetest.At(2), time.Second, 10))(t), []document.Item[simul]{{ID: "friday", Value: friday}})
			f.OK(f.Store.ErasePlayer(f.Ctx, "ann"))
			f.Equal(idsWith(f, c, ""), []string{"monday"})
		}
	})
}

func TestChangesFromTwoNodesAtOnceAreAllKept(t *testing.T) {
	onEachStore(t, func(t *testing.T, f *storetest.Fixture, c *document.Collection[simul]) {
		const players = 20
		nodes := []*document.Collection[simul]{c, simuls.In(f.Open(false), slog.Default())}
		need(c.Create(f.Ctx, "friday", simul{}))(t)
		var group errgroup.Group
		for i := range players {
			group.Go(func() error {
				_, err := nodes[i%2].Update(f.Ctx, "friday", join(fmt.Sprint(i)))
				return err
			})
		}
		f.OK(group.Wait())
		f.Equal(len(need(c.Get(f.Ctx, "friday"))(t).Boards), players)
	})
}

// forgetful stores each write, and answers as Redis does when the write is sent again after a lost
// reply and another write.
type forgetful struct{ store.Store }

func (s forgetful) PutDoc(ctx context.Context, doc store.Doc, after store.Head) error {
	return errors.Join(s.Store.PutDoc(ctx, doc, after), store.ErrConflict)
}

func TestALostReplyThatLooksLikeAConflictWritesOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, f *storetest.Fixture, _ *document.Collection[simul]) {
		c := simuls.In(forgetful{f.Store}, slog.Default())
		need(c.Create(f.Ctx, "friday", simul{}))(t)
		f.Equal(need(c.Update(f.Ctx, "friday", join("ann")))(t).Boards, []string{"ann"})
		f.Equal(need(f.Store.Doc(f.Ctx, "simul", "friday"))(t).Head.Seq, int64(2))
	})
}

func TestAChangeCanRefuseOrRemove(t *testing.T) {
	onEachStore(t, func(t *testing.T, f *storetest.Fixture, c *document.Collection[simul]) {
		changes := make(chan string, 10)
		defer need(c.Watch(f.Ctx, "open", func(id string) { changes <- id }))(t)()
		f.PutDoc("another kind", "elsewhere", storetest.Tagged("open"))
		need(c.Create(f.Ctx, "friday", simul{}))(t)
		f.Equal(<-changes, "friday")
		defer need(c.WatchOne(f.Ctx, "friday", func() { changes <- "friday" }))(t)()

		_, err := c.Update(f.Ctx, "friday", func(s *simul) error {
			s.Over = true
			return store.ErrConflict // Its own error is not the store's, whatever it is.
		})
		f.Fails(err, store.ErrConflict)
		f.Equal(need(c.Get(f.Ctx, "friday"))(t).Over, false)
		need(c.Update(f.Ctx, "friday", func(*simul) error { return document.ErrRemove }))(t)
		f.Equal([]string{<-changes, <-changes}, []string{"friday", "friday"})
		_, err = c.Get(f.Ctx, "friday")
		f.Fails(err, store.ErrNotFound)
	})
}

func TestARecordThatCannotBeDecodedCostsOnlyItself(t *testing.T) {
	onEachStore(t, func(t *testing.T, f *storetest.Fixture, _ *document.Collection[simul]) {
		var log bytes.Buffer
		c := simuls.In(f.Store, slog.New(slog.NewTextHandler(&log, nil)))
		need(c.Create(f.Ctx, "good", simul{}))(t)
		f.PutDoc("simul", "bad", func(d *store.Doc) { d.Data = []byte(`{"boards": 3}`) })
		for range 2 {
			f.Equal(idsWith(f, c, ""), []string{"good"})
		}
		f.Equal(strings.Count(log.String(), "\n"), 1)
		_, err := c.Update(f.Ctx, "bad", join("ann"))
		f.Fails(err, store.ErrDamaged)
		f.OK(c.Delete(f.Ctx, "bad"))
		_, err = c.Get(f.Ctx, "bad")
		f.Fails(err, store.ErrNotFound)
	})
}
