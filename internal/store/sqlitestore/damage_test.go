package sqlitestore

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/dev/storetest"
	"github.com/chessroom/chessroom/internal/store"
)

func TestADamagedValueCostsOnlyItself(t *testing.T) {
	f, s, _ := newFixture(t)
	f.CheckDamage(func() {
		f.OK(s.write(f.Ctx, func(tx *txn) error {
			return tx.exec(`UPDATE listings SET shelf = 1.5 WHERE room = 'waiting'; UPDATE games SET players = '[' WHERE id = 'plain';
				UPDATE players SET created = 'then' WHERE id = 'bo'; UPDATE docs SET tags = '[' WHERE id = 'spring';`)
		}))
	})
}

// closedClub returns the database of a club whose games fill several pages, and its dump.
func closedClub(t *testing.T) (*storetest.Fixture, []byte, []store.Record) {
	f, s, dir := newFixture(t)
	f.Populate()
	f.Append("room", func(c *store.Change) {
		for i := range 30 {
			c.Games.Put = append(c.Games.Put, store.Game{ID: fmt.Sprint(i), Data: fmt.Appendf(nil, "<game %d>%500s", i, "")})
		}
	})
	records := f.Dump()
	f.OK(s.Close())
	return f, contentOf(f, dir, FileName), records
}

func withPageSpoilt(database []byte, page int) []byte {
	spoilt := slices.Clone(database)
	clear(spoilt[page*pageBytes:][:pageBytes])
	return spoilt
}

// keyOf returns what a salvage calls a record by.
func keyOf(record store.Record) string {
	switch r := record.(type) {
	case store.Doc:
		return fmt.Sprintf("%q", r.Kind+"/"+r.ID)
	case store.RoomRecord:
		return fmt.Sprintf("%q", r.Key)
	case store.GameRecord:
		return fmt.Sprintf("%q", r.ID)
	case store.PlayerRecord:
		return fmt.Sprintf("%q", r.ID)
	}
	return "outages"
}

func TestASalvageKeepsOrNamesEverythingWhicheverPageIsDamaged(t *testing.T) {
	t.Parallel()
	f, database, want := closedClub(t)
	schemaPages, partLosses := 0, 0
	for page := range len(database) / pageBytes {
		s, err := Open(f.Ctx, folderWith(f, withPageSpoilt(database, page), nil), Options{})
		if err != nil {
			schemaPages++
			continue
		}
		f.Store = s
		got, lost := f.Salvage()
		f.OK(s.Close())
		named := strings.Join(lost, "\n")
		for _, record := range want {
			kept := slices.ContainsFunc(got, func(r store.Record) bool { return reflect.DeepEqual(r, record) })
			room, _ := record.(store.RoomRecord)
			if !kept && !strings.Contains(named, keyOf(record)) && (room.Games == nil || !strings.Contains(named, room.Games[0].ID)) {
				t.Errorf("page %d: %+v is neither kept nor among %q", page, record, lost)
			}
		}
		if strings.Contains(named, "unknown number") {
			t.Errorf("page %d: with one page damaged, every row has a name: %q", page, lost)
		}
		if games := strings.Count(named, "game"); games > 0 && games < 10 {
			partLosses++
		}
	}
	if schemaPages > 4 || partLosses < 4 {
		t.Errorf("%d pages kept the file from opening, and %d cost only a few games", schemaPages, partLosses)
	}
}

type lines chan string

