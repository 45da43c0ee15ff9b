package redisstore

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/damage"
)

// Dump implements [store.Dumps]. Redis has no snapshots to read from, so the order does the work:
// whatever a record refers to was written before it, and is read after it.
func (s *Store) Dump(ctx context.Context, visit func(store.Record) error) error {
	return s.dump(ctx, damage.Refuse, visit)
}

// Salvage implements [store.Dumps].
func (s *Store) Salvage(ctx context.Context, visit func(store.Record) error, lost func(string)) error {
	return s.dump(ctx, damage.Report(lost), visit)
}

func (s *Store) dump(ctx context.Context, damaged damage.Handler, visit func(store.Record) error) error {
	if restoring, err := s.isRestoring(ctx); err != nil || restoring {
		return cmp.Or(err, errRestoring)
	}
	timeline, _, err := s.timeline(ctx)
	if errors.Is(err, store.ErrDamaged) {
		err = damaged("the record of outages", err)
	}
	if err != nil {
		return err
	}
	if err := visit(timeline); err != nil {
		return err
	}
	if err := s.dumpDocs(ctx, damaged, visit); err != nil {
		return err
	}
	unfinished := map[string]bool{}
	err = s.dumpRooms(ctx, timeline.LastBeat, damaged, func(room store.RoomRecord) error {
		for _, game := range room.Games {
			unfinished[game.ID] = true
		}
		return visit(room)
	})
	if err != nil {
		return err
	}
	err = s.dumpGames(ctx, damaged, func(game store.GameRecord) error {
		if unfinished[game.ID] {
			return nil // It ended after its room was read, and goes on from there when restored.
		}
		return visit(game)
	})
	if err != nil {
		return err
	}
	return s.dumpPlayers(ctx, damaged, visit)
}

// timeline also returns the time by the store's clock.
func (s *Store) timeline(ctx context.Context) (timeline store.Timeline, now time.Time, err error) {
	answer, err := s.do(ctx, readTimelineScript.call(timelineKeys())).StringSlice()
	if err != nil {
		return timeline, now, err
	}
	if now, err = parseMillis(answer[0]); err != nil {
		return timeline, now, err
	}
	if timeline.LastBeat, err = parseMillis(answer[1]); err != nil {
		return timeline, now, err
	}
	timeline.Outages, err = unpackAll(answer[2:], readOutage)
	return timeline, now, err
}

func (s *Store) dumpDocs(ctx context.Context, damaged damage.Handler, visit func(store.Record) error) error {
	return s.eachDocPage(ctx, func(hits []hit) error {
		docs, err := docsOf(hits, damaged)
		for i := 0; i < len(docs) && err == nil; i++ {
			err = visit(docs[i])
		}
		return err
	})
}

func (s *Store) dumpRooms(ctx context.Context, lastBeat time.Time, damaged damage.Handler, visit func(store.RoomRecord) error) error {
	const roomsAtOnce = 32 // few, because Redis serves no move meanwhile
	all, err := s.Rooms(ctx)
	if err != nil {
		return err
	}
	for keys := range slices.Chunk(all, roomsAtOnce) {
		calls := make([]*redis.Cmd, len(keys))
		for i, key := range keys {
			calls[i] = s.roomCall(dumpRoomScript, key)
		}
		if err := s.doAll(ctx, calls...); err != nil {
			return err
		}
		for i, key := range keys {
			room, err := parseRoom(key, calls[i].Val().([]any), lastBeat, damaged)
			if err != nil {
				err = damaged(damage.Name("room", key), err)
			} else if len(room.Entries) > 0 { // or it has just been deleted
				err = visit(room)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// parseRoom reads the answer of lua/dump_room.lua.
func parseRoom(key string, answer []any, lastBeat time.Time, damaged damage.Handler) (room store.RoomRecord, err error) {
	entries, details, hash := texts(answer[0]), texts(answer[1]), texts(answer[2])
	room.Key = key
	if room.Entries, err = unpackAll(entries, readEntry); err != nil {
		return room, err
	}
	if room.Deadline, err = parseMillis(details[0]); err != nil {
		return room, err
	}
	listings, err := decode([]hit{{key: key, record: details[1]}}, "the listing of room", unpackListing, damaged)
	if err != nil {
		return room, err
	}
	if len(listings) > 0 {
		room.Listing = &listings[0]
		room.Listing.Shelf = max(room.Listing.Shelf, store.Unattended)
	}
	if room.Games, err = gamesInRoom(answer, damaged); err != nil {
		return room, err
	}
	presence, err := parsePresence(hash)
	room.Since = presence.Vacated(lastBeat)
	return room, err
}

// gamesInRoom reads the games in an answer of lua/dump_room.lua.
func gamesInRoom(answer []any, damaged damage.Handler) ([]store.Game, error) {
	return gamesOf(hitsOf(texts(answer[3]), texts(answer[4])), current, damaged)
}

func (s *Store) dumpGames(ctx context.Context, damaged damage.Handler, visit func(store.GameRecord) error) error {
	return s.walk(ctx, endedSince(time.Time{}), gamesKey, func(hits []hit) error {
		games, err := gamesOf(hits, ended, damaged)
		if err != nil {
			return err
		}
		if err := s.fetch(ctx, reviewsKey, hits); err != nil {
			return err
		}
		reviews := map[string][]byte{}
		for _, h := range hits {
			if h.record == "" {
				continue
			}
			if reviews[h.key], err = unpackReview(h.record); err != nil {
				if err := damaged(damage.Name("the review of game", h.key), err); err != nil {
					return err
				}
			}
		}
		for _, game := range games {
			if err := visit(store.GameRecord{Game: game, Review: reviews[game.ID]}); err != nil {
				return err
			}
		}
		return nil
	})
}
