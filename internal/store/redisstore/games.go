package redisstore

import (
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/damage"
)

// The first field of a game.
const (
	current = "c"
	ended   = "e"
)

func packGame(game store.Game) string {
	state := current
	if game.Data != nil {
		state = ended
	}
	return pack(state, stamp(game.At), game.Room, string(game.Data)) + pack(game.Players...)
}

func unpackGame(id, packed string) (store.Game, error) {
	return unpack(packed, func(f *fields) store.Game {
		state := f.text()
		game := store.Game{ID: id, At: f.stamp(), Room: f.text(), Data: []byte(f.text()), Players: f.remaining()}
		if state == current {
			game.Data = nil
		}
		return game
	})
}

// packGameChanges returns the argument of change_games in lua/games.lua.
func packGameChanges(changes store.GameChanges) string {
	var pairs []string
	for _, game := range changes.Drop {
		pairs = append(pairs, game.ID, "")
	}
	for _, game := range changes.Put {
		pairs = append(pairs, game.ID, packGame(game))
	}
	return pack(pairs...)
}

// find looks a game up in a hash of every partition, since its id does not say which has it.
func (s *Store) find(ctx context.Context, hash, id string) (partition, string, error) {
	replies, err := s.doInEach(ctx, func(p partition) *redis.Cmd { return command("hget", p.key(hash), id) })
	if err != nil {
		return 0, "", err
	}
	for p, reply := range replies {
		if value, found := reply.Val().(string); found {
			return partition(p), value, nil
		}
	}
	return 0, "", store.ErrNotFound
}

// Game implements [store.Games].
func (s *Store) Game(ctx context.Context, id string) (store.Game, error) {
	_, packed, err := s.find(ctx, gamesKey, id)
	if err != nil {
		return store.Game{}, err
	}
	return unpackGame(id, packed)
}

func playerGames(player, state string) scan {
	return scan{index: playerGamesKey, prefix: pack(player) + state, descending: true, keyAt: stampWidth}
}

// gamesOf returns the games of hits that are still there, and still in the state that was sought.
func gamesOf(hits []hit, state string, damaged damage.Handler) ([]store.Game, error) {
	games, err := decode(hits, "game", unpackGame, damaged)
	return slices.DeleteFunc(games, func(g store.Game) bool { return (g.Data != nil) != (state == ended) }), err
}

// CurrentGames implements [store.Games].
func (s *Store) CurrentGames(ctx context.Context, player string) ([]store.Game, error) {
	var all []hit
	err := s.walk(ctx, playerGames(player, current), gamesKey, func(hits []hit) error {
		all = append(all, hits...)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return gamesOf(all, current, s.skip)
}

// EndedGames implements [store.Games].
func (s *Store) EndedGames(ctx context.Context, player, from string, limit int) (page []store.Game, next string, err error) {
	sc := playerGames(player, ended)
	if sc.after, err = resume(from); err != nil {
		return nil, "", err
	}
	hits, more, err := s.page(ctx, sc, gamesKey, limit)
	if err != nil {
		return nil, "", err
	}
	page, err = gamesOf(hits, ended, s.skip)
	return page, nextCursor(hits, more), err
}

func endedSince(since time.Time) scan {
	return scan{index: endedGamesKey, after: stamp(since), keyAt: stampWidth}
}

// EachEndedGame implements [store.Games].
func (s *Store) EachEndedGame(ctx context.Context, since time.Time, visit func(store.Game) error) error {
	return s.walk(ctx, endedSince(since), gamesKey, func(hits []hit) error {
		games, err := gamesOf(hits, ended, s.skip)
		for i := 0; i < len(games) && err == nil; i++ {
			err = visit(games[i])
		}
		return err
	})
}

// PruneGames implements [store.Games]. It works in small steps, between which moves get their turn.
func (s *Store) PruneGames(ctx context.Context, before time.Time) (total int, err error) {
	for p := range roomPartitions {
		for pruned := pageSize; pruned == pageSize; total += pruned {
			if pruned, err = s.do(ctx, pruneScript.call(p.gameKeys(), stamp(before), pageSize)).Int(); err != nil {
				return total, err
			}
		}
	}
	return total, nil
}