func (l lines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func TestADamagedPageIsLoggedAtStart(t *testing.T) {
	f, database, _ := closedClub(t)
	page := bytes.Index(database, []byte("<game 15>")) / pageBytes
	log := make(lines, 10)
	s, err := Open(f.Ctx, folderWith(f, withPageSpoilt(database, page), nil), Options{Serving: true, Log: slog.New(slog.NewTextHandler(log, nil))})
	f.OK(err)
	defer s.Close()
	if line := <-log; !strings.Contains(line, "damaged") || !strings.Contains(line, "--salvage") {
		t.Errorf("the log says %q", line)
	}
	_, err = s.Game(f.Ctx, "15")
	f.Fails(err, store.ErrDamaged)
	f.Fails(s.Dump(f.Ctx, func(store.Record) error { return nil }), store.ErrDamaged)
}

func TestAnEmptiedDatabaseIsNotTakenForANewOne(t *testing.T) {
	f, _, _ := newFixture(t)
	for _, options := range []Options{{Serving: true}, {}, {Existing: true}} {
		for _, database := range []string{"", "S"} {
			dir := folderWith(f, []byte(database), []byte("the last moves"))
			_, err := Open(f.Ctx, dir, options)
			f.Fails(err, ErrEmptied)
			f.OK(os.Remove(dir + "/" + lockName)) // The journal is a sign too.
			_, err = Open(f.Ctx, dir, options)
			f.Fails(err, ErrEmptied)
			f.Equal(string(contentOf(f, dir, FileName+"-wal")), "the last moves")
		}
	}
	dir := folderWith(f, nil, nil)
	_, err := Open(f.Ctx, dir, Options{Serving: true})
	f.Fails(err, ErrEmptied)
	f.OK(os.Remove(dir + "/" + lockName)) // as a first start leaves it, if it is killed at once
	storetest.New(t, in(dir)).IsEmpty()
}

func TestErasedDocumentsLeaveTheFiles(t *testing.T) {
	f, s, dir := newFixture(t)
	const players = 500
	secret := func(i int) []byte { return fmt.Appendf(nil, "<secret %d>", i) }
	random := rand.New(rand.NewPCG(1, 2))
	f.OK(s.write(f.Ctx, func(tx *txn) (err error) {
		for n := range 4 * players {
			i := n % players
			data := append(secret(i), bytes.Repeat([]byte("x"), random.IntN(300))...)
			err = errors.Join(err, tx.putDoc(store.Doc{Kind: "progress", ID: fmt.Sprint(i), Data: data, Tags: []string{store.OwnerTag(fmt.Sprint(i))}}))
		}
		return err
	}))
	f.OK(s.emptyJournal(f.Ctx))
	files, copied := readFiles(t, dir), 0
	for bytes.Count(files, secret(copied)) < 2 {
		if copied++; copied == players {
			t.Fatal("SQLite left no stale copy, so this proves nothing")
		}
	}
	f.AddPlayer(fmt.Sprint(copied), "Sam")
	f.OK(s.ErasePlayer(f.Ctx, fmt.Sprint(copied)))
	files = readFiles(t, dir)
	for i := range players {
		f.Equal(bytes.Contains(files, secret(i)), i != copied)
	}
}

func TestAListOfDocumentsReadsOnlyItsPage(t *testing.T) {
	f, s, _ := newFixture(t)
	for _, oldestFirst := range []bool{false, true} {
		steps, err := list(s.reads.session(f.Ctx), func(step *string) []any { return []any{new(int), new(int), new(int), step} },
			"EXPLAIN QUERY PLAN "+listDocsQuery(oldestFirst), "tag", "kind", 0, "")
		f.OK(err)
		if plan := strings.Join(steps, "; "); len(steps) != 2 || strings.Contains(plan, "SCAN") || !strings.Contains(plan, "tag=? AND kind=? AND (at,id)") {
			t.Errorf("the plan is %s", plan)
		}
	}
}

func TestAWriteThatMeetsADamagedPageSaysSo(t *testing.T) {
	f, database, _ := closedClub(t)
	page := bytes.Index(database, []byte("<game 15>")) / pageBytes
	s, err := Open(f.Ctx, folderWith(f, withPageSpoilt(database, page), nil), Options{})
	f.OK(err)
	defer s.Close()
	f.Fails(s.write(f.Ctx, func(tx *txn) error { return tx.exec("UPDATE games SET data = 'x' WHERE id = '15'") }), store.ErrDamaged)
}
