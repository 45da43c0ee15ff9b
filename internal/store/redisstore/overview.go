package redisstore

import (
	"cmp"
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/store"
)

// VisitedRooms implements [store.Overview].
func (s *Store) VisitedRooms(ctx context.Context) ([]string, error) {
	replies, err := s.doInEach(ctx, func(p partition) *redis.Cmd { return command("zrange", p.key(visitedKey), 0, -1) })
	if err != nil {
		return nil, err
	}
	var rooms []string
	for _, reply := range replies {
		for _, member := range texts(reply.Val()) {
			f := fields{rest: member}
			f.text() // the node
			rooms = append(rooms, f.rest)
		}
	}
	slices.Sort(rooms)
	return slices.Compact(rooms), nil
}

// RecentChat implements [store.Overview]. It reads each room's last line, and then only those
// rooms that have spoken lately enough to matter.
func (s *Store) RecentChat(ctx context.Context, limit int) ([]store.RoomChatLine, error) {
	rooms, err := s.Rooms(ctx)
	if err != nil {
		return nil, err
	}
	lastLines, err := s.latestLines(ctx, rooms, 1, limit)
	if err != nil {
		return nil, err
	}
	rooms = rooms[:0]
	for _, line := range lastLines {
		rooms = append(rooms, line.Room)
	}
	return s.latestLines(ctx, rooms, limit, limit)
}

// latestLines returns the newest limit of the last perRoom lines of each room.
func (s *Store) latestLines(ctx context.Context, rooms []string, perRoom, limit int) ([]store.RoomChatLine, error) {
	reads := make([]*redis.Cmd, len(rooms))
	for i, room := range rooms {
		reads[i] = command("lrange", partitionOf(room).key(chatKey+room), -perRoom, -1)
	}
	if err := s.doAll(ctx, reads...); err != nil {
		return nil, err
	}
	var lines []store.RoomChatLine
	for i, room := range rooms {
		for _, packed := range slices.Backward(texts(reads[i].Val())) {
			if line, err := unpack(packed, readLine); err == nil { // Its room reports one that is damaged.
				lines = append(lines, store.RoomChatLine{Room: room, ChatLine: line})
			}
		}
	}
	slices.SortStableFunc(lines, func(a, b store.RoomChatLine) int { return cmp.Compare(b.AtMs, a.AtMs) })
	return lines[:min(limit, len(lines))], nil
}
