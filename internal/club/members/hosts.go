package members

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
	"github.com/chessroom/chessroom/internal/words"
)

// HostCodeTTL is how long a host code can be used.
const HostCodeTTL = time.Hour

// Refusals that concern hosts.
var (
	ErrHostCodeNotFound = words.Error("member.hostCodeNotFound", "this host link has been used already, or has expired")
	ErrLastHost         = words.Error("member.lastHost", "the club needs a host; add another first")
)

// NewHostCode returns a code that makes one person a host, within HostCodeTTL.
func (r *Roster) NewHostCode(ctx context.Context) (string, error) {
	code := rand.Text()
	if _, err := r.store.PutTicket(ctx, hostCodeKey(code), "host", HostCodeTTL); err != nil {
		return "", fmt.Errorf("storing a host code: %w", err)
	}
	return code, nil
}

func hostCodeKey(code string) string {
	return "host:" + players.TokenHash(strings.ToUpper(strings.TrimSpace(code)))
}

func (r *Roster) spendHostCode(ctx context.Context, code string) error {
	_, err := r.store.TakeTicket(ctx, hostCodeKey(code))
	return ifMissing(err, ErrHostCodeNotFound)
}

// Claim spends a code, and makes a player a host.
func (r *Roster) Claim(ctx context.Context, id, code string) error {
	if _, err := r.player(ctx, id); err != nil {
		return err
	}
	if err := r.spendHostCode(ctx, code); err != nil {
		return err
	}
	return r.AddHost(ctx, id)
}

// CreateHost spends a code on a new player, and returns their token. A name that is refused spends
// nothing.
func (r *Roster) CreateHost(ctx context.Context, name, code string) (store.Player, string, error) {
	if _, err := names.Player(name); err != nil {
		return store.Player{}, "", err
	}
	if err := r.spendHostCode(ctx, code); err != nil {
		return store.Player{}, "", err
	}
	player, token, err := r.players.Create(ctx, name)
	if err != nil {
		return store.Player{}, "", err
	}
	return player, token, r.AddHost(ctx, player.ID)
}

// AddHost makes any player a host.
func (r *Roster) AddHost(ctx context.Context, id string) error {
	_, err := r.enter(ctx, id, func(rec *record) { rec.Host, rec.Ticked = true, false })
	return err
}

// RemoveHost leaves a host a member if they were one, and else a guest with no card. It refuses to
// leave the club without a host who can sign in.
func (r *Roster) RemoveHost(ctx context.Context, id string) error {
	return r.inTurn(ctx, func(ctx context.Context) error {
		remains, err := r.hasHostBesides(ctx, id)
		if err != nil {
			return err
		}
		if !remains {
			return ErrLastHost
		}
		_, err = r.records.Change(ctx, id, func(rec *record, _ bool) error {
			if rec.Host = false; !rec.Member {
				return document.ErrRemove
			}
			return nil
		})
		return err
	})
}

// Hosts returns everyone who is a host.
func (r *Roster) Hosts(ctx context.Context) ([]Person, error) { return r.tagged(ctx, hostTag) }

// HasHost reports whether there is a host who is not blocked.
func (r *Roster) HasHost(ctx context.Context) (bool, error) { return r.hasHostBesides(ctx, "") }

func (r *Roster) hasHostBesides(ctx context.Context, id string) (bool, error) {
	hosts, err := r.tagged(ctx, hostTag)
	return slices.ContainsFunc(hosts, func(p Person) bool { return p.ID != id && !p.Blocked }), err
}
