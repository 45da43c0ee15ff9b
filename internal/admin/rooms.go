package admin

import (
	"context"
	"slices"
	"strings"

	"github.com/chessroom/chessroom/internal/chat"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/onlooker"
	"github.com/chessroom/chessroom/rooms"
)

// The most that a list holds.
const (
	maxRooms     = 200
	maxChatLines = 200
)

// RoomLine is a room in a host's list.
type RoomLine struct {
	Name    string           `json:"name"`
	Private bool             `json:"private"`
	Status  rooms.Status     `json:"status"`
	White   *onlooker.Player `json:"white"` // nil if the seat is free
	Black   *onlooker.Player `json:"black"`
	Plies   int              `json:"plies"`
	Damaged bool             `json:"damaged,omitempty"` // its log cannot be read, so only its name is known
	Present int              `json:"present"`           // players and spectators
}

// RoomLines is a list that may have been cut short.
type RoomLines struct {
	Rooms []RoomLine `json:"rooms"`
	Total int        `json:"total"`
}

// Rooms returns the rooms whose names contain text, private ones too. Those with someone in them
// come first.
func (o *Office) Rooms(ctx context.Context, text string) (RoomLines, error) {
	all, err := o.backend.Store.Rooms(ctx)
	if err != nil {
		return RoomLines{}, err
	}
	visited, err := o.backend.Store.VisitedRooms(ctx)
	if err != nil {
		return RoomLines{}, err
	}
	empty := slices.DeleteFunc(all, func(key string) bool {
		_, found := slices.BinarySearch(visited, key)
		return found
	})
	text = names.Key(text)
	keys := slices.DeleteFunc(slices.Concat(visited, empty), func(key string) bool { return !strings.Contains(key, text) })
	shown := keys[:min(maxRooms, len(keys))]
	glimpses, err := o.listed().Look(ctx, shown)
	lines := make([]RoomLine, len(glimpses))
	for i, room := range glimpses {
		lines[i] = RoomLine{
			Name: room.Name, Private: room.Private, Status: rooms.Status(room.Status), White: room.White, Black: room.Black,
			Plies: room.Plies, Damaged: room.Damaged, Present: len(room.Visitors),
		}
	}
	return RoomLines{lines, len(lines) + len(keys) - len(shown)}, err
}

// SaidLine is a line of chat in any room.
type SaidLine struct {
	ID     string      `json:"id"` // with Room and Player, tells it from every other
	Room   string      `json:"room"`
	Player string      `json:"player"`
	Name   string      `json:"name"`
	Bot    bool        `json:"bot,omitempty"`
	Text   string      `json:"text"`
	Phrase chat.Phrase `json:"phrase,omitempty"`
	At     int64       `json:"at,omitempty"` // absent if it was said before the store was upgraded
}

// RecentChat is the latest lines of the rooms that are open, newest first.
type RecentChat struct {
	Lines []SaidLine `json:"lines"`
}

// RecentChat includes private rooms, and what spectators say among themselves.
func (o *Office) RecentChat(ctx context.Context) (RecentChat, error) {
	stored, err := o.backend.Store.RecentChat(ctx, maxChatLines)
	if err != nil {
		return RecentChat{}, err
	}
	speakers := make([]string, len(stored))
	for i, line := range stored {
		speakers[i] = line.Player
	}
	nameOf, err := o.backend.Players.Names(ctx, speakers...)
	if err != nil {
		return RecentChat{}, err
	}
	found, err := o.backend.Players.LookUp(ctx, speakers)
	lines := make([]SaidLine, len(stored))
	for i, line := range stored {
		lines[i] = SaidLine{line.ID, line.Room, line.Player, nameOf[line.Player], found[line.Player].IsBot(), line.Text, chat.Phrase(line.Phrase), line.AtMs}
	}
	return RecentChat{lines}, err
}
