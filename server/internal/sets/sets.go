// Package sets is the API of a coach's sets of puzzles: the host's side, and the pupil's.
package sets

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/internal/learn/practice"
	"github.com/chessroom/chessroom/internal/learn/sets"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/searchpool"
	"github.com/chessroom/chessroom/server/internal/web"
)

// API answers the routes.
type API struct {
	Front    *web.Front
	Sets     *sets.Service
	Players  *players.Directory
	Roster   *members.Roster
	Searches *searchpool.Pool
	// Connected returns the players who have a connection, on any node.
	Connected func(context.Context) ([]string, error)
}

// Mount adds the routes.
func (a API) Mount(r web.Routes) {
	r.Player.GET("/sets", answer(a.given))
	r.Player.GET("/sets/:id", answer(a.sheet))
	r.Player.POST("/sets/:id/puzzles/:puzzle/steps", a.Front.LimitedBy(a.Front.Limits.Engine), web.Handle(a.step))

	r.Host.GET("/sets", answer(a.shelf))
	r.Host.POST("/sets", web.Handle(a.takeIn))
	r.Host.GET("/sets/:id", answer(a.contents))
	r.Host.PATCH("/sets/:id", web.Handle(a.rename))
	r.Host.DELETE("/sets/:id", web.Handle(a.delete))
	r.Host.POST("/sets/:id/puzzles", web.Handle(a.takeIn))
	r.Host.DELETE("/sets/:id/puzzles/:puzzle", answer(a.remove))
	r.Host.PUT("/sets/:id/sent", answer(a.send))
	r.Host.DELETE("/sets/:id/sent", answer(a.takeBack))
	r.Host.GET("/sets/:id/grid", answer(a.grid))
}

func answer[T any](ask func(context.Context, *gin.Context) (T, error)) gin.HandlerFunc {
	return web.Handle(func(c *gin.Context) error {
		return web.Respond(c, http.StatusOK, func(ctx context.Context) (T, error) { return ask(ctx, c) })
	})
}

// Feed is a [web.Feed] of the set that was sent last.
func (a API) Feed(_ context.Context, _ string, send func([]byte)) (stop func(), err error) {
	return a.Sets.Listen(func(call sets.Call) {
		frame, _ := json.Marshal(callNews{TypeCall, call}) // Plain data, which cannot fail.
		send(frame)
	}), nil
}

func pupilOf(c *gin.Context) sets.Pupil {
	return sets.Pupil{ID: web.PlayerOf(c), Host: web.SessionOf(c).Host}
}

func (a API) given(ctx context.Context, c *gin.Context) (GivenList, error) {
	given, err := a.Sets.GivenTo(ctx, web.PlayerOf(c))
	open := slices.DeleteFunc(given, func(g sets.Given) bool { return g.Sent == 0 })
	return GivenList{append([]sets.Given{}, open...)}, err
}

func (a API) sheet(ctx context.Context, c *gin.Context) (sets.Sheet, error) {
	number, err := web.QueryCount(c, "number", 0, sets.MaxPuzzles)
	if err != nil {
		return sets.Sheet{}, err
	}
	return a.Sets.Sheet(ctx, pupilOf(c), c.Param("id"), number)
}

func (a API) step(c *gin.Context) error {
	var step practice.Step
	if err := web.ReadJSON(c, &step); err != nil {
		return err
	}
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (StepAnswer, error) {
		sheet, wrong, err := a.Sets.Take(ctx, pupilOf(c), c.Param("id"), c.Param("puzzle"), step)
		return StepAnswer{sheet, practice.Refute(c.Request.Context(), a.Searches, wrong)}, err
	})
}
