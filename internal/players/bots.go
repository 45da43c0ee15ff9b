package players

import (
	"context"
	"slices"

	"github.com/chessroom/chessroom/internal/store"
)

// Upgrade makes a player a bot for good. The caller has made sure that the username is theirs alone.
func (d *Directory) Upgrade(ctx context.Context, id, username string) error {
	if err := d.store.UpgradePlayer(ctx, id, username); err != nil {
		return ifMissing(err, ErrUnknown)
	}
	d.changed(id) // The notice may be late.
	return nil
}

// followOwners marks as blocked each bot whose owner is blocked or erased. That is not stored, so
// no crash can leave the two apart, and letting the owner back lets the bot back.
func (d *Directory) followOwners(ctx context.Context, found map[string]store.Player) error {
	var ids []string
	for _, player := range found {
		if player.Owner != "" {
			ids = append(ids, player.Owner)
			d.noteOwner(player) // Before the owner is read, so that no change falls between.
		}
	}
	if len(ids) == 0 {
		return nil
	}
	owners, err := d.store.Players(ctx, ids)
	for id, player := range found {
		if owner, known := owners[player.Owner]; player.Owner != "" && (!known || owner.Blocked || owner.Erased) {
			player.Blocked = true
			found[id] = player
		}
	}
	return err
}

func (d *Directory) noteOwner(bot store.Player) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !slices.Contains(d.botsOf[bot.Owner], bot.ID) {
		d.botsOf[bot.Owner] = append(d.botsOf[bot.Owner], bot.ID)
	}
}
