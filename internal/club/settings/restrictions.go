package settings

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
	"github.com/chessroom/chessroom/internal/words"
)

// ErrNameFixed refuses a player a change of name.
var ErrNameFixed = words.Error("club.nameFixed", "only a host can change your name")

// Restriction is what a host has taken from one player. Most have the zero value, which is not stored.
type Restriction struct {
	Muted     bool `json:"muted"`
	NameFixed bool `json:"nameFixed"`
}

type restrictionRecord struct {
	Player string `json:"player"`
	Restriction
}

var restrictionKind = document.Kind[restrictionRecord]{Name: "restriction", Index: func(r restrictionRecord) document.Index {
	return document.Index{Owner: r.Player}
}}

// Restrictions keeps them by player. It holds nothing in memory, and is safe for concurrent use.
type Restrictions struct {
	players store.Players
	records *document.Collection[restrictionRecord]
}

// NewRestrictions returns those of a store.
func NewRestrictions(s store.Store, log *slog.Logger) *Restrictions {
	return &Restrictions{s, restrictionKind.In(s, log)}
}

// Of returns a player's restriction. A damaged one counts as none, as it does in All.
func (r *Restrictions) Of(ctx context.Context, player string) (Restriction, error) {
	record, err := r.records.Get(ctx, player)
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrDamaged) {
		err = nil
	}
	return record.Restriction, err
}

// Watch tells changed of each player whose restriction may have changed, on any node. An empty id
// means anyone. The rules of [store.Notices] apply.
func (r *Restrictions) Watch(ctx context.Context, changed func(player string)) (stop func(), err error) {
	return r.records.Watch(ctx, "", changed)
}

// All returns the restrictions by player.
func (r *Restrictions) All(ctx context.Context) (map[string]Restriction, error) {
	all := map[string]Restriction{}
	for item, err := range r.records.All(ctx, "") {
		if err != nil {
			return nil, fmt.Errorf("listing restrictions: %w", err)
		}
		all[item.ID] = item.Value.Restriction
	}
	return all, nil
}

// Change edits a player's restriction. It returns [store.ErrNotFound] for one who is missing or erased.
func (r *Restrictions) Change(ctx context.Context, player string, edit func(*Restriction)) error {
	change := func(record *restrictionRecord, _ bool) error {
		record.Player = player
		if edit(&record.Restriction); record.Restriction == (Restriction{}) {
			return document.ErrRemove
		}
		return nil
	}
	_, err := r.records.Change(ctx, player, change)
	if errors.Is(err, store.ErrDamaged) {
		if err = r.records.Delete(ctx, player); err == nil {
			_, err = r.records.Change(ctx, player, change)
		}
	}
	if err != nil {
		return err
	}
	// An erasure that came before the write has not taken the record with it.
	found, err := r.players.Players(ctx, []string{player})
	if p, known := found[player]; err == nil && (!known || p.Erased) {
		return errors.Join(store.ErrNotFound, r.records.Delete(ctx, player))
	}
	return err
}
