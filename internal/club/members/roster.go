// Package members says who belongs to the club: its members and hosts, and the cards, host codes
// and door by which they come in.
//
// All that it knows of a person is in one document of their own, so replacing a card or taking a
// name is one write, and erasing the player leaves nothing.
package members

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
	"github.com/chessroom/chessroom/internal/words"
)

// ErrNotFound refuses an id that is nobody's, or a guest's where a member is needed.
var ErrNotFound = words.Error("member.notFound", "there is no such member")

// ErrIsBot keeps a program out of the club's people.
var ErrIsBot = words.Error("member.isBot", "a bot cannot be a member or a host")

// Standing is what a player is to the club. The zero value is a guest's. A host need not be a
// member, and then does not count as one.
type Standing struct {
	Member, Host bool
	HasCard      bool
}

// record is stored under the player's id. A guest has none.
type record struct {
	Player string    `json:"player"`
	Since  time.Time `json:"since"`
	Member bool      `json:"member,omitempty"`
	Host   bool      `json:"host,omitempty"`
	Card   string    `json:"card,omitempty"`   // its hash
	Ticked bool      `json:"ticked,omitempty"` // for the door
	Tap    tap       `json:"tap,omitzero"`
}

func (r record) standing() Standing { return Standing{r.Member, r.Host, r.Card != ""} }

const hostTag = "host"

// HostsTopic hears of every change to a host's record.
const HostsTopic = hostTag

func cardTag(hash string) string { return "card:" + hash }

var recordKind = document.Kind[record]{Name: "member", Index: func(r record) document.Index {
	index := document.Index{Owner: r.Player, At: r.Since}
	if r.Host {
		index.Tags = append(index.Tags, hostTag)
	}
	if r.Card != "" {
		index.Tags = append(index.Tags, cardTag(r.Card))
	}
	if r.Ticked || r.Tap.ID != "" {
		index.Tags = append(index.Tags, doorTag)
	}
	return index
}}

// Roster is the club's people. It keeps nothing in memory, so a change holds at once on every node.
// It is safe for concurrent use.
type Roster struct {
	store    store.Store
	players  *players.Directory
	records  *document.Collection[record]
	openings *document.Collection[opening]
	now      func() time.Time
}

// New returns the roster in a store.
func New(s store.Store, directory *players.Directory, log *slog.Logger) *Roster {
	return &Roster{store: s, players: directory, records: recordKind.In(s, log), openings: openingKind.In(s, log), now: now}
}

// Of returns a player's standing. One whose record is damaged is a guest.
func (r *Roster) Of(ctx context.Context, id string) (Standing, error) {
	found, err := r.records.Get(ctx, id)
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrDamaged) {
		err = nil
	}
	return found.standing(), err
}

// Admits reports whether a club that is for members only lets a player in: a member, a host, or a
// bot that one of those owns.
func (r *Roster) Admits(ctx context.Context, id string) (bool, error) {
	found, err := r.players.LookUp(ctx, []string{id})
	if err != nil {
		return false, err
	}
	standing, err := r.Of(ctx, cmp.Or(found[id].Owner, id))
	return standing.Member || standing.Host, err
}

// Watch tells changed of each player whose standing may have changed, on any node. An empty id means
// anyone. The rules of [store.Notices] apply.
func (r *Roster) Watch(ctx context.Context, changed func(id string)) (stop func(), err error) {
	return r.records.Watch(ctx, "", changed)
}

// Person is a member or a host.
type Person struct {
	store.Player
	Standing
	record record
}

// All returns the members and hosts, in the order in which they joined.
func (r *Roster) All(ctx context.Context) ([]Person, error) { return r.tagged(ctx, "") }

func (r *Roster) tagged(ctx context.Context, tag string) ([]Person, error) {
	var ids []string
	records := map[string]record{}
	for item, err := range r.records.All(ctx, tag) {
		if err != nil {
			return nil, fmt.Errorf("listing members: %w", err)
		}
		ids, records[item.ID] = append(ids, item.ID), item.Value
	}
	if len(ids) == 0 {
		return nil, nil
	}
	found, err := r.store.Players(ctx, ids)
	if err != nil {
		return nil, fmt.Errorf("reading members' names: %w", err)
	}
	var people []Person
	for _, id := range ids {
		if player, ok := found[id]; ok && !player.Erased && !player.IsBot() {
			people = append(people, Person{player, records[id].standing(), records[id]})
		}
	}
	return people, nil
}

// player asks the store, since the directory may not have heard of an erasure yet.
func (r *Roster) player(ctx context.Context, id string) (store.Player, error) {
	found, err := r.store.Players(ctx, []string{id})
	if err != nil {
		return store.Player{}, fmt.Errorf("reading a player: %w", err)
	}
	if player, ok := found[id]; ok && !player.Erased {
		if player.IsBot() {
			return store.Player{}, ErrIsBot
		}
		return player, nil
	}
	return store.Player{}, ErrNotFound
}

// edit changes a record that exists, or returns [store.ErrNotFound].
func (r *Roster) edit(ctx context.Context, id string, change func(*record)) error {
	_, err := r.records.Update(ctx, id, func(rec *record) error {
		change(rec)
		return nil
	})
	return err
}

// enter edits a player's record, which it creates if need be. An erasure or an upgrade that overtakes the
// write would miss the record, so it looks for one afterwards as well as before.
func (r *Roster) enter(ctx context.Context, id string, edit func(*record)) (store.Player, error) {
	if _, err := r.player(ctx, id); err != nil {
		return store.Player{}, err
	}
	_, err := r.records.Change(ctx, id, func(rec *record, exists bool) error {
		if !exists {
			*rec = record{Player: id, Since: r.now()}
		}
		edit(rec)
		return nil
	})
	if err != nil {
		return store.Player{}, fmt.Errorf("storing a member: %w", err)
	}
	player, err := r.player(ctx, id)
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrIsBot) {
		err = errors.Join(err, r.records.Delete(ctx, id))
	}
	return player, err
}

func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }

func ifMissing(err, instead error) error {
	if errors.Is(err, store.ErrNotFound) {
		return instead
	}
	return err
}
