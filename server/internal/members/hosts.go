package members

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/server/internal/web"
)

func (a API) claim(c *gin.Context) error {
	if web.SessionOf(c).Token.Limited {
		return players.ErrLimited
	}
	var body CodeRequest
	if err := web.ReadJSON(c, &body); err != nil {
		return err
	}
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	if err := a.Roster.Claim(ctx, web.PlayerOf(c), body.Code); err != nil {
		return err
	}
	c.JSON(http.StatusOK, gin.H{"host": true})
	return nil
}

func (a API) addHost(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	return noContent(c, a.Roster.AddHost(ctx, web.PathParam(c, "id")))
}

func (a API) removeHost(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	return noContent(c, a.Roster.RemoveHost(ctx, web.PathParam(c, "id")))
}

func noContent(c *gin.Context, err error) error {
	if err == nil {
		c.Status(http.StatusNoContent)
	}
	return err
}
