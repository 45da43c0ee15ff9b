package store

import "context"

// RoomChatLine is a line of chat with the key of its room.
type RoomChatLine struct {
	Room string
	ChatLine
}

// Overview reads across all rooms and nodes, for a host. Each call may cost in proportion to the
// people online, or for RecentChat to the rooms.
type Overview interface {
	// VisitedRooms returns the keys of the rooms that have a visitor, sorted.
	VisitedRooms(ctx context.Context) ([]string, error)
	// RecentChat returns up to limit of the lines that rooms hold, newest first.
	RecentChat(ctx context.Context, limit int) ([]RoomChatLine, error)
}
