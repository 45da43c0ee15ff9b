package account

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/server/internal/web"
)

func (a API) getMe(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	return a.describe(ctx, c, web.SessionOf(c).Player)
}

func (a API) describe(ctx context.Context, c *gin.Context, player store.Player) error {
	var me Me
	if player.ID != "" {
		restriction, err := a.Restrictions.Of(ctx, player.ID)
		if err != nil {
			return err
		}
		s := web.SessionOf(c)
		me = Me{Player: &Identity{player.ID, player.Name}, Host: s.Host, Member: s.Member, HasCard: s.HasCard, AccessCode: a.AccessCode}
		me.Muted, me.Brief, me.Limited = restriction.Muted, !s.Token.Ends.IsZero(), s.Token.Limited
	}
	a.Front.RenewCookie(c)
	c.JSON(http.StatusOK, me)
	return nil
}

func (a API) renameMe(c *gin.Context) (err error) {
	var body RenameRequest
	if err := web.ReadJSON(c, &body); err != nil {
		return err
	}
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	if err := a.MayRename(ctx, web.SessionOf(c)); err != nil {
		return err
	}
	player := web.SessionOf(c).Player
	if player.Name, err = a.Players.Rename(ctx, player.ID, body.Name); err != nil {
		return err
	}
	return a.describe(ctx, c, player)
}

// forgetMe leaves the token good, and works while the store is down.
func (a API) forgetMe(c *gin.Context) {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	device, _ := a.Front.DeviceOf(ctx, c)
	a.Front.RemoveCookie(c, device)
	c.Status(http.StatusNoContent)
}

func (a API) signOut(ctx context.Context, c *gin.Context, device web.Device) error {
	if err := a.Front.Revoke(ctx, device); err != nil {
		return err
	}
	a.Front.RemoveCookie(c, device)
	c.Status(http.StatusNoContent)
	return nil
}

// onDevice adapts a handler that works with any session or none.
func (a API) onDevice(handle func(context.Context, *gin.Context, web.Device) error) gin.HandlerFunc {
	return web.Handle(func(c *gin.Context) error {
		ctx, cancel := web.StoreContext(c)
		defer cancel()
		device, err := a.Front.DeviceOf(ctx, c)
		if err != nil {
			return err
		}
		return handle(ctx, c, device)
	})
}

func (a API) offerTransfer(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	code, err := a.Players.OfferTransfer(ctx, web.SessionOf(c).Holder())
	if err != nil {
		return err
	}
	c.JSON(http.StatusCreated, TransferOffer{code, players.TransferTTL.Milliseconds()})
	return nil
}
