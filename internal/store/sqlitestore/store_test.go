package sqlitestore

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/chessroom/chessroom/internal/dev/storetest"
	"github.com/chessroom/chessroom/internal/store"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func backend(t testing.TB) func(bool) store.Store {
	return in(filepath.Join(t.TempDir(), "a folder #1, 100%"))(t)
}

// in is the backend on a folder.
func in(dir string) storetest.Backend {
	return func(t testing.TB) func(bool) store.Store {
		return func(serving bool) store.Store {
			s, err := Open(t.Context(), dir, Options{Serving: serving})
			if err != nil {
				t.Fatal(err)
			}
			return s
		}
	}
}

func newFixture(t *testing.T) (f *storetest.Fixture, s *Store, dir string) {
	f = storetest.New(t, backend)
	s = f.Store.(*Store)
	return f, s, filepath.Dir(s.path)
}

func TestConformance(t *testing.T) {
	storetest.Run(t, func(t testing.TB) func(bool) store.Store {
		t.(*testing.T).Parallel()
		return backend(t)
	})
}

func BenchmarkAppend(b *testing.B)   { storetest.BenchmarkAppend(b, backend) }
func BenchmarkListDocs(b *testing.B) { storetest.BenchmarkListDocs(b, backend) }
func BenchmarkLobby(b *testing.B)    { storetest.BenchmarkLobby(b, backend) }

func TestOneServerToAFolder(t *testing.T) {
	f, s, dir := newFixture(t)
	_, err := Open(f.Ctx, dir, Options{Serving: true})
	f.Fails(err, ErrInUse)
	f.Append("room")
	f.OK(s.Close())
	f.Open(true)
}

func TestANewServerEndsTheLeasesOfTheLast(t *testing.T) {
	f, s, _ := newFixture(t)
	f.Append("room")
	f.Beat("old")
	f.OK(s.SetVisitors(f.Ctx, "old", "room", []store.Visitor{{ID: "ann", Seated: true}}))
	last := f.Beat("old")
	f.OK(s.Close())

	f.Store = f.Open(true)
	f.Beat("new")
	presence, err := f.Store.Presence(f.Ctx, "room")
	f.OK(err)
	f.Equal(presence.Online, []string{})
	f.Equal(presence.Since["ann"], last.Now)
}

func TestANewerFormatIsRefused(t *testing.T) {
	f, s, dir := newFixture(t)
	f.OK(s.write(f.Ctx, func(tx *txn) error { return tx.exec(fmt.Sprint("PRAGMA user_version = ", store.FormatVersion+1)) }))
	_, err := Open(f.Ctx, dir, Options{})
	f.Fails(err, store.ErrNewerFormat)
}

