package tournaments

import (
	"context"
	"errors"
	"slices"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/server/internal/web"
)

var errInGame = words.Refuse(tournament.ErrNotAllowed, words.New("tournament.noEngine", "there is no help from the engine during your tournament game"))

// Search runs a handler that searches, unless the caller, host or not, is in a tournament game. A
// new board ends the search.
func (a *API) Search(c *gin.Context, handle func(*gin.Context) error) error {
	player := web.PlayerOf(c)
	if player == "" {
		return handle(c)
	}
	interrupt := web.Interruptible(c)
	defer interrupt(nil)
	ctx := c.Request.Context()
	var known []tournament.Call // nil until the first call, which tells of nothing new
	defer a.Director.Listen(player, func(calls []tournament.Call) {
		if known != nil && slices.ContainsFunc(calls, isAtBoard) {
			interrupt(errInGame)
		}
		known = calls
	})()
	if err := a.refuseInGame(c, player); err != nil {
		return err
	}
	err := handle(c)
	if err != nil && errors.Is(context.Cause(ctx), errInGame) {
		return errInGame
	}
	return err
}

func isAtBoard(call tournament.Call) bool {
	return call.Board != nil && call.Board.Result == nil && !call.Board.Stopped
}

func (a *API) refuseInGame(c *gin.Context, player string) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	playing, err := a.Director.InGame(ctx, player)
	if playing {
		return errInGame
	}
	return err
}
