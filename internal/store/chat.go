package store

import "context"

// ChatLines is how many of a room's latest lines are kept.
const ChatLines = 100

// ChatLine is something said in a room.
type ChatLine struct {
	ID     string // the id of the command that said it
	Player string
	Text   string
	Phrase string // the key of a preset phrase, whose English is the Text
	AtMs   int64  // when it was said, in Unix time; zero in format 1
	// SpectatedGame is the id of the running game during which a spectator said it, and else empty.
	SpectatedGame string
}

// Chat holds what was said in each room. It is outside the log, and in no backup.
type Chat interface {
	// Say adds a line and sends a Chatted notice, unless the room already holds a line with that
	// id and player. It returns ErrNotFound for a room that does not exist.
	Say(ctx context.Context, room string, line ChatLine) error
	// ChatLines returns a room's lines, oldest first.
	ChatLines(ctx context.Context, room string) ([]ChatLine, error)
}
