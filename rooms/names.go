package rooms

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/chessroom/chessroom/internal/alias"
	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// namesOf takes players' ids, and the ids of those players' aliases.
func namesOf(ctx context.Context, b *backend.Backend, keys []string) (referee.Names, error) {
	ids := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return strings.Contains(key, referee.AliasMark) })
	found, err := b.Players.LookUp(ctx, ids)
	if err != nil {
		return nil, unavailable(err)
	}
	named := make(referee.Names, len(keys))
	for _, id := range ids {
		if player, known := found[id]; known && !player.Erased {
			named[id] = referee.Name{Text: player.Name, Bot: player.IsBot(), Barred: player.Blocked}
		} else {
			named[id] = referee.Name{Text: players.FormerName, Former: true, Barred: player.Erased}
		}
	}
	return named, addAliases(ctx, b, keys, named)
}

// addAliases leaves out those of an erased player, whose stand-in then serves for them too.
func addAliases(ctx context.Context, b *backend.Backend, keys []string, named referee.Names) error {
	for _, key := range keys {
		owner, _, isAlias := strings.Cut(key, referee.AliasMark)
		if _, known := named[key]; known || !isAlias || named[owner].Former {
			continue
		}
		aliases, err := b.Aliases.Names(ctx, owner)
		if err != nil {
			return unavailable(err)
		}
		for i, name := range aliases {
			if id := referee.AliasID(owner, i+1); slices.Contains(keys, id) {
				named[id] = referee.Name{Text: name}
			}
		}
	}
	return nil
}

// aliasesFor stores the names of two who share player's device, and returns their numbers by colour.
func (s *Service) aliasesFor(ctx context.Context, player string, sides *SideNames) (numbers [2]int, err error) {
	if sides == nil {
		return numbers, nil
	}
	for color, name := range [2]string{sides.White, sides.Black} {
		if name == "" {
			continue
		}
		if name, err = names.Player(name); err != nil {
			return numbers, nameError(err)
		}
		if numbers[color], err = s.backend.Aliases.Number(ctx, player, name); errors.Is(err, alias.ErrFull) {
			return numbers, words.Refuse(ErrNotAllowed, words.New("room.tooManyAliases", "you have given %d different names; use one of those",
				words.Arg("max", alias.Max)))
		} else if err != nil {
			return numbers, unavailable(err)
		}
	}
	return numbers, nil
}
