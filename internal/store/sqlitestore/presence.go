package sqlitestore

import (
	"context"
	"errors"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// SetVisitors implements [store.Nodes].
func (s *Store) SetVisitors(ctx context.Context, node, room string, visitors []store.Visitor) error {
	err := s.write(ctx, func(tx *txn) error {
		if err := tx.needRoom(room); err != nil {
			return err
		}
		now := time.Now()
		if err := tx.noteNode(node, now); err != nil {
			return err
		}
		return tx.setVisitors(node, room, visitors, now)
	})
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

// visit is a row of visitors.
type visit struct {
	store.Visitor
	node string
}

// setVisitors writes only the difference, so that one more spectator in a crowd is one more row.
func (tx *txn) setVisitors(node, room string, visitors []store.Visitor, at time.Time) error {
	visits, err := list(tx.session, func(v *visit) []any { return []any{&v.node, &v.ID, &v.Seated} },
		"SELECT node, player, seated FROM visitors WHERE room = ?", room)
	if err != nil {
		return err
	}
	elsewhere := map[string]bool{}
	before, after := map[string]bool{}, map[string]bool{} // this node's visitors → whether seated
	for _, v := range visits {
		if v.node == node {
			before[v.ID] = v.Seated
		} else {
			elsewhere[v.ID] = true
		}
	}
	for _, v := range visitors {
		after[v.ID] = after[v.ID] || v.Seated
	}

	for player, seated := range after {
		wasSeated, wasHere := before[player]
		if wasHere && wasSeated == seated {
			continue
		}
		if err := tx.exec("REPLACE INTO visitors (room, node, player, seated) VALUES (?, ?, ?, ?)", room, node, player, seated); err != nil {
			return err
		}
		if err := tx.stamp(room, player, at, seated, !wasHere && !elsewhere[player]); err != nil {
			return err
		}
	}
	for player := range before {
		if _, stays := after[player]; stays {
			continue
		}
		if err := tx.exec("DELETE FROM visitors WHERE room = ? AND node = ? AND player = ?", room, node, player); err != nil {
			return err
		}
		if err := tx.stamp(room, player, at, false, !elsewhere[player]); err != nil {
			return err
		}
	}
	tx.notify(roomTopic(room), store.Notice{Kind: store.PresenceChanged})
	return tx.reshelve(room)
}

// stamp keeps [store.Presence.Since]: it begins when a player is first seated, and moves, never
// backwards, when they come or go.
func (tx *txn) stamp(room, player string, at time.Time, seated, cameOrWent bool) error {
	if cameOrWent {
		err := tx.exec("UPDATE since SET at = max(at, ?) WHERE room = ? AND player = ?", at.UnixMilli(), room, player)
		if err != nil {
			return err
		}
	}
	if !seated {
		return nil
	}
	return tx.addSince(room, player, at)
}

func (tx *txn) addSince(room, player string, at time.Time) error {
	return tx.exec("INSERT INTO since (room, player, at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING", room, player, at.UnixMilli())
}

// Presence implements [store.Nodes].
func (s *Store) Presence(ctx context.Context, room string) (store.Presence, error) {
	presence, err := s.reads.session(ctx).presence(room)
	presence.Stalls = s.stalls.of(room)
	return presence, err
}

func (s session) presence(room string) (store.Presence, error) {
	type row struct {
		player string
		online bool
		since  time.Time
	}
	// One statement, so that both halves are of one moment.
	rows, err := list(s, func(r *row) []any { return []any{&r.player, &r.online, millis{&r.since}} },
		`SELECT DISTINCT player, TRUE, NULL FROM visitors WHERE room = ?1
		UNION ALL SELECT player, FALSE, at FROM since WHERE room = ?1`, room)
	if err != nil {
		return store.Presence{}, err
	}
	presence := store.Presence{Since: map[string]time.Time{}}
	for _, r := range rows {
		if r.online {
			presence.Online = append(presence.Online, r.player)
		} else {
			presence.Since[r.player] = r.since
		}
	}
	return presence, nil
}
