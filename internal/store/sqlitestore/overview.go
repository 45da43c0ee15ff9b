package sqlitestore

import (
	"context"

	"github.com/chessroom/chessroom/internal/store"
)

// VisitedRooms implements [store.Overview].
func (s *Store) VisitedRooms(ctx context.Context) ([]string, error) {
	return list(s.reads.session(ctx), single[string], "SELECT DISTINCT room FROM visitors ORDER BY room")
}

// RecentChat implements [store.Overview].
func (s *Store) RecentChat(ctx context.Context, limit int) ([]store.RoomChatLine, error) {
	return list(s.reads.session(ctx), func(l *store.RoomChatLine) []any { return append(lineFields(&l.ChatLine), &l.Room) },
		"SELECT "+lineColumns+", room FROM chat ORDER BY n DESC LIMIT ?", limit)
}
