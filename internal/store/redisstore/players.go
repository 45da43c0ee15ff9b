package redisstore

import (
	"context"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/damage"
)

func addPlayerCall(p store.Player, tokenHashes ...string) *redis.Cmd {
	packed := pack(p.Name, millis(p.Created), flag(p.Blocked), flag(p.Erased)) + pack(tokenHashes...)
	return addPlayerScript.call(playerKeys(), p.ID, packed)
}

func unpackPlayer(id, packed string) (store.PlayerRecord, error) {
	return unpack(packed, func(f *fields) store.PlayerRecord {
		return store.PlayerRecord{
			Player:      store.Player{ID: id, Name: f.text(), Created: f.millis(), Blocked: f.flag(), Erased: f.flag()},
			TokenHashes: f.remaining(),
		}
	})
}

// AddPlayer implements [store.Players].
func (s *Store) AddPlayer(ctx context.Context, player store.Player, tokenHash string) error {
	return s.apply(ctx, addPlayerCall(player, tokenHash))
}

func (s *Store) changePlayer(ctx context.Context, id, change, value string) error {
	return s.apply(ctx, changePlayerScript.call(playerKeys(), id, s.playersChannel(), change, value))
}

// AddToken implements [store.Players].
func (s *Store) AddToken(ctx context.Context, player, tokenHash string) error {
	return s.changePlayer(ctx, player, "add token", tokenHash)
}

// TokenOwner implements [store.Players].
func (s *Store) TokenOwner(ctx context.Context, tokenHash string) (string, error) {
	return s.do(ctx, command("hget", shared.key(tokensKey), tokenHash)).Text()
}

// Players implements [store.Players].
func (s *Store) Players(ctx context.Context, ids []string) (map[string]store.Player, error) {
	players := make(map[string]store.Player, len(ids))
	if len(ids) == 0 {
		return players, nil
	}
	words := []any{"hmget", shared.key(playersKey)}
	for _, id := range ids {
		words = append(words, id)
	}
	reply, err := s.do(ctx, command(words...)).Result()
	if err != nil {
		return nil, err
	}
	records, err := decode(hitsOf(ids, texts(reply)), "player", unpackPlayer, s.skip)
	for _, record := range records {
		players[record.ID] = record.Player
	}
	return players, err
}

// EachPlayer implements [store.Players].
func (s *Store) EachPlayer(ctx context.Context, visit func(store.Player) error) error {
	return s.eachPlayer(ctx, s.skip, func(record store.PlayerRecord) error { return visit(record.Player) })
}

func (s *Store) eachPlayer(ctx context.Context, damaged damage.Handler, visit func(store.PlayerRecord) error) error {
	return s.eachField(ctx, shared, playersKey, func(hits []hit) error {
		records, err := decode(hits, "player", unpackPlayer, damaged)
		for i := 0; i < len(records) && err == nil; i++ {
			err = visit(records[i])
		}
		return err
	})
}

// RenamePlayer implements [store.Players].
func (s *Store) RenamePlayer(ctx context.Context, id, name string) error {
	return s.changePlayer(ctx, id, "rename", name)
}

// BlockPlayer implements [store.Players].
func (s *Store) BlockPlayer(ctx context.Context, id string, blocked bool) error {
	return s.changePlayer(ctx, id, "block", flag(blocked))
}

// ErasePlayer implements [store.Players]. Chat and documents are in other partitions, and take steps
// of their own: one before, so that a call that is cut short can be repeated, and one for what was
// written since.
func (s *Store) ErasePlayer(ctx context.Context, id string) error {
	if err := s.eraseTraces(ctx, id); err != nil {
		return err
	}
	if err := s.changePlayer(ctx, id, "erase", ""); err != nil {
		return err
	}
	return s.eraseTraces(ctx, id)
}

func (s *Store) eraseTraces(ctx context.Context, player string) error {
	if err := s.unsay(ctx, player); err != nil {
		return err
	}
	return s.eraseDocs(ctx, player)
}
