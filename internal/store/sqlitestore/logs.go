package sqlitestore

import (
	"context"
	"errors"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// Append implements [store.Logs].
func (s *Store) Append(ctx context.Context, change store.Change) error {
	return s.write(ctx, func(tx *txn) error {
		err := tx.advance(change.Room, change.After, change.Entry.Head, change.Deadline)
		if errors.Is(err, store.ErrConflict) {
			return tx.conflictUnlessHeld(change.Room, change.Entry.Head)
		}
		if err != nil {
			return err
		}
		if change.Checkpoint {
			if err := tx.dropEntries(change.Room); err != nil {
				return err
			}
		}
		if err := tx.addEntry(change.Room, change.Entry); err != nil {
			return err
		}
		if err := tx.putListing(change.Room, change.Listing); err != nil {
			return err
		}
		tx.notify(roomTopic(change.Room), store.Notice{Kind: store.Appended, After: change.After, Entry: change.Entry})
		return tx.changeGames(change.Games)
	})
}

// advance is the compare-and-set: it moves a room's head, or returns [store.ErrConflict].
func (tx *txn) advance(room string, from, to store.Head, deadline time.Time) error {
	if from == (store.Head{}) {
		return tx.changeOr(store.ErrConflict,
			"INSERT INTO rooms (key, seq, head, deadline) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
			room, to.Seq, to.ID, deadline.UnixMilli())
	}
	return tx.changeOr(store.ErrConflict,
		"UPDATE rooms SET seq = ?, head = ?, deadline = ? WHERE key = ? AND seq = ? AND head = ?",
		to.Seq, to.ID, deadline.UnixMilli(), room, from.Seq, from.ID)
}

func (tx *txn) conflictUnlessHeld(room string, entry store.Head) error {
	err := tx.get("SELECT 1 FROM entries WHERE room = (SELECT id FROM rooms WHERE key = ?) AND seq = ? AND id = ?",
		args{room, entry.Seq, entry.ID}, new(int))
	if errors.Is(err, store.ErrNotFound) {
		return store.ErrConflict
	}
	return err
}

func (tx *txn) addEntry(room string, entry store.Entry) error {
	return tx.exec("INSERT INTO entries (room, seq, id, data) VALUES ((SELECT id FROM rooms WHERE key = ?), ?, ?, ?)",
		room, entry.Seq, entry.ID, entry.Data)
}

func (tx *txn) dropEntries(room string) error {
	return tx.exec("DELETE FROM entries WHERE room = (SELECT id FROM rooms WHERE key = ?)", room)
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
	return list(s, func(e *store.Entry) []any { return []any{&e.Seq, &e.ID, &e.Data} },
		"SELECT seq, id, data FROM entries WHERE room = (SELECT id FROM rooms WHERE key = ?) AND seq >= ? ORDER BY seq",
		room, seq)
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
		if err := tx.dropEntries(removal.Room); err != nil {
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
		tx.notify(roomTopic(removal.Room), store.Notice{Kind: store.Deleted})
		return tx.changeGames(removal.Games)
	})
}

// Rooms implements [store.Logs].
func (s *Store) Rooms(ctx context.Context) ([]string, error) {
	return s.reads.session(ctx).rooms()
}

func (s session) rooms() ([]string, error) {
	return list(s, single[string], "SELECT key FROM rooms ORDER BY key")
}

// ClaimDue implements [store.Deadlines].
func (s *Store) ClaimDue(ctx context.Context, now time.Time, lease time.Duration, limit int) ([]string, error) {
	const due = "SELECT id FROM rooms WHERE deadline <= ?1 ORDER BY deadline LIMIT ?2"
	ids, err := list(s.reads.session(ctx), single[int64], due, now.UnixMilli(), min(1, max(0, limit)))
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	return writeFor(ctx, s, func(tx *txn) ([]string, error) {
		return list(tx.session, single[string], "UPDATE rooms SET deadline = ?3 WHERE id IN ("+due+") RETURNING key",
			now.UnixMilli(), limit, now.Add(lease).UnixMilli())
	})
}

// Reschedule implements [store.Deadlines].
func (s *Store) Reschedule(ctx context.Context, room string, head store.Head, deadline time.Time) error {
	return s.write(ctx, func(tx *txn) error {
		return tx.changeOr(store.ErrConflict, "UPDATE rooms SET deadline = ? WHERE key = ? AND seq = ? AND head = ?",
			deadline.UnixMilli(), room, head.Seq, head.ID)
	})
}
