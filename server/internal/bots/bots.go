// Package bots is the API by which people make bots, look after them, and find those that are online.
// Bots themselves speak to package lichess.
package bots

import (
	"context"
	_ "embed"
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/club/bots"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

const maxListed = 200

// classBot is the program that docs/bots.md starts a class with.
//
//go:embed bot.py
var classBot []byte

// API answers the routes.
type API struct {
	Front *web.Front
	Bots  *bots.Registry
	Rooms *rooms.Service
}

// Mount adds the routes.
func (a API) Mount(r web.Routes) {
	r.API.GET("/bots", web.Handle(a.listOnline))
	r.API.GET("/bots/bot.py", func(c *gin.Context) { c.Data(http.StatusOK, "text/plain; charset=utf-8", classBot) })
	r.Player.GET("/me/bots", web.Handle(a.listOwn))
	r.Player.POST("/me/bots", a.Front.LimitedBy(a.Front.Limits.Sessions), web.Handle(a.create))
	r.Player.POST("/me/bots/:id/token", a.Front.LimitedBy(a.Front.Limits.Profile), web.Handle(a.replaceToken))
	r.Player.DELETE("/me/bots/:id", a.Front.LimitedBy(a.Front.Limits.Profile), web.Handle(a.remove))
	r.Player.GET("/me/bots/:id/mishaps", web.Handle(a.listMishaps))
}

func (a API) listOnline(c *gin.Context) error {
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (OnlineBots, error) {
		online, err := a.Bots.Online(ctx)
		list := OnlineBots{[]rooms.Player{}}
		for _, bot := range online[:min(len(online), maxListed)] {
			list.Bots = append(list.Bots, rooms.Player{ID: bot.ID, Name: bot.Name, Bot: true})
		}
		return list, err
	})
}

func (a API) listOwn(c *gin.Context) error {
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (OwnBots, error) {
		list := OwnBots{[]OwnBot{}}
		owned, err := a.Bots.Owned(ctx, web.PlayerOf(c))
		if err != nil || len(owned) == 0 {
			return list, err
		}
		connected, err := a.Bots.Connected(ctx)
		for _, bot := range owned {
			list.Bots = append(list.Bots, OwnBot{bot.ID, bot.Name, slices.Contains(connected, bot.ID), bot.Blocked})
		}
		return list, err
	})
}

func (a API) create(c *gin.Context) error {
	var body BotRequest
	if err := web.ReadJSON(c, &body); err != nil {
		return err
	}
	return web.Respond(c, http.StatusCreated, func(ctx context.Context) (BotToken, error) {
		return tokenOf(a.Bots.Make(ctx, web.SessionOf(c).Holder(), body.Name))
	})
}

func (a API) replaceToken(c *gin.Context) error {
	return web.Respond(c, http.StatusCreated, func(ctx context.Context) (BotToken, error) {
		return tokenOf(a.Bots.ReplaceToken(ctx, web.SessionOf(c).Holder(), web.PathParam(c, "id")))
	})
}

func tokenOf(grant players.Grant, err error) (BotToken, error) {
	return BotToken{grant.Player.ID, grant.Player.Name, grant.Token}, err
}

func (a API) remove(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	c.Status(http.StatusNoContent)
	return a.Bots.Remove(ctx, web.SessionOf(c).Holder(), web.PathParam(c, "id"))
}

// listMishaps answers a bot's owner, and the bot itself, which may have none.
func (a API) listMishaps(c *gin.Context) error {
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (none Mishaps, err error) {
		id := web.PathParam(c, "id")
		if caller := web.SessionOf(c).Player; caller.ID != id || !caller.IsBot() {
			if _, err := a.Bots.OwnedBy(ctx, caller.ID, id); err != nil {
				return none, err
			}
		}
		faults, err := a.Bots.Faults(ctx, id)
		if err != nil {
			return none, err
		}
		games, err := a.Rooms.Games(ctx, id, "")
		if err != nil {
			return none, err
		}
		return Mishaps{mishapsOf(id, faults, games.Ended)}, nil
	})
}
