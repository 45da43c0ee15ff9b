package players

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
)

// FormerName stands for a player who was erased, or whom the store does not know.
const FormerName = names.Former

// cacheSize bounds the players held in memory, at about 250 bytes each.
const cacheSize = 50_000

// Names returns a name for each of ids. It asks the store at most once, for those not in memory.
func (d *Directory) Names(ctx context.Context, ids ...string) (map[string]string, error) {
	found, err := d.LookUp(ctx, ids)
	if err != nil {
		return nil, err
	}
	byID := make(map[string]string, len(ids))
	for _, id := range ids {
		if player, ok := found[id]; ok && !player.Erased {
			byID[id] = player.Name
		} else {
			byID[id] = FormerName
		}
	}
	return byID, nil
}

// Barred returns those of ids who are blocked or erased.
func (d *Directory) Barred(ctx context.Context, ids ...string) ([]string, error) {
	found, err := d.LookUp(ctx, ids)
	if err != nil {
		return nil, err
	}
	var barred []string
	for id, player := range found {
		if player.Blocked || player.Erased {
			barred = append(barred, id)
		}
	}
	return barred, nil
}

// OnChange calls hear whenever any process renames, blocks or erases a player, or revokes a token of
// theirs, once Names and Barred will show it. An empty id means that anyone may have changed. hear
// must neither block nor call the store, and a call that is under way may outlast stop.
func (d *Directory) OnChange(hear func(playerID string)) (stop func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.listeners[&hear] = struct{}{}
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.listeners, &hear)
	}
}

func (d *Directory) changed(id string) {
	d.forget(id)
	d.mu.RLock()
	listeners := slices.Collect(maps.Keys(d.listeners))
	ids := append([]string{id}, d.botsOf[id]...)
	d.mu.RUnlock()
	for _, hear := range listeners {
		for _, id := range ids {
			(*hear)(id)
		}
	}
}

// forget drops a player from the cache, or everyone if id is empty.
func (d *Directory) forget(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.changes++
	if id == "" {
		clear(d.cache)
	}
	delete(d.cache, id)
	for _, bot := range d.botsOf[id] {
		delete(d.cache, bot)
	}
}

// LookUp returns those of ids whom the store knows, erased or not. It asks the store at most once.
func (d *Directory) LookUp(ctx context.Context, ids []string) (map[string]store.Player, error) {
	found := make(map[string]store.Player, len(ids))
	var missing []string
	d.mu.RLock()
	for _, id := range ids {
		if player, ok := d.cache[id]; ok {
			found[id] = player
		} else if id != "" {
			missing = append(missing, id)
		}
	}
	d.mu.RUnlock()
	if len(missing) == 0 {
		return found, nil
	}
	fetched, err := d.fetch(ctx, missing)
	maps.Copy(found, fetched)
	return found, err
}

// fetch reads players from the store, and caches them unless a change was announced meanwhile.
func (d *Directory) fetch(ctx context.Context, ids []string) (map[string]store.Player, error) {
	d.mu.RLock()
	before := d.changes
	d.mu.RUnlock()

	fetched, err := d.store.Players(ctx, ids)
	if err == nil {
		err = d.followOwners(ctx, fetched)
	}
	if err != nil {
		return nil, fmt.Errorf("reading players: %w", err)
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	if d.changes == before {
		maps.Copy(d.cache, fetched)
		for id := range d.cache { // A map's order is random, and so are the evictions.
			if len(d.cache) <= cacheSize {
				break
			}
			delete(d.cache, id)
		}
	}
	return fetched, nil
}
