package redisstore

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/store"
)

// restoreLockTerm is how long a restore that was killed keeps the next one out.
const restoreLockTerm = 15 * time.Second

var errRestoring = errors.New("a restore into the store has not finished: wait for that, or run it again")

// Restore implements [store.Dumps]. Redis cannot do that in one step, so a mark stands while it
// runs: under it no server starts or beats, and the next restore clears away what this one left.
func (s *Store) Restore(ctx context.Context, records iter.Seq2[store.Record, error]) error {
	lock, owner := shared.keys(restoreLockKey), rand.Text()
	holder, err := s.do(ctx, putTicketScript.call(lock, owner, restoreLockTerm.Milliseconds())).Text()
	if err != nil {
		return err
	}
	if holder != owner {
		return fmt.Errorf("another restore is running, or was within the last %v", restoreLockTerm)
	}
	cleanUp := context.WithoutCancel(ctx)
	defer s.do(cleanUp, dropTicketScript.call(lock, owner))

	if err := s.beginRestore(ctx); err != nil {
		return err
	}
	if err = s.load(ctx, records); err == nil {
		return nil
	}
	if wipeErr := s.wipe(cleanUp); wipeErr != nil {
		return fmt.Errorf("%w; the next restore will clear away what this one stored", err)
	}
	return errors.Join(err, s.doAll(cleanUp, command("del", shared.key(restoringKey))))
}

func (s *Store) isRestoring(ctx context.Context) (bool, error) {
	return s.do(ctx, command("exists", shared.key(restoringKey))).Bool()
}

func (s *Store) beginRestore(ctx context.Context) error {
	interrupted, err := s.isRestoring(ctx)
	if err != nil {
		return err
	}
	if interrupted {
		return s.wipe(ctx)
	}
	checks := []*redis.Cmd{command("exists", shared.key(playersKey))}
	for p := range roomPartitions {
		checks = append(checks, command("exists", p.key(deadlinesKey), p.key(gamesKey), p.key(docsKey)))
	}
	if err := s.doAll(ctx, checks...); err != nil {
		return err
	}
	for _, check := range checks {
		if check.Val() != int64(0) {
			return store.ErrNotEmpty
		}
	}
	return s.doAll(ctx, command("set", shared.key(restoringKey), 1))
}

func (s *Store) load(ctx context.Context, records iter.Seq2[store.Record, error]) error {
	own, now, err := s.timeline(ctx)
	if err != nil {
		return err
	}
	_, hold := store.Timeline{}.Resume(own.LastBeat, now)

	var timeline store.Timeline
	var calls []*redis.Cmd
	for record, err := range records {
		if err != nil {
			return err
		}
		switch record := record.(type) {
		case store.Timeline:
			timeline = record
		case store.Doc:
			calls = append(calls, putDocCall(record, anyHead, ""))
		case store.RoomRecord:
			calls = append(calls, s.restoreRoomCall(record, hold))
		case store.GameRecord:
			calls = append(calls, restoreGameCall(record))
		case store.PlayerRecord:
			calls = append(calls, addPlayerCall(record.Player, record.Tokens...))
		}
		if len(calls) == pageSize {
			keepLock := command("pexpire", shared.key(restoreLockKey), restoreLockTerm.Milliseconds())
			if err := s.doAll(ctx, append(calls, keepLock)...); err != nil {
				return err
			}
			calls = nil
		}
	}
	if err := s.doAll(ctx, calls...); err != nil {
		return err
	}
	return s.finishRestore(ctx, timeline)
}

func (s *Store) restoreRoomCall(room store.RoomRecord, hold time.Time) *redis.Cmd {
	var entries, since []string
	for _, entry := range room.Entries {
		entries = append(entries, packEntry(entry))
	}
	for player, at := range room.Since {
		since = append(since, player, millis(at))
	}
	return s.roomCall(restoreRoomScript, room.Key, pack(entries...), max(room.Deadline.UnixMilli(), hold.UnixMilli()),
		packListing(room.Listing), packGameChanges(store.GameChanges{Put: room.Games}), pack(since...))
}

// restoreGameCall puts an ended game, which no longer has a room, in the partition of its id.
func restoreGameCall(game store.GameRecord) *redis.Cmd {
	args := []any{game.ID, packGame(game.Game)}
	if game.Review != nil {
		args = append(args, packReview(game.Review))
	}
	return restoreGameScript.call(partitionOf(game.ID).gameKeys(), args...)
}

func (s *Store) finishRestore(ctx context.Context, timeline store.Timeline) error {
	own, now, err := s.timeline(ctx)
	if err != nil {
		return err
	}
	timeline, _ = timeline.Resume(own.LastBeat, now)
	var lastBeat string
	if !timeline.LastBeat.IsZero() {
		lastBeat = millis(timeline.LastBeat)
	}
	var outages []string
	for _, outage := range timeline.Outages {
		outages = append(outages, pack(millis(outage.From), millis(outage.To)))
	}
	return s.apply(ctx, finishRestoreScript.call(timelineKeys(), lastBeat, pack(outages...)))
}

// wipe removes all that a restore stores. The lists of rooms and documents go last, so that it can be repeated.
func (s *Store) wipe(ctx context.Context) error {
	rooms, err := s.Rooms(ctx)
	if err != nil {
		return err
	}
	var ofRooms []*redis.Cmd
	for _, room := range rooms {
		ofRooms = append(ofRooms, unlink(partitionOf(room).keys(logKey+room, presenceKey+room, chatKey+room)))
	}
	if err := s.doAll(ctx, ofRooms...); err != nil {
		return err
	}
	if err := s.wipeDue(ctx); err != nil {
		return err
	}
	rest := []*redis.Cmd{unlink(playerKeys())}
	for p := range roomPartitions {
		rest = append(rest, unlink(append(p.gameKeys(), p.keys(deadlinesKey, listingsKey, lobbyKey, attendedKey, poolsKey, visitedKey, docsKey, docTagsKey)...)))
	}
	return s.doAll(ctx, rest...)
}

func unlink(keys []string) *redis.Cmd {
	words := []any{"unlink"}
	for _, key := range keys {
		words = append(words, key)
	}
	return command(words...)
}