func TestAnUnusableFolderIsNamedInOneLine(t *testing.T) {
	notADatabase := t.TempDir()
	file := filepath.Join(notADatabase, FileName)
	if err := os.WriteFile(file, bytes.Repeat([]byte("text "), 1000), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{notADatabase, filepath.Join(file, "below a file")} {
		_, err := Open(t.Context(), dir, Options{Serving: true})
		if err == nil || !strings.Contains(err.Error(), dir) || strings.Contains(err.Error(), "\n") {
			t.Errorf("opening %s: %v", dir, err)
		}
	}
}

func TestAFailingWriteFailsAlone(t *testing.T) {
	f, s, _ := newFixture(t)
	const bad = 3
	errBroken := errors.New("broken")
	ear := f.Watch("room")
	var batch []*write
	for i := range 7 {
		batch = append(batch, &write{ctx: f.Ctx, done: make(chan struct{}, 1), apply: func(tx *txn) error {
			tx.notify(roomTopic("room"), store.Notice{Kind: store.PlayerChanged, Player: fmt.Sprint(i)})
			if err := tx.addPlayer(store.Player{ID: fmt.Sprint(i)}); err != nil || i != bad {
				return err
			}
			return errBroken
		}})
	}
	s.settle(batch) // The writer is idle.

	for i, w := range batch {
		stored, err := s.Players(f.Ctx, []string{fmt.Sprint(i)})
		f.OK(err)
		if i == bad {
			f.Fails(w.result, errBroken)
			f.Equal(len(stored), 0)
			continue
		}
		f.OK(w.result)
		f.Equal(len(stored), 1)
		ear.Hears(store.Notice{Kind: store.PlayerChanged, Player: fmt.Sprint(i)})
	}
}

func TestACallerNeedNotWaitForAStalledWriter(t *testing.T) {
	f, s, _ := newFixture(t)
	ctx, cancel := context.WithCancel(f.Ctx)
	release := make(chan struct{})
	err := s.write(ctx, func(*txn) error {
		cancel()
		<-release
		return nil
	})
	close(release)
	f.Fails(err, context.Canceled)
	f.Append("room")
}

func TestErasedNamesLeaveTheFiles(t *testing.T) {
	f, s, dir := newFixture(t)
	const players = 1500
	secret := func(id string) string { return "<secret " + id + ">" }
	// Rows that grow and shrink make SQLite move them about, which leaves stale copies behind.
	random := rand.New(rand.NewPCG(1, 2))
	f.OK(s.write(f.Ctx, func(tx *txn) (err error) {
		for i := range players {
			err = errors.Join(err, tx.addPlayer(store.Player{ID: fmt.Sprint(i), Name: secret(fmt.Sprint(i))}))
		}
		for range 3 * players {
			id := fmt.Sprint(random.IntN(players))
			err = errors.Join(err, tx.updatePlayer(id, "name = ?", secret(id)+strings.Repeat("x", random.IntN(100))))
		}
		return err
	}))
	f.OK(s.emptyJournal(f.Ctx))
	copies, worst := map[string]int{}, "0"
	for _, match := range regexp.MustCompile(secret(`(\d+)`)).FindAllSubmatch(readFiles(t, dir), -1) {
		if id := string(match[1]); copies[id] >= copies[worst] {
			worst = id
		}
		copies[string(match[1])]++
	}
	f.Equal(copies[worst] > 1, true)
	f.Append("room")
	f.OK(s.Say(f.Ctx, "room", store.ChatLine{ID: "id", Player: worst, Text: secret(worst)}))

	f.OK(f.Open(false).ErasePlayer(f.Ctx, worst))
	files := readFiles(t, dir)
	for id := range copies {
		if found := bytes.Contains(files, []byte(secret(id))); found == (id == worst) {
			t.Errorf("player %s is in the files: %v", id, found)
		}
	}
}

func readFiles(t *testing.T, dir string) []byte {
	t.Helper()
	var all []byte
	for _, name := range []string{FileName, FileName + "-wal"} {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, content...)
	}
	return all
}

func TestDroppedEntriesLeaveTheTable(t *testing.T) {
	f, s, _ := newFixture(t)
	rows := func() (count int) {
		f.OK(s.reads.session(f.Ctx).get("SELECT count(*) FROM entries", nil, &count))
		return count
	}
	for range 3 {
		f.Append("one")
		f.Append("two")
	}
	f.Append("one", func(c *store.Change) { c.Checkpoint = true })
	f.Equal(rows(), 1+3)
	f.OK(s.Delete(f.Ctx, store.Removal{Room: "two", After: f.Next("two").After}))
	f.Equal(rows(), 1)
}

// A read that was left open would keep the journal from ever being emptied.
func TestReadsThatAreGivenUpHoldNothing(t *testing.T) {
	f, s, _ := newFixture(t)
	for range 50 {
		f.Append("room")
	}
	for wait := range 1000 {
		ctx, cancel := context.WithTimeout(f.Ctx, time.Duration(wait%200)*time.Microsecond)
		_, _ = s.Read(ctx, "room", 1)
		cancel()
	}
	f.Append("room")
	f.OK(s.emptyJournal(f.Ctx))
	f.Equal(len(f.Read("room")), 51)
}
