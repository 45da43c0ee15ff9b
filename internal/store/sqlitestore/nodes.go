package sqlitestore

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// heartbeat is the last one that a handle took, which the file may not have.
type heartbeat struct {
	node   string
	at     time.Time
	inFile time.Time // the file's last heartbeat at that time
}

// Heartbeat implements [store.Nodes]. A fleeting one still takes its turn at the writer and the
// file's lock, so that it waits whenever a move would.
func (s *Store) Heartbeat(ctx context.Context, node string, durability store.Durability) (store.Beat, error) {
	var taken heartbeat
	beat, err := writeFor(ctx, s, func(tx *txn) (store.Beat, error) {
		now, last := time.UnixMilli(time.Now().UnixMilli()), s.lastBeat.Load()
		taken = heartbeat{node: node, at: now, inFile: now}
		// After a failed commit, only a real write can tell whether the disk takes any.
		if durability == store.Fleeting && last != nil && now.Sub(s.failedAt) > store.LastingBeatEvery {
			if steady, err := tx.isSteady(last, node, now); err != nil || steady {
				taken.inFile = last.inFile
				outages, readErr := tx.outages()
				return store.Beat{Now: now, Outages: outages}, cmp.Or(err, readErr)
			}
		}
		return s.writeBeat(tx, node, now)
	})
	if err == nil {
		s.lastBeat.Store(&taken)
	}
	return beat, err
}

// isSteady reports whether a heartbeat would change nothing but the time of the last one.
func (tx *txn) isSteady(last *heartbeat, node string, now time.Time) (steady bool, err error) {
	if last.node != node || now.Sub(last.at) > store.OutageGap {
		return false, nil
	}
	err = tx.get(`SELECT last_beat IS ?1
		AND EXISTS (SELECT 1 FROM nodes WHERE name = ?2 AND leased)
		AND NOT EXISTS (SELECT 1 FROM nodes WHERE name != ?2) FROM pulse`, args{last.inFile.UnixMilli(), node}, &steady)
	return steady, err
}

func (s *Store) writeBeat(tx *txn, node string, now time.Time) (beat store.Beat, err error) {
	last := s.lastBeat.Load()
	if err := tx.writeFleeting(last); err != nil {
		return beat, err
	}
	beat.Now = now
	if beat.Outages, err = tx.recordBeat(now); err != nil {
		return beat, err
	}
	if beat.NewLease, err = tx.renewLease(node, now); err != nil {
		return beat, err
	}
	// The server holds the folder's lock, so any node from before it is dead.
	return beat, tx.endLeases("name != ? AND (seen < ? OR ?)", node, now.Add(-store.NodeLease).UnixMilli(), s.serving && last == nil)
}

// writeFleeting gives the file a heartbeat that it lacks. A restore since then keeps its own.
func (tx *txn) writeFleeting(last *heartbeat) error {
	if last == nil || last.at.Equal(last.inFile) {
		return nil
	}
	if err := tx.exec("UPDATE nodes SET seen = max(seen, ?) WHERE name = ?", last.at.UnixMilli(), last.node); err != nil {
		return err
	}
	return tx.exec("UPDATE pulse SET last_beat = ? WHERE last_beat = ?", last.at.UnixMilli(), last.inFile.UnixMilli())
}

// recordBeat notes that a node is serving at now, and returns the outages up to then.
func (tx *txn) recordBeat(now time.Time) ([]store.Outage, error) {
	var last time.Time
	if err := tx.get("SELECT last_beat FROM pulse", nil, millis{&last}); err != nil {
		return nil, err
	}
	if !last.IsZero() && now.Sub(last) > store.OutageGap {
		if err := tx.addOutage(store.Outage{From: last, To: now}); err != nil {
			return nil, err
		}
	}
	if err := tx.exec("UPDATE pulse SET last_beat = ?", now.UnixMilli()); err != nil {
		return nil, err
	}
	return tx.outages()
}

func (tx *txn) addOutage(outage store.Outage) error {
	err := tx.exec("INSERT INTO outages (began, ended) VALUES (?, ?)", outage.From.UnixMilli(), outage.To.UnixMilli())
	if err != nil {
		return err
	}
	return tx.exec("DELETE FROM outages WHERE n <= (SELECT max(n) FROM outages) - ?", store.MaxOutages)
}

func (s session) outages() ([]store.Outage, error) {
	return list(s, func(o *store.Outage) []any { return []any{millis{&o.From}, millis{&o.To}} },
		"SELECT began, ended FROM outages ORDER BY n")
}

func (tx *txn) renewLease(node string, now time.Time) (isNew bool, err error) {
	var held bool
	err = tx.get("SELECT leased FROM nodes WHERE name = ?", args{node}, &held)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return false, err
	}
	return !held, tx.exec("REPLACE INTO nodes (name, seen, leased) VALUES (?, ?, TRUE)", node, now.UnixMilli())
}

// noteNode makes sure that what a node lists will expire, even if it holds no lease.
func (tx *txn) noteNode(node string, now time.Time) error {
	return tx.exec("INSERT INTO nodes (name, seen, leased) VALUES (?, ?, FALSE) ON CONFLICT DO NOTHING", node, now.UnixMilli())
}

// endLeases ends the leases of the nodes that meet a condition, each as of when it was last seen.
func (tx *txn) endLeases(condition string, values ...any) error {
	type lease struct {
		node string
		seen time.Time
	}
	leases, err := list(tx.session, func(l *lease) []any { return []any{&l.node, millis{&l.seen}} },
		"SELECT name, seen FROM nodes WHERE "+condition+" ORDER BY seen", values...)
	if err != nil {
		return err
	}
	for _, l := range leases {
		if err := tx.endLease(l.node, l.seen); err != nil {
			return err
		}
	}
	return nil
}

func (tx *txn) endLease(node string, at time.Time) error {
	rooms, err := list(tx.session, single[string], "SELECT DISTINCT room FROM visitors WHERE node = ?", node)
	if err != nil {
		return err
	}
	for _, room := range rooms {
		if err := tx.setVisitors(node, room, nil, at); err != nil {
			return err
		}
	}
	if err := tx.exec("DELETE FROM online WHERE node = ?", node); err != nil {
		return err
	}
	return tx.exec("DELETE FROM nodes WHERE name = ?", node)
}

// Retire implements [store.Nodes].
func (s *Store) Retire(ctx context.Context, node string) error {
	return s.write(ctx, func(tx *txn) error {
		if err := tx.writeFleeting(s.lastBeat.Load()); err != nil {
			return err
		}
		return tx.endLease(node, time.Now())
	})
}

// SetOnline implements [store.Nodes].
func (s *Store) SetOnline(ctx context.Context, node string, add, remove []string) error {
	return s.write(ctx, func(tx *txn) error {
		for _, player := range add {
			if err := tx.exec("INSERT INTO online (player, node) VALUES (?, ?) ON CONFLICT DO NOTHING", player, node); err != nil {
				return err
			}
		}
		for _, player := range remove {
			if err := tx.exec("DELETE FROM online WHERE player = ? AND node = ?", player, node); err != nil {
				return err
			}
		}
		return tx.noteNode(node, time.Now())
	})
}

// CountOnline implements [store.Nodes].
func (s *Store) CountOnline(ctx context.Context) (count int, err error) {
	err = s.reads.session(ctx).get("SELECT online FROM pulse", nil, &count)
	return count, err
}
