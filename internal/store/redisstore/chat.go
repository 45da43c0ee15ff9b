package redisstore

import (
	"context"
	"strconv"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/store"
)

func readLine(f *fields) store.ChatLine {
	line := store.ChatLine{Player: f.text(), ID: f.text(), Text: f.text(), SpectatedGame: f.text()}
	if f.more() { // Format 1 ends here.
		line.Phrase, line.AtMs = f.text(), f.number()
	}
	return line
}

// Say implements [store.Chat].
func (s *Store) Say(ctx context.Context, room string, line store.ChatLine) error {
	packed := pack(line.Player, line.ID, line.Text, line.SpectatedGame, line.Phrase, strconv.FormatInt(line.AtMs, 10))
	return s.apply(ctx, s.roomCall(sayScript, room, packed, store.ChatLines))
}

// ChatLines implements [store.Chat].
func (s *Store) ChatLines(ctx context.Context, room string) ([]store.ChatLine, error) {
	lines, err := s.do(ctx, command("lrange", partitionOf(room).key(chatKey+room), 0, -1)).StringSlice()
	if err != nil {
		return nil, err
	}
	return unpackAll(lines, readLine)
}

// unsay removes a player's lines from every room.
func (s *Store) unsay(ctx context.Context, player string) error {
	rooms, err := s.Rooms(ctx)
	if err != nil {
		return err
	}
	calls := make([]*redis.Cmd, len(rooms))
	for i, room := range rooms {
		calls[i] = s.roomCall(unsayScript, room, player)
	}
	return s.doAll(ctx, calls...)
}
