package account

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/server/internal/web"
)

func (a API) getMe(c *gin.Context) { a.describe(c, web.SessionOf(c).Player) }

func (a API) describe(c *gin.Context, player store.Player) {
	var me Me
	if player.ID != "" {
		s := web.SessionOf(c)
		me = Me{&Identity{player.ID, player.Name}, s.Host, s.Member, s.HasCard, a.AccessCode}
	}
	a.Front.RenewCookie(c)
	c.JSON(http.StatusOK, me)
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
	a.describe(c, player)
	return nil
}

func (a API) forgetMe(c *gin.Context) {
	a.Front.RemoveCookie(c)
	c.Status(http.StatusNoContent)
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
