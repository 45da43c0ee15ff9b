package sqlitestore

import (
	"context"

	"github.com/chessroom/chessroom/internal/store"
)

const lineColumns = "id, player, text, aside, phrase, at"

func lineFields(l *store.ChatLine) []any {
	return []any{&l.ID, &l.Player, &l.Text, &l.SpectatedGame, &l.Phrase, &l.AtMs}
}

// Say implements [store.Chat].
func (s *Store) Say(ctx context.Context, room string, line store.ChatLine) error {
	return s.write(ctx, func(tx *txn) error {
		if err := tx.needRoom(room); err != nil {
			return err
		}
		added, err := tx.change(`INSERT INTO chat (room, id, player, text, aside, phrase, at) SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7
			WHERE NOT EXISTS (SELECT 1 FROM chat WHERE room = ?1 AND id = ?2 AND player = ?3)`,
			room, line.ID, line.Player, line.Text, line.SpectatedGame, line.Phrase, line.AtMs)
		if err != nil || added == 0 {
			return err
		}
		tx.notify(roomTopic(room), store.Notice{Kind: store.Chatted})
		return tx.exec("DELETE FROM chat WHERE n IN (SELECT n FROM chat WHERE room = ? ORDER BY n DESC LIMIT -1 OFFSET ?)",
			room, store.ChatLines)
	})
}

// ChatLines implements [store.Chat].
func (s *Store) ChatLines(ctx context.Context, room string) ([]store.ChatLine, error) {
	return list(s.reads.session(ctx), lineFields, "SELECT "+lineColumns+" FROM chat WHERE room = ? ORDER BY n", room)
}

// unsay removes a player's lines from every room.
func (tx *txn) unsay(player string) error {
	rooms, err := list(tx.session, single[string], "SELECT DISTINCT room FROM chat WHERE player = ?", player)
	if err != nil {
		return err
	}
	for _, room := range rooms {
		tx.notify(roomTopic(room), store.Notice{Kind: store.Chatted})
	}
	if err := tx.exec("DELETE FROM chat WHERE player = ?", player); err != nil {
		return err
	}
	return tx.rewrite("chat")
}
