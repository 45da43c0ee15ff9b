package sqlitestore

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"time"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/damage"
)

// snapshot lets read see the database as of one moment, for as long as it takes.
func (s *Store) snapshot(ctx context.Context, read func(session) error) error {
	own, err := s.connect(1, "query_only(ON)")
	if err != nil {
		return err
	}
	defer func() { _ = own.close() }() // which ends the transaction
	db := own.session(ctx)
	if err := db.exec("BEGIN"); err != nil {
		return err
	}
	return read(db)
}

func (s session) timeline() (timeline store.Timeline, err error) {
	if err := s.get("SELECT last_beat FROM pulse", nil, millis{&timeline.LastBeat}); err != nil {
		return timeline, err
	}
	timeline.Outages, err = s.outages()
	return timeline, err
}

// Dump implements [store.Dumps]. The whole dump is of one moment.
func (s *Store) Dump(ctx context.Context, visit func(store.Record) error) error {
	return s.snapshot(ctx, func(db session) error { return s.dump(db, visit) })
}

func (s *Store) dump(db session, visit func(store.Record) error) error {
	timeline, err := db.timeline()
	if err != nil {
		return err
	}
	if err := visit(timeline); err != nil {
		return err
	}
	hasDocs, err := s.hasDocs(db)
	if hasDocs {
		err = db.eachDoc(func(doc store.Doc) error { return visit(doc) })
	}
	if err != nil {
		return err
	}
	if err := db.dumpRooms(timeline.LastBeat, visit); err != nil {
		return err
	}
	err = db.eachEndedGame(time.Time{}, damage.Refuse, func(game store.Game) error {
		review, err := db.review(game.ID)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		return visit(store.GameRecord{Game: game, Review: review})
	})
	if err != nil {
		return err
	}
	selectTokens, err := s.selectTokens(db)
	if err != nil {
		return err
	}
	return s.eachPlayer(db, damage.Refuse, func(player store.Player) error {
		tokens, err := list(db, tokenColumns, selectTokens+"WHERE player = ? ORDER BY hash", player.ID)
		if err != nil {
			return err
		}
		return visit(store.PlayerRecord{Player: player, Tokens: tokens})
	})
}

func (s session) dumpRooms(lastBeat time.Time, visit func(store.Record) error) error {
	keys, err := s.rooms()
	if err != nil {
		return err
	}
	for _, key := range keys {
		room, err := s.dumpRoom(key, lastBeat)
		if err != nil {
			return damage.Refuse(damage.Name("room", key), err)
		}
		if err := visit(room); err != nil {
			return err
		}
	}
	return nil
}

func (s session) dumpRoom(key string, lastBeat time.Time) (room store.RoomRecord, err error) {
	room.Key = key
	if err := s.get("SELECT deadline FROM rooms WHERE key = ?", args{key}, millis{&room.Deadline}); err != nil {
		return room, err
	}
	if room.Entries, err = s.entries(key, 0); err != nil {
		return room, err
	}
	if room.Games, err = s.gamesIn(key, damage.Refuse); err != nil {
		return room, err
	}
	listings, err := list(s, listedColumns, selectListed+"WHERE room = ?", key)
	if err != nil {
		return room, err
	}
	if len(listings) > 0 {
		room.Listing = &listings[0].Listing
		room.Listing.Shelf = max(room.Listing.Shelf, store.Unattended)
	}
	presence, err := s.presence(key)
	room.Since = presence.Vacated(lastBeat)
	return room, err
}

// Restore implements [store.Dumps], as one transaction.
func (s *Store) Restore(ctx context.Context, records iter.Seq2[store.Record, error]) error {
	// It has a connection of its own, because records cannot be read twice as a shared write may be.
	db, err := s.connect(1, forWriting...)
	if err != nil {
		return err
	}
	defer func() { _ = db.close() }()
	tx := &txn{session: db.session(ctx)}
	return tx.transact(func() error {
		if err := s.needEmpty(tx.session); err != nil {
			return err
		}
		return tx.restore(records)
	})
}

func (s *Store) needEmpty(db session) error {
	tables := []string{"players", "rooms", "games"}
	if has, err := s.hasDocs(db); err != nil {
		return err
	} else if has {
		tables = append(tables, "docs")
	}
	for _, table := range tables {
		if err := db.get("SELECT 1 FROM "+table, nil, new(int)); !errors.Is(err, store.ErrNotFound) {
			return cmp.Or(err, store.ErrNotEmpty)
		}
	}
	return nil
}

func (tx *txn) restore(records iter.Seq2[store.Record, error]) error {
	var timeline store.Timeline
	began := time.Now()
	for record, err := range records {
		if err != nil {
			return err
		}
		switch record := record.(type) {
		case store.Timeline:
			timeline = record
		case store.Doc:
			err = tx.putDoc(record)
		case store.RoomRecord:
			err = tx.restoreRoom(record)
		case store.GameRecord:
			if err = tx.putGame(record.Game); err == nil && record.Review != nil {
				err = tx.putReview(record.ID, record.Review)
			}
		case store.PlayerRecord:
			err = tx.addPlayer(record.Player, record.Tokens...)
		}
		if err != nil {
			return err
		}
	}
	return tx.restoreTimeline(timeline, began)
}

func (tx *txn) restoreRoom(room store.RoomRecord) error {
	var after store.Head
	for _, entry := range room.Entries {
		if err := tx.addEntry(room.Key, after, entry, room.Deadline); err != nil {
			return err
		}
		after = entry.Head
	}
	for player, at := range room.Since {
		if err := tx.addSince(room.Key, player, at); err != nil {
			return err
		}
	}
	if err := tx.putListing(room.Key, room.Listing); err != nil {
		return err
	}
	return tx.changeGames(store.GameChanges{Put: room.Games})
}

// restoreTimeline comes last in a restore, whose transaction has kept heartbeats out since began.
func (tx *txn) restoreTimeline(timeline store.Timeline, began time.Time) error {
	var beat time.Time
	if err := tx.get("SELECT last_beat FROM pulse", nil, millis{&beat}); err != nil {
		return err
	}
	timeline, hold := timeline.Resume(beat.Add(time.Since(began)), time.Now())
	if err := tx.exec("UPDATE rooms SET deadline = ?1 WHERE deadline < ?1", hold.UnixMilli()); err != nil {
		return err
	}
	if err := tx.exec("DELETE FROM outages"); err != nil {
		return err
	}
	for _, outage := range timeline.Outages {
		if err := tx.addOutage(outage); err != nil {
			return err
		}
	}
	return tx.exec("UPDATE pulse SET last_beat = iif(?, NULL, ?)", timeline.LastBeat.IsZero(), timeline.LastBeat.UnixMilli())
}
