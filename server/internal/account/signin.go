package account

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/server/internal/web"
)

// briefLife outlasts a school day, and does not reach the next.
const briefLife = 10 * time.Hour

// Way is one way to sign in by POST /sessions. It stands in for the access code, and spends
// whichever limits it needs.
type Way struct {
	Asked  func(SessionRequest) bool
	SignIn func(ctx context.Context, c *gin.Context, body SessionRequest) (players.Grant, error)
}

// Terms are those that the request asks for, for a Way whose player can come back by it.
func (r SessionRequest) Terms() players.Terms {
	if r.Brief {
		return players.Terms{Ends: time.Now().Add(briefLife)}
	}
	return players.Terms{}
}

func (a API) createSession(ctx context.Context, c *gin.Context, former web.Device) error {
	var body SessionRequest
	if err := web.ReadJSON(c, &body); err != nil {
		return err
	}
	grant, err := a.wayFor(body).SignIn(ctx, c, body)
	if err != nil {
		return err
	}
	// A program may keep cookies without meaning to, and go on using each of its tokens.
	if web.FromPage(c) {
		if err := a.Front.Revoke(ctx, former); err != nil {
			return err
		}
	}
	a.Front.SetCookie(c, grant)
	c.JSON(http.StatusCreated, NewSession{grant.Token, Identity{grant.Player.ID, grant.Player.Name}})
	return nil
}

func (a API) wayFor(body SessionRequest) Way {
	if i := slices.IndexFunc(a.Ways, func(way Way) bool { return way.Asked(body) }); i >= 0 {
		return a.Ways[i]
	}
	if body.Transfer != "" {
		return Way{SignIn: a.byTransfer}
	}
	if body.Remembered != "" {
		return Way{SignIn: a.byMemory}
	}
	if body.HostCode != "" {
		return Way{SignIn: a.byHostCode}
	}
	return Way{SignIn: a.byName}
}

func (a API) byName(ctx context.Context, c *gin.Context, body SessionRequest) (grant players.Grant, err error) {
	if a.AdmitGuest != nil {
		if err := a.AdmitGuest(ctx); err != nil {
			return grant, err
		}
	}
	if err := a.Front.CheckAccessCode(c, body.AccessCode); err != nil {
		return grant, err
	}
	if err := a.Front.Spend(c, a.Front.Limits.Sessions); err != nil {
		return grant, err
	}
	grant.Player, grant.Token, err = a.Players.Create(ctx, body.Name)
	return grant, err
}

func (a API) byHostCode(ctx context.Context, c *gin.Context, body SessionRequest) (grant players.Grant, err error) {
	if err := a.Front.Spend(c, a.Front.Limits.Sessions); err != nil {
		return grant, err
	}
	grant.Player, grant.Token, err = a.Members.CreateHost(ctx, body.Name, body.HostCode)
	return grant, err
}

// byTransfer needs no access code, since only someone who is already in can make a transfer code.
// That is short enough to be guessed at, so past the limit on wrong ones a right one is refused too.
func (a API) byTransfer(ctx context.Context, c *gin.Context, body SessionRequest) (players.Grant, error) {
	if err := a.Front.Afford(c, a.Front.Limits.Transfers); err != nil {
		return players.Grant{}, err
	}
	if err := a.Front.Spend(c, a.Front.Limits.Sessions); err != nil {
		return players.Grant{}, err
	}
	grant, err := a.Players.Transfer(ctx, body.Transfer)
	if errors.Is(err, players.ErrTransferNotFound) {
		_ = a.Front.Spend(c, a.Front.Limits.Transfers) // If another guess took the last, the next is refused.
	}
	if err != nil {
		return grant, err
	}
	return grant, a.admitAgain(ctx, grant.Player.ID) // If it refuses, nobody learns the token.
}

// admitAgain may refuse a new session to a player who exists, if they are a guest.
func (a API) admitAgain(ctx context.Context, id string) error {
	standing, err := a.Members.Of(ctx, id)
	if err != nil || standing.Member || standing.Host || a.AdmitGuest == nil {
		return err
	}
	return a.AdmitGuest(ctx)
}
