// Package learn is the API of analysis, review and PGN. It reads requests and words answers; the
// packages under internal/learn do the chess.
package learn

import (
	"context"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/review"
	"github.com/chessroom/chessroom/internal/learn/tutor"
	"github.com/chessroom/chessroom/internal/searchpool"
	"github.com/chessroom/chessroom/internal/uciengine"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

// SearchGuard runs a handler that searches, or refuses to. It may end the request's context.
type SearchGuard func(c *gin.Context, handle func(*gin.Context) error) error

// API answers the routes.
type API struct {
	// Reviewed, if set, hears of a stored game's review whenever it is about to be sent.
	Reviewed func(context.Context, *rooms.Game, *review.Review)

	front     *web.Front
	rooms     *rooms.Service
	searches  *searchpool.Pool
	positions *analysis.Service
	tutor     *tutor.Tutor
	guard     SearchGuard
}

// New returns an API that searches and stores in b. Live analysis uses outside, unless that is nil.
func New(front *web.Front, games *rooms.Service, b *backend.Backend, outside *uciengine.Engine, reviews *review.Library, guard SearchGuard) *API {
	positions := analysis.New(b.Searches, outside, b.Store)
	return &API{
		front: front, rooms: games, searches: b.Searches, positions: positions,
		tutor: tutor.New(positions, reviews), guard: guard,
	}
}

// Mount adds the routes.
func (a *API) Mount(r web.Routes) {
	r.Bare.GET("/chess/:board", web.Handle(a.getGridBoard))
	r.API.GET("/position", web.Handle(a.getPosition))
	r.API.GET("/games/:id/review", web.Handle(a.getReview))
	r.API.GET("/games/:id/review/pgn", web.Handle(a.getReviewPGN))

	limited := a.front.LimitedBy(a.front.Limits.Engine)
	r.Player.GET("/games/:id/hint", limited, a.searching(a.getHint))
	costly := r.API.Group("", limited)
	costly.GET("/bestmove", a.searching(a.getBestMove))
	costly.GET("/analysis", a.searching(a.streamAnalysis))
	costly.GET("/search-tree", a.searching(a.getSearchTree))
	costly.GET("/attempt", a.searching(a.getAttempt))
	costly.POST("/games/:id/review", a.searching(a.streamStoredReview))
	costly.POST("/review", a.searching(a.streamReview))
	costly.POST("/pgn/games", web.Handle(a.listPGN))
	costly.POST("/pgn/tree", web.Handle(a.readPGNTree))
	costly.POST("/pgn/export", web.Handle(a.exportPGNTree))
}

func (a *API) searching(handle func(*gin.Context) error) gin.HandlerFunc {
	return web.Handle(func(c *gin.Context) error { return a.guard(c, handle) })
}
