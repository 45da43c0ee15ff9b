package redisstore

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/damage"
)

func addPlayerCall(p store.Player, tokens ...store.Token) *redis.Cmd {
	packed, terms := pack(p.Name, millis(p.Created), flag(p.Blocked), flag(p.Erased)), ""
	for _, token := range tokens {
		packed, terms = packed+pack(token.Hash), terms+pack(packTerms(token))
	}
	bot := ""
	if p.IsBot() {
		bot = pack(p.Username, p.Owner)
	}
	return addPlayerScript.call(playerKeys(), p.ID, packed, terms, bot)
}

// storedPlayer is a value of the hash of bots, followed by one of the hash of players.
type storedPlayer struct {
	store.Player
	tokenHashes []string
}

func unpackPlayer(id, packed string) (storedPlayer, error) {
	return unpack(packed, func(f *fields) storedPlayer {
		return storedPlayer{
			store.Player{
				ID: id, Username: f.text(), Owner: f.text(),
				Name: f.text(), Created: f.millis(), Blocked: f.flag(), Erased: f.flag(),
			},
			f.remaining(),
		}
	})
}

// AddPlayer implements [store.Players].
func (s *Store) AddPlayer(ctx context.Context, player store.Player, tokens ...store.Token) error {
	return s.apply(ctx, addPlayerCall(player, tokens...))
}

func (s *Store) changePlayer(ctx context.Context, id, change string, values ...any) error {
	return s.apply(ctx, changePlayerScript.call(playerKeys(), append([]any{id, s.playersChannel(), change}, values...)...))
}

// Players implements [store.Players].
func (s *Store) Players(ctx context.Context, ids []string) (map[string]store.Player, error) {
	players := make(map[string]store.Player, len(ids))
	if len(ids) == 0 {
		return players, nil
	}
	records, err := s.readPlayers(ctx, ids, s.skip)
	for _, record := range records {
		players[record.ID] = record.Player
	}
	return players, err
}

func (s *Store) readPlayers(ctx context.Context, ids []string, damaged damage.Handler) ([]storedPlayer, error) {
	reply, err := s.do(ctx, readPlayersScript.call(playerKeys(), pack(ids...))).Result()
	if err != nil {
		return nil, err
	}
	return decode(hitsOf(ids, texts(reply)), "player", unpackPlayer, damaged)
}

func (s *Store) eachPageOfPlayers(ctx context.Context, damaged damage.Handler, visit func([]storedPlayer) error) error {
	return s.eachField(ctx, shared, playersKey, func(hits []hit) error {
		ids := make([]string, len(hits))
		for i, h := range hits {
			ids[i] = h.key
		}
		players, err := s.readPlayers(ctx, ids, damaged)
		if err != nil {
			return err
		}
		return visit(players)
	})
}

// EachPlayer implements [store.Players].
func (s *Store) EachPlayer(ctx context.Context, visit func(store.Player) error) error {
	return s.eachPageOfPlayers(ctx, s.skip, func(players []storedPlayer) (err error) {
		for i := 0; i < len(players) && err == nil; i++ {
			err = visit(players[i].Player)
		}
		return err
	})
}

func (s *Store) dumpPlayers(ctx context.Context, damaged damage.Handler, visit func(store.Record) error) error {
	return s.eachPageOfPlayers(ctx, damaged, func(players []storedPlayer) error {
		var hashes []string
		for _, player := range players {
			hashes = append(hashes, player.tokenHashes...)
		}
		tokens, err := s.readTokens(ctx, hashes, damaged)
		for i := 0; i < len(players) && err == nil; i++ {
			record := store.PlayerRecord{Player: players[i].Player}
			for _, hash := range slices.Sorted(slices.Values(players[i].tokenHashes)) {
				if token, held := tokens[hash]; held {
					record.Tokens = append(record.Tokens, token)
				}
			}
			err = visit(record)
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

// UpgradePlayer implements [store.Players].
func (s *Store) UpgradePlayer(ctx context.Context, id, username string) error {
	return s.changePlayer(ctx, id, "upgrade", pack(username, ""))
}

// ErasePlayer implements [store.Players]. Chat and documents are in other partitions, and take steps
// of their own: one before, so that a call that is cut short can be repeated, and one for what was
// written since.
func (s *Store) ErasePlayer(ctx context.Context, id string) error {
	if err := s.eraseTraces(ctx, id); err != nil {
		return err
	}
	if err := s.changePlayer(ctx, id, "erase"); err != nil {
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
