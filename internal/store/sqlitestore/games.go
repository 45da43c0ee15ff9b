package sqlitestore

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/cursor"
	"github.com/chessroom/chessroom/internal/store/internal/damage"
)

const (
	selectGames       = "SELECT g.id, g.players, g.room, g.at, g.data FROM games g "
	selectPlayerGames = selectGames + "JOIN player_games p ON p.game = g.id WHERE p.player = ? "
	newestFirst       = "ORDER BY p.at DESC, p.game DESC"
)

func gameColumns(g *store.Game) []any {
	return []any{&g.ID, jsonArray{&g.Players}, &g.Room, millis{&g.At}, &g.Data}
}

var gameRows = shape[store.Game]{gameColumns, func(g store.Game) string { return damage.Name("game", g.ID) }}

// jsonArray scans a column that holds a JSON array of strings.
type jsonArray struct{ into *[]string }

func (a jsonArray) Scan(column any) error {
	var text sql.NullString
	if err := text.Scan(column); err != nil {
		return err
	}
	return json.Unmarshal([]byte(text.String), a.into)
}

// needNewGame returns [store.ErrGameExists] if a game has the id, unless that is empty.
func (tx *txn) needNewGame(id string) error {
	if id == "" {
		return nil
	}
	var exists bool
	if err := tx.get("SELECT EXISTS (SELECT 1 FROM games WHERE id = ?)", args{id}, &exists); err != nil || !exists {
		return err
	}
	return store.ErrGameExists
}

// gamesIn returns a room's games that have not ended.
func (s session) gamesIn(room string, damaged damage.Handler) ([]store.Game, error) {
	return gameRows.read(s, damaged, unlimited, selectGames+"WHERE NOT ended AND room = ? ORDER BY id", room)
}

func (tx *txn) changeGames(changes store.GameChanges) error {
	for _, game := range changes.Drop {
		if err := tx.exec("DELETE FROM games WHERE id = ?", game.ID); err != nil {
			return err
		}
	}
	for _, game := range changes.Put {
		if err := tx.putGame(game); err != nil {
			return err
		}
	}
	return nil
}

func (tx *txn) putGame(game store.Game) error {
	players, err := json.Marshal(game.Players)
	if err != nil {
		return err
	}
	at, ended := game.At.UnixMilli(), game.Data != nil
	err = tx.exec(`INSERT INTO games (id, players, room, at, ended, data) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
		ON CONFLICT DO UPDATE SET players = ?2, room = ?3, at = ?4, ended = ?5, data = ?6`,
		game.ID, string(players), game.Room, at, ended, game.Data)
	if err != nil {
		return err
	}
	for _, player := range game.Players {
		err := tx.exec("REPLACE INTO player_games (game, player, ended, at) VALUES (?, ?, ?, ?)", game.ID, player, ended, at)
		if err != nil {
			return err
		}
	}
	return nil
}

// Game implements [store.Games].
func (s *Store) Game(ctx context.Context, id string) (store.Game, error) {
	var game store.Game
	err := s.reads.session(ctx).get(selectGames+"WHERE id = ?", args{id}, gameColumns(&game)...)
	return game, err
}

// CurrentGames implements [store.Games].
func (s *Store) CurrentGames(ctx context.Context, player string) ([]store.Game, error) {
	return gameRows.read(s.reads.session(ctx), s.skip, unlimited, selectPlayerGames+"AND p.ended = 0 "+newestFirst, player)
}

// EndedGames implements [store.Games].
func (s *Store) EndedGames(ctx context.Context, player, from string, limit int) ([]store.Game, string, error) {
	after, err := startOfPage(from)
	if err != nil || limit <= 0 {
		return nil, "", err
	}
	games, err := gameRows.read(s.reads.session(ctx), s.skip, limit+1,
		selectPlayerGames+"AND p.ended = 1 AND (p.at, p.game) < (?, ?) "+newestFirst, player, after.Millis, after.Key)
	if err != nil {
		return nil, "", err
	}
	games, next := endOfPage(games, limit, func(g store.Game) cursor.Place { return placeOf(0, g.At, g.ID) })
	return games, next, nil
}

// EachEndedGame implements [store.Games].
func (s *Store) EachEndedGame(ctx context.Context, since time.Time, visit func(store.Game) error) error {
	return s.reads.session(ctx).eachEndedGame(since, s.skip, visit)
}

func (s session) eachEndedGame(since time.Time, damaged damage.Handler, visit func(store.Game) error) error {
	return walk(store.Game{At: since}, func(after store.Game) ([]store.Game, error) {
		return gameRows.read(s, damaged, pageSize, selectGames+"WHERE ended AND (at, id) > (?, ?) ORDER BY at, id",
			after.At.UnixMilli(), after.ID)
	}, visit)
}

// PruneGames implements [store.Games]. It works in small steps, between which moves get their turn.
func (s *Store) PruneGames(ctx context.Context, before time.Time) (int, error) {
	for total := 0; ; {
		pruned, err := writeFor(ctx, s, func(tx *txn) (int64, error) {
			return tx.change("DELETE FROM games WHERE id IN (SELECT id FROM games WHERE ended AND at < ? LIMIT ?)",
				before.UnixMilli(), pageSize)
		})
		total += int(pruned)
		if err != nil || pruned < pageSize {
			return total, err
		}
	}
}

// PutReview implements [store.Games].
func (s *Store) PutReview(ctx context.Context, game string, review []byte) error {
	return s.write(ctx, func(tx *txn) error { return tx.putReview(game, review) })
}

func (tx *txn) putReview(game string, review []byte) error {
	return tx.changeOr(store.ErrNotFound,
		"REPLACE INTO reviews (game, data) SELECT id, ? FROM games WHERE id = ? AND ended", review, game)
}

// Review implements [store.Games].
func (s *Store) Review(ctx context.Context, game string) ([]byte, error) {
	return s.reads.session(ctx).review(game)
}

func (s session) review(game string) (review []byte, err error) {
	err = s.get("SELECT data FROM reviews WHERE game = ?", args{game}, &review)
	return review, err
}
