// Package practice is the API of a player's puzzles. It works while the host has the engine's help off,
// since no request can name a position.
package practice

import (
	"context"
	"log/slog"
	"net/http"
	"strconv"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/practice"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

// NextRequest asks for a puzzle.
type NextRequest struct {
	Theme string `json:"theme,omitempty"` // a theme, "mistakes", or empty for a mix
	Skip  int    `json:"skip,omitempty"`  // the number of a puzzle to give up first
}

// Standing is the answer to every request.
type Standing struct {
	practice.State
	// Opponent is whom an own mistake was made against, for as long as its game is kept.
	Opponent *rooms.Player `json:"opponent,omitempty"`
}

// API answers the routes.
type API struct {
	Front    *web.Front
	Practice *practice.Service
	Rooms    *rooms.Service
	Players  *players.Directory
	Log      *slog.Logger
}

// Mount adds the routes.
func (a API) Mount(r web.Routes) {
	limited := r.Player.Group("/practice", a.Front.LimitedBy(a.Front.Limits.Engine))
	limited.POST("/next", web.Handle(a.next))
	limited.POST("/puzzles/:number/steps", web.Handle(a.step))
}

func (a API) next(c *gin.Context) error {
	var req NextRequest
	if err := web.ReadJSON(c, &req); err != nil {
		return err
	}
	return a.answer(c, func(ctx context.Context) (practice.State, error) {
		return a.Practice.Next(ctx, web.PlayerOf(c), practice.Choice(req.Theme), req.Skip)
	})
}

func (a API) step(c *gin.Context) error {
	var step practice.Step
	if err := web.ReadJSON(c, &step); err != nil {
		return err
	}
	number, _ := strconv.Atoi(c.Param("number")) // No puzzle has the number 0.
	return a.answer(c, func(ctx context.Context) (practice.State, error) {
		return a.Practice.Take(ctx, web.PlayerOf(c), number, step)
	})
}

func (a API) answer(c *gin.Context, act func(context.Context) (practice.State, error)) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	state, err := act(ctx)
	if err != nil {
		return err
	}
	standing := Standing{State: state}
	if d := state.Dealt; d != nil && d.Source != nil {
		// The puzzle is whole without its game.
		if game, err := a.Rooms.Game(ctx, d.Source.Game); err == nil {
			standing.Opponent = sidesOf(game)[d.Puzzle.Solver.Other()]
		}
	}
	c.JSON(http.StatusOK, standing)
	return nil
}

func sidesOf(game *rooms.Game) [2]*rooms.Player {
	return [...]*rooms.Player{chess.White: game.White, chess.Black: game.Black}
}
