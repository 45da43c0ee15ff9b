package admin

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
)

// ListPlayers prints the players whose names contain text, in any case, oldest first.
func (c Console) ListPlayers(ctx context.Context, text string) error {
	players, err := c.playersCalled(ctx, func(name string) bool { return strings.Contains(name, names.Key(text)) })
	if err != nil {
		return err
	}
	table := [][]string{{"ID", "JOINED (UTC)", "STATE", "NAME"}}
	for _, player := range players {
		state := "active"
		if player.Blocked {
			state = "blocked"
		}
		table = append(table, []string{player.ID, player.Created.UTC().Format(time.DateTime), state, player.Name})
	}
	return c.printTable(table)
}

// Rename changes a player's name everywhere, in games that have ended too.
func (c Console) Rename(ctx context.Context, who, name string) error {
	player, err := c.find(ctx, who)
	if err != nil {
		return err
	}
	if name, err = c.Backend.Players.Rename(ctx, player.ID, name); err != nil {
		return err
	}
	return c.report("Renamed %s to %s.", describe(player.Name, player.ID), name)
}

// Block disconnects a player and refuses their tokens.
func (c Console) Block(ctx context.Context, who string) error {
	return c.change(ctx, who, "Blocked", func(id string) error { return c.Backend.Store.BlockPlayer(ctx, id, true) })
}

// Unblock undoes Block.
func (c Console) Unblock(ctx context.Context, who string) error {
	return c.change(ctx, who, "Unblocked", func(id string) error { return c.Backend.Store.BlockPlayer(ctx, id, false) })
}

// Erase removes a player's name, tokens and chat for good. Their games stay, without the name.
func (c Console) Erase(ctx context.Context, who string) error {
	return c.change(ctx, who, "Erased", func(id string) error { return c.Backend.Store.ErasePlayer(ctx, id) })
}

func (c Console) change(ctx context.Context, who, done string, do func(id string) error) error {
	player, err := c.find(ctx, who)
	if err != nil {
		return err
	}
	if err := do(player.ID); err != nil {
		return err
	}
	return c.report("%s %s.", done, describe(player.Name, player.ID))
}

// find returns the player with an id, or else the only one with a name.
func (c Console) find(ctx context.Context, who string) (store.Player, error) {
	byID, err := c.Backend.Store.Players(ctx, []string{who})
	if err != nil {
		return store.Player{}, err
	}
	if player, known := byID[who]; known {
		if player.Erased {
			return store.Player{}, fmt.Errorf("player %s has been erased", who)
		}
		return player, nil
	}

	matches, err := c.playersCalled(ctx, func(name string) bool { return name == names.Key(who) })
	switch {
	case err != nil:
		return store.Player{}, err
	case len(matches) == 0:
		return store.Player{}, fmt.Errorf("no player has the id or name %q", who)
	case len(matches) > 1:
		return store.Player{}, fmt.Errorf(`%d players are called %q: give an id, from "chessroom admin players"`, len(matches), who)
	}
	return matches[0], nil
}

// playersCalled returns the players whose folded names match, oldest first.
func (c Console) playersCalled(ctx context.Context, matches func(name string) bool) (players []store.Player, err error) {
	err = c.Backend.Store.EachPlayer(ctx, func(player store.Player) error {
		if !player.Erased && matches(names.Key(player.Name)) {
			players = append(players, player)
		}
		return nil
	})
	slices.SortFunc(players, func(a, b store.Player) int { return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID)) })
	return players, err
}
