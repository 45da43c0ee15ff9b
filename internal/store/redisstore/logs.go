package redisstore

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/store"
)

// damagedSeq marks the head of an entry that cannot be decoded. Its ID is the entry as it is stored.
const damagedSeq = -1

// packHead returns what the head's entry begins with, and nothing for the zero Head.
func packHead(head store.Head) string {
	if head == (store.Head{}) {
		return ""
	}
	if head.Seq == damagedSeq {
		return head.ID
	}
	return string(appendHead(nil, head))
}

func appendHead(packed []byte, head store.Head) []byte {
	var seq [20]byte
	return appendField(appendField(packed, strconv.AppendInt(seq[:0], head.Seq, 10)), head.ID)
}

func readHead(f *fields) store.Head { return store.Head{Seq: f.number(), ID: f.text()} }

func packEntry(entry store.Entry) string { return string(appendEntry(nil, entry)) }

func appendEntry(packed []byte, entry store.Entry) []byte {
	return appendField(appendHead(packed, entry.Head), entry.Data)
}

func readEntry(f *fields) store.Entry { return store.Entry{Head: readHead(f), Data: []byte(f.text())} }

// Append implements [store.Logs].
func (s *Store) Append(ctx context.Context, change store.Change) error {
	if change.OnlyExtends() {
		// This refuses an entry that is held already, which the whole script can tell.
		if err := s.extend(ctx, &change); !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
	if err := s.checkNewGame(ctx, change); err != nil {
		return err
	}
	return s.apply(ctx, s.roomCall(appendScript, change.Room,
		packHead(change.After), packEntry(change.Entry), change.Deadline.UnixMilli(), change.Checkpoint,
		packListing(change.Listing), packGameChanges(change.Games), s.packGameNotices(change.Games), change.NewGame))
}

// checkNewGame looks in the partitions that the script cannot see. No demand for the same id can
// race with it there, since all of those go to the id's own partition.
func (s *Store) checkNewGame(ctx context.Context, change store.Change) error {
	if err := change.Check(); err != nil || change.NewGame == "" {
		return err
	}
	p, _, err := s.find(ctx, gamesKey, change.NewGame)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case err == nil && p != partitionOf(change.Room):
		return store.ErrGameExists
	}
	return err
}

// roomCall returns the call of a script that begins with lua/room.lua.
func (s *Store) roomCall(script script, room string, args ...any) *redis.Cmd {
	return script.call(roomKeys(room), append([]any{room, s.roomChannel(room)}, args...)...)
}

// Read implements [store.Logs].
func (s *Store) Read(ctx context.Context, room string, seq int64) ([]store.Entry, error) {
	entries, err := s.do(ctx, readScript.call(logKeys(room), room, "", max(seq, 1))).StringSlice()
	if err != nil {
		return nil, err
	}
	return unpackAll(entries, readEntry)
}

// Delete implements [store.Logs].
func (s *Store) Delete(ctx context.Context, removal store.Removal) error {
	return s.apply(ctx, s.roomCall(deleteScript, removal.Room, packHead(removal.After),
		packGameChanges(removal.Games), s.packGameNotices(removal.Games)))
}

// Remains implements [store.Logs].
func (s *Store) Remains(ctx context.Context, room string) (store.Head, []store.Game, error) {
	answer, err := s.do(ctx, s.roomCall(dumpRoomScript, room)).Slice()
	if err != nil {
		return store.Head{}, nil, err
	}
	entries := texts(answer[0])
	if len(entries) == 0 {
		return store.Head{}, nil, store.ErrNotFound
	}
	last := entries[len(entries)-1]
	head, err := unpack(last, readHead)
	if err != nil {
		head = store.Head{Seq: damagedSeq, ID: last}
	}
	games, err := gamesInRoom(answer, s.skip)
	return head, games, err
}

// Rooms implements [store.Logs]. Every room has a deadline, so the deadlines are the list.
func (s *Store) Rooms(ctx context.Context) ([]string, error) {
	replies, err := s.doInEach(ctx, func(p partition) *redis.Cmd { return command("zrange", p.key(deadlinesKey), 0, -1) })
	if err != nil {
		return nil, err
	}
	var rooms []string
	for _, reply := range replies {
		rooms = append(rooms, texts(reply.Val())...)
	}
	slices.Sort(rooms)
	return rooms, nil
}

// ClaimDue implements [store.Deadlines].
func (s *Store) ClaimDue(ctx context.Context, now time.Time, lease time.Duration, limit int) ([]string, error) {
	return s.claim(ctx, deadlinesKey, now, lease, limit)
}

// claim leases the due members of a sorted set that each partition has, of rooms or of documents.
func (s *Store) claim(ctx context.Context, set string, now time.Time, lease time.Duration, limit int) ([]string, error) {
	due, err := s.mostOverdue(ctx, set, now, max(0, limit))
	if err != nil {
		return nil, err
	}
	var claims []*redis.Cmd
	for p, members := range due {
		claims = append(claims, claimScript.call(p.keys(set), now.UnixMilli(), now.Add(lease).UnixMilli(), pack(members...)))
	}
	if err := s.doAll(ctx, claims...); err != nil {
		return nil, err
	}
	var claimed []string
	for _, claim := range claims {
		claimed = append(claimed, texts(claim.Val())...)
	}
	return claimed, nil
}

// mostOverdue returns up to limit members that are due, so chosen that no partition starves another.
func (s *Store) mostOverdue(ctx context.Context, set string, now time.Time, limit int) (map[partition][]string, error) {
	replies, err := s.doInEach(ctx, func(p partition) *redis.Cmd {
		return command("zrangebyscore", p.key(set), "-inf", now.UnixMilli(), "withscores", "limit", 0, limit)
	})
	if err != nil {
		return nil, err
	}
	type deadline struct {
		member string
		at     float64
	}
	var due []deadline
	for _, reply := range replies {
		for pair := range slices.Chunk(texts(reply.Val()), 2) {
			at, err := strconv.ParseFloat(pair[1], 64)
			if err != nil {
				return nil, err
			}
			due = append(due, deadline{pair[0], at})
		}
	}
	slices.SortFunc(due, func(a, b deadline) int { return cmp.Compare(a.at, b.at) })
	members := map[partition][]string{}
	for _, d := range due[:min(limit, len(due))] {
		p := partitionOf(d.member)
		members[p] = append(members[p], d.member)
	}
	return members, nil
}

// Reschedule implements [store.Deadlines].
func (s *Store) Reschedule(ctx context.Context, room string, head store.Head, deadline time.Time) error {
	return s.apply(ctx, rescheduleScript.call(logKeys(room), room, "", packHead(head), deadline.UnixMilli()))
}
