package admin

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/backup"
	"github.com/chessroom/chessroom/internal/club/bots"
	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/internal/club/settings"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/onlooker"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms"
)

// ErrNoPlayer refuses an id that is nobody's, or that of someone who has been erased.
var ErrNoPlayer = words.Error("host.noPlayer", "there is no such player")

// Office does a host's work. It is safe for concurrent use.
type Office struct {
	backend      *backend.Backend
	rooms        *rooms.Admin
	roster       *members.Roster
	bots         *bots.Registry
	restrictions *settings.Restrictions
	// Each keeps the rooms that it last saw. Only a server's backend can make one, and only its page asks.
	visited, listed func() onlooker.Survey
}

// NewOffice returns an Office that names damaged records in log.
func NewOffice(b *backend.Backend, log *slog.Logger) *Office {
	return &Office{
		backend: b, rooms: rooms.NewAdmin(b), bots: bots.New(bots.Config{Store: b.Store, Players: b.Players, Log: log}),
		roster: members.New(b.Store, b.Players, log), restrictions: settings.NewRestrictions(b.Store, log),
		visited: sync.OnceValue(b.NewSurvey), listed: sync.OnceValue(b.NewSurvey),
	}
}

// Rename changes a player's name everywhere, in games that have ended too, and returns it as stored.
func (o *Office) Rename(ctx context.Context, id, name string) (string, error) {
	name, err := o.backend.Players.Rename(ctx, id, name)
	return name, ifNoPlayer(err)
}

// FixName says whether only a host can change a player's name.
func (o *Office) FixName(ctx context.Context, id string, fixed bool) error {
	return ifNoPlayer(o.restrictions.Change(ctx, id, func(r *settings.Restriction) { r.NameFixed = fixed }))
}

// Mute says whether a player is kept from chatting.
func (o *Office) Mute(ctx context.Context, id string, muted bool) error {
	return ifNoPlayer(o.restrictions.Change(ctx, id, func(r *settings.Restriction) { r.Muted = muted }))
}

// Block says whether a player is disconnected and their tokens refused.
func (o *Office) Block(ctx context.Context, id string, blocked bool) error {
	return ifNoPlayer(o.backend.Store.BlockPlayer(ctx, id, blocked))
}

// Erase removes a player's name, tokens, chat and records for good. Their games stay, without
// the name. Their bots are erased too.
func (o *Office) Erase(ctx context.Context, id string) error {
	if err := o.bots.RemoveAll(ctx, id); err != nil {
		return err
	}
	return ifNoPlayer(o.backend.Store.ErasePlayer(ctx, id))
}

func ifNoPlayer(err error) error {
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, players.ErrUnknown) {
		return ErrNoPlayer
	}
	return err
}

// CloseRoom removes a room and sends everyone out of it. A game in progress is kept as unfinished.
func (o *Office) CloseRoom(ctx context.Context, name string) error {
	return o.rooms.CloseRoom(ctx, name)
}

// Export writes the games that ended at or after since as one PGN, and counts them. An error that
// wraps [rooms.ErrDamaged] names the only ones that were left out.
func (o *Office) Export(ctx context.Context, w io.Writer, since time.Time) (int, error) {
	return o.rooms.ExportPGN(ctx, w, since)
}

// Backup writes all that the store keeps.
func (o *Office) Backup(ctx context.Context, w io.Writer) error {
	_, err := backup.Write(ctx, w, o.backend.Store)
	return err
}

// nameHas matches the players whose names contain text, in any case.
func nameHas(text string) func(store.Player) bool {
	text = names.Key(text)
	return func(p store.Player) bool { return strings.Contains(names.Key(p.Name), text) }
}

// playersWho returns those who match and are not erased, oldest first.
func (o *Office) playersWho(ctx context.Context, matches func(store.Player) bool) (found []store.Player, err error) {
	err = o.backend.Store.EachPlayer(ctx, func(player store.Player) error {
		if !player.Erased && matches(player) {
			found = append(found, player)
		}
		return nil
	})
	slices.SortFunc(found, func(a, b store.Player) int { return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID)) })
	return found, err
}
