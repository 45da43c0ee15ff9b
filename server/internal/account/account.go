// Package account is the API of who someone is: their session, their name, and the socket that
// finds them wherever they are on the site.
package account

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/internal/club/settings"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/server/internal/web"
)

// API answers the routes.
type API struct {
	Front        *web.Front
	Players      *players.Directory
	Members      *members.Roster
	Restrictions *settings.Restrictions
	AccessCode   string
	// Config returns the server's, less its AccessCode and Limits.
	Config func(context.Context) ServerConfig
	// Ways to sign in are tried in order, before a transfer code and a name.
	Ways []Way
	// AdmitGuest, if it is set, may refuse to make a new player from a name alone.
	AdmitGuest func(context.Context) error
	// MayRename may refuse a player a change of their own name.
	MayRename func(context.Context, web.Session) error
	// Feeds all write to a player's own socket, each with its own types of message.
	Feeds []web.Feed
}

// Mount adds the routes.
func (a API) Mount(r web.Routes) {
	r.Open.GET("/config", a.getConfig)
	r.Open.POST("/sessions", a.onDevice(a.createSession))
	r.Open.DELETE("/me", a.forgetMe)
	r.Open.POST("/me/sign-out", a.onDevice(a.signOut))
	r.Open.GET("/people", web.Handle(a.listPeople))
	r.Open.POST("/people", a.onDevice(a.remember))
	r.Open.DELETE("/people/:id", web.Handle(a.forget))
	r.Known.GET("/me", web.Handle(a.getMe))
	r.Player.GET("/me/ws", web.Handle(a.openSocket))

	change := a.Front.LimitedBy(a.Front.Limits.Profile)
	r.Player.PATCH("/me", change, web.Handle(a.renameMe))
	r.Player.POST("/me/transfer", change, web.Handle(a.offerTransfer))
}

func (a API) openSocket(c *gin.Context) error {
	return a.Front.OpenOwnFeeds(c, web.ErrOnlyPing, a.Feeds...)
}

func (a API) getConfig(c *gin.Context) {
	config := a.Config(c.Request.Context())
	config.AccessCode = a.AccessCode != ""
	config.Limits = TextLimits{names.MaxPlayer, names.MaxRoom, names.MaxChat}
	if !a.Front.FromThisMachine(c) {
		config.LANURL = ""
	}
	c.JSON(http.StatusOK, config)
}
