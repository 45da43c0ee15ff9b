package sqlitestore

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// withLog gives a statement the table log: the entries of room ?1 from seq ?2 onwards.
const withLog = `WITH RECURSIVE log AS (
	SELECT e.* FROM rooms JOIN entries e ON e.n = rooms.last WHERE key = ?1 AND e.seq >= ?2
	UNION ALL
	SELECT e.* FROM log JOIN entries e ON e.n = log.previous WHERE log.seq > ?2) `

const selectLog = withLog + "SELECT seq, id, data FROM log ORDER BY seq"

func entryColumns(e *store.Entry) []any { return []any{&e.Seq, &e.ID, &e.Data} }

// Append implements [store.Logs].
func (s *Store) Append(ctx context.Context, change store.Change) error {
	if err := change.Check(); err != nil {
		return err
	}
	if change.OnlyExtends() {
		// This refuses an entry that is held already, which the rest of Append can tell.
		if err := s.extend(ctx, &change); !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
	return s.appendWhole(ctx, change)
}

func (s *Store) appendWhole(ctx context.Context, change store.Change) error {
	return s.write(ctx, func(tx *txn) error {
		err := tx.needNewGame(change.NewGame)
		if err == nil {
			err = tx.addEntry(change.Room, change.After, change.Entry, change.Deadline)
		}
		if isRefusal(err) {
			return tx.refuseUnlessHeld(err, change.Room, change.Entry.Head)
		}
		if err != nil {
			return err
		}
		if change.Checkpoint {
			if err := tx.keepOnlyLastEntry(change.Room); err != nil {
				return err
			}
		}
		if err := tx.putListing(change.Room, change.Listing); err != nil {
			return err
		}
		tx.notifyOfEntry(&change)
		change.Games.Notices(tx.announce)
		return tx.changeGames(change.Games)
	})
}

// The compare-and-set is insertEntry, then advanceRoom, and advanceAndWake if that changes no row.
// OR FAIL spares SQLite a journal for each statement; the transaction is undone whole anyway.
const (
	insertEntry = `INSERT OR FAIL INTO entries (previous, seq, id, data)
		SELECT last, ?, ?, ? FROM rooms WHERE key = ? AND seq = ? AND head = ?`
	advance        = "UPDATE OR FAIL rooms SET seq = ?1, head = ?2, last = last_insert_rowid(), deadline = ?3"
	advanceRoom    = advance + " WHERE key = ?4 AND wake <= ?3"
	advanceAndWake = advance + ", wake = ?3 WHERE key = ?4"
)

// addEntry extends a room's log or begins it, or returns [store.ErrConflict].
func (tx *txn) addEntry(room string, after store.Head, entry store.Entry, deadline time.Time) error {
	if after == (store.Head{}) {
		err := tx.changeOr(store.ErrConflict,
			"INSERT INTO rooms (key, seq, head, deadline, wake) VALUES (?1, 0, '', ?2, ?2) ON CONFLICT DO NOTHING",
			room, deadline.UnixMilli())
		if err != nil {
			return err
		}
	}
	return tx.db.directly(tx.ctx, func(d *direct) error { return d.addEntry(room, after, entry, deadline) })
}

func (d *direct) addEntry(room string, after store.Head, entry store.Entry, deadline time.Time) error {
	seq, id, key := driver.Value(entry.Seq), driver.Value(entry.ID), driver.Value(room)
	if changed, err := d.change(insertEntry, seq, id, entry.Data, key, after.Seq, after.ID); err != nil || changed == 0 {
		return cmp.Or(err, store.ErrConflict)
	}
	due := driver.Value(deadline.UnixMilli())
	if changed, err := d.change(advanceRoom, seq, id, due, key); err != nil || changed > 0 {
		return err
	}
	_, err := d.change(advanceAndWake, seq, id, due, key)
	return err
}

// extendLog makes a change that only extends a log.
func (tx *txn) extendLog(d *direct, change *store.Change) error {
	err := d.addEntry(change.Room, change.After, change.Entry, change.Deadline)
	if err == nil {
		tx.notifyOfEntry(change)
	}
	return err
}

func (tx *txn) notifyOfEntry(change *store.Change) {
	tx.notify(roomTopic(change.Room), store.Notice{Kind: store.Appended, After: change.After, Entry: change.Entry})
}

func (tx *txn) refuseUnlessHeld(refusal error, room string, entry store.Head) error {
	err := tx.get(withLog+"SELECT 1 FROM log WHERE seq = ?2 AND id = ?3", args{room, entry.Seq, entry.ID}, new(int))
	if errors.Is(err, store.ErrNotFound) {
		return refusal
	}
	return err
}

func (tx *txn) keepOnlyLastEntry(room string) error {
	if err := tx.exec(withLog+"DELETE FROM entries WHERE n IN (SELECT previous FROM log)", room, 0); err != nil {
		return err
	}
	return tx.exec("UPDATE entries SET previous = NULL WHERE n = (SELECT last FROM rooms WHERE key = ?)", room)
}

// needRoom returns [store.ErrNotFound] for a room that does not exist.
func (s session) needRoom(room string) error {
	return s.get("SELECT 1 FROM rooms WHERE key = ?", args{room}, new(int))
}

// Read implements [store.Logs].
func (s *Store) Read(ctx context.Context, room string, seq int64) ([]store.Entry, error) {
	return s.reads.session(ctx).entries(room, seq)
}

func (s session) entries(room string, seq int64) ([]store.Entry, error) {
	return list(s, entryColumns, selectLog, room, seq)
}

// Delete implements [store.Logs].
func (s *Store) Delete(ctx context.Context, removal store.Removal) error {
	return s.write(ctx, func(tx *txn) error {
		var head store.Head
		err := tx.get("SELECT seq, head FROM rooms WHERE key = ?", args{removal.Room}, &head.Seq, &head.ID)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		if head != removal.After {
			return store.ErrConflict
		}
		if err := tx.exec(withLog+"DELETE FROM entries WHERE n IN (SELECT n FROM log)", removal.Room, 0); err != nil {
			return err
		}
		for _, statement := range []string{
			"DELETE FROM rooms WHERE key = ?",
			"DELETE FROM listings WHERE room = ?",
			"DELETE FROM chat WHERE room = ?",
			"DELETE FROM visitors WHERE room = ?",
			"DELETE FROM since WHERE room = ?",
		} {
			if err := tx.exec(statement, removal.Room); err != nil {
				return err
			}
		}
		s.stalls.forget(removal.Room)
		tx.notify(roomTopic(removal.Room), store.Notice{Kind: store.Deleted})
		removal.Games.Notices(tx.announce)
		return tx.changeGames(removal.Games)
	})
}

// Remains implements [store.Logs].
func (s *Store) Remains(ctx context.Context, room string) (head store.Head, games []store.Game, err error) {
	db := s.reads.session(ctx)
	if err := db.get("SELECT seq, head FROM rooms WHERE key = ?", args{room}, &head.Seq, &head.ID); err != nil {
		return head, nil, err
	}
	games, err = db.gamesIn(room, s.skip)
	return head, games, err
}

// Rooms implements [store.Logs].
func (s *Store) Rooms(ctx context.Context) ([]string, error) {
	return s.reads.session(ctx).rooms()
}

func (s session) rooms() ([]string, error) {
	return list(s, single[string], "SELECT key FROM rooms ORDER BY key")
}

// ClaimDue implements [store.Deadlines]. It is also where a wake that has come too early catches
// up with its deadline: one write in place of one for each move since.
func (s *Store) ClaimDue(ctx context.Context, now time.Time, lease time.Duration, limit int) ([]string, error) {
	var awake bool
	err := s.reads.session(ctx).get("SELECT EXISTS (SELECT 1 FROM rooms WHERE wake <= ?)", args{now.UnixMilli()}, &awake)
	if err != nil || !awake {
		return nil, err
	}
	return writeFor(ctx, s, func(tx *txn) ([]string, error) {
		if err := tx.exec("UPDATE rooms SET wake = deadline WHERE wake <= ? AND wake < deadline", now.UnixMilli()); err != nil {
			return nil, err
		}
		return list(tx.session, single[string], `UPDATE rooms SET deadline = ?3, wake = ?3
			WHERE rowid IN (SELECT rowid FROM rooms WHERE wake <= ?1 ORDER BY wake LIMIT ?2) RETURNING key`,
			now.UnixMilli(), max(0, limit), now.Add(lease).UnixMilli())
	})
}

// Reschedule implements [store.Deadlines].
func (s *Store) Reschedule(ctx context.Context, room string, head store.Head, deadline time.Time) error {
	return s.write(ctx, func(tx *txn) error {
		return tx.changeOr(store.ErrConflict, "UPDATE rooms SET deadline = ?1, wake = ?1 WHERE key = ?2 AND seq = ?3 AND head = ?4",
			deadline.UnixMilli(), room, head.Seq, head.ID)
	})
}
