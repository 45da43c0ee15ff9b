package members

import (
	"cmp"
	"context"
	"errors"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/server/internal/account"
)

// Ways are how members sign in: by a card, or at the door.
func (a API) Ways() []account.Way {
	return []account.Way{
		{Asked: func(body account.SessionRequest) bool { return body.Card != "" }, SignIn: a.byCard},
		{Asked: func(body account.SessionRequest) bool { return body.Door != "" }, SignIn: a.byDoor},
	}
}

func (a API) byCard(ctx context.Context, c *gin.Context, body account.SessionRequest) (players.Grant, error) {
	grant, err := a.Roster.SignIn(ctx, body.Card, body.Terms())
	return grant, a.countIfWrong(c, err)
}

func (a API) byDoor(ctx context.Context, c *gin.Context, body account.SessionRequest) (players.Grant, error) {
	grant, err := a.Roster.TakeName(ctx, body.Door, body.Member)
	return grant, a.countIfWrong(c, err)
}

// countIfWrong limits wrong codes alone, so that one child's mistakes keep no classmate out.
func (a API) countIfWrong(c *gin.Context, err error) error {
	if errors.Is(err, members.ErrCardNotFound) || errors.Is(err, members.ErrDoorShut) {
		return cmp.Or(a.Front.Spend(c, a.Front.Limits.Cards), err)
	}
	return err
}
