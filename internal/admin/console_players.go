package admin

import (
	"context"
	"fmt"
	"time"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
)

// ListPlayers prints the players whose names contain text, in any case, oldest first.
func (c Console) ListPlayers(ctx context.Context, text string) error {
	players, err := c.Office.playersWho(ctx, nameHas(text))
	if err != nil {
		return err
	}
	restrictions, err := c.Office.restrictions.All(ctx)
	if err != nil {
		return err
	}
	table := [][]string{{"ID", "JOINED (UTC)", "STATE", "NAME"}}
	for _, player := range players {
		state := "active"
		if player.Blocked {
			state = "blocked"
		} else if restrictions[player.ID].Muted {
			state = "muted"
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
	if name, err = c.Office.Rename(ctx, player.ID, name); err != nil {
		return err
	}
	return c.report("Renamed %s to %s.", describe(player.Name, player.ID), name)
}

// Block disconnects a player and refuses their tokens.
func (c Console) Block(ctx context.Context, who string) error {
	return c.change(ctx, who, "Blocked", func(id string) error { return c.Office.Block(ctx, id, true) })
}

// Unblock undoes Block.
func (c Console) Unblock(ctx context.Context, who string) error {
	return c.change(ctx, who, "Unblocked", func(id string) error { return c.Office.Block(ctx, id, false) })
}

// Mute keeps a player from chatting.
func (c Console) Mute(ctx context.Context, who string) error {
	return c.change(ctx, who, "Muted", func(id string) error { return c.Office.Mute(ctx, id, true) })
}

// Unmute undoes Mute.
func (c Console) Unmute(ctx context.Context, who string) error {
	return c.change(ctx, who, "Unmuted", func(id string) error { return c.Office.Mute(ctx, id, false) })
}

// Erase removes a player's name, tokens and chat for good. Their games stay, without the name.
func (c Console) Erase(ctx context.Context, who string) error {
	return c.change(ctx, who, "Erased", func(id string) error { return c.Office.Erase(ctx, id) })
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
	byID, err := c.Office.backend.Store.Players(ctx, []string{who})
	if err != nil {
		return store.Player{}, err
	}
	if player, known := byID[who]; known {
		if player.Erased {
			return store.Player{}, fmt.Errorf("player %s has been erased", who)
		}
		return player, nil
	}

	matches, err := c.Office.playersWho(ctx, func(p store.Player) bool { return names.Key(p.Name) == names.Key(who) })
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
