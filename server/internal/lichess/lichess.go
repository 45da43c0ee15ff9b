// Package lichess speaks lichess's Bot and Board APIs over the same rooms as the page, so that
// programs written for lichess need only another URL and token. It translates, and stores nothing.
package lichess

import (
	"context"
	"fmt"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/backstage"
	"github.com/chessroom/chessroom/internal/club/bots"
	"github.com/chessroom/chessroom/internal/club/challenge"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

// API answers the routes.
type API struct {
	Front      *web.Front
	Rooms      backstage.Rooms
	Games      store.Games
	Notices    store.Notices
	Players    *players.Directory
	Bots       *bots.Registry
	Challenges *challenge.Desk

	// KeepGuestsOut is the guard of a club that is for members only.
	KeepGuestsOut func(*gin.Context) error

	streams gameStreams
}

// Mount adds the routes.
func (a *API) Mount(r web.Routes) {
	root := r.Root.Group("", web.ErrorsAs(shapeError))
	admitted := root.Group("", a.Front.Admit()...)
	inside := admitted.Group("", web.Handle(a.KeepGuestsOut))
	inside.POST("/api/token/test", web.Handle(a.testTokens))
	inside.GET("/api/user/:name", web.Handle(a.getUser))
	inside.GET("/api/users/status", web.Handle(a.getStatuses))
	inside.GET("/api/bot/online", web.Handle(a.getOnlineBots))
	inside.GET("/game/export/:id", web.Handle(a.export))

	player := inside.Group("/api", web.Handle(web.PlayersOnly))
	player.GET("/account", web.Handle(a.getAccount))
	player.GET("/account/playing", web.Handle(a.getPlaying))
	player.POST("/bot/account/upgrade", a.Front.LimitedBy(a.Front.Limits.Profile), act(a.upgrade))
	player.GET("/stream/event", web.Handle(a.streamEvents))

	newRoom := a.Front.LimitedBy(a.Front.Limits.Rooms)
	player.GET("/challenge", web.Handle(a.listChallenges))
	player.POST("/challenge/ai", newRoom, web.Handle(a.challengeComputer))
	player.POST("/challenge/:id", newRoom, web.Handle(a.challengePlayer)) // The id is a username.
	player.POST("/challenge/:id/accept", act(a.accept))
	player.POST("/challenge/:id/decline", act(a.decline))
	player.POST("/challenge/:id/cancel", act(a.cancel))
	player.POST("/board/seek", newRoom, web.Handle(a.seek))

	vouched := root.Group("", web.VouchedBy(a.streams.vouch)).Group("", a.Front.Admit()...)
	for prefix, guards := range map[string]gin.HandlersChain{
		"/api/board/game": {web.Handle(web.PlayersOnly)},
		"/api/bot/game":   {web.Handle(web.PlayersOnly), web.Handle(botsOnly)},
	} {
		vouched.Group(prefix, guards...).POST("/:id/move/:uci", act(a.move))
		a.mountGame(admitted.Group(prefix, guards...))
	}
}

// mountGame leaves KeepGuestsOut to [API.ownTable], since a guest may finish a game that has begun.
func (a *API) mountGame(game *gin.RouterGroup) {
	game.GET("/stream/:id", web.Handle(a.streamGame))
	game.GET("/:id/chat", web.Handle(a.getChat))
	game.POST("/:id/chat", act(a.say))
	game.POST("/:id/abort", act(a.command(rooms.Abort, "")))
	game.POST("/:id/resign", act(a.command(rooms.Resign, "")))
	game.POST("/:id/draw/:accept", act(a.answer(rooms.Draw)))
	game.POST("/:id/takeback/:accept", act(a.answer(rooms.Takeback)))
	game.POST("/:id/claim-victory", act(a.command(rooms.Claim, rooms.Win)))
	game.POST("/:id/claim-victory/", act(a.command(rooms.Claim, rooms.Win))) // as berserk writes it
	game.POST("/:id/claim-draw", act(a.command(rooms.Claim, rooms.Draw)))
}

func botsOnly(c *gin.Context) error {
	if !web.SessionOf(c).Player.IsBot() {
		return refuse("this is for bot accounts; upgrade this one, or use /api/board/game")
	}
	return nil
}

// An action is a handler that has nothing to say when it succeeds. ctx bounds its wait for the store.
type action func(ctx context.Context, c *gin.Context) error

func act(do action) gin.HandlerFunc {
	return web.Handle(func(c *gin.Context) error {
		return web.Respond(c, http.StatusOK, func(ctx context.Context) (success, error) { return success{true}, do(ctx, c) })
	})
}

// refuse words a refusal for a programmer. It has no key, since the page never meets it.
func refuse(format string, args ...any) error {
	return web.BadRequest(&words.Phrase{Text: fmt.Sprintf(format, args...)})
}

// shapeError gives 400 to all that a game or a challenge does not allow, as lichess does.
func shapeError(status int, refusal web.Refusal) (int, any) {
	shutOut := refusal.Key == words.Of(bots.ErrForbidden).Key
	if status == http.StatusConflict || refusal.Code == "not_allowed" && !shutOut {
		status = http.StatusBadRequest
	}
	return status, failure{Error: refusal.Message, Code: refusal.Code}
}
