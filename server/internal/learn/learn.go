// Package learn is the API of analysis, review and PGN. It reads requests and words answers; the
// packages under internal/learn do the chess.
package learn

import (
	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/tutor"
	"github.com/chessroom/chessroom/internal/searchpool"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

// API answers the routes.
type API struct {
	front     *web.Front
	rooms     *rooms.Service
	searches  *searchpool.Pool
	positions *analysis.Service
	tutor     *tutor.Tutor
}

// New returns an API that searches and stores in b.
func New(front *web.Front, games *rooms.Service, b *backend.Backend) *API {
	positions := analysis.New(b.Searches, b.Store)
	return &API{
		front: front, rooms: games, searches: b.Searches, positions: positions,
		tutor: tutor.New(b.Searches, positions, b.Store),
	}
}

// Mount adds the routes.
func (a *API) Mount(r web.Routes) {
	r.Root.Group("", a.front.Admit()...).GET("/chess/:board", web.Handle(a.getGridBoard))
	r.API.GET("/position", web.Handle(a.getPosition))
	r.API.GET("/games/:id/review", web.Handle(a.getReview))
	r.API.GET("/games/:id/review/pgn", web.Handle(a.getReviewPGN))

	limited := a.front.LimitedBy(a.front.Limits.Engine)
	r.Player.GET("/games/:id/hint", limited, web.Handle(a.getHint))
	costly := r.API.Group("", limited)
	costly.GET("/bestmove", web.Handle(a.getBestMove))
	costly.GET("/analysis", web.Handle(a.streamAnalysis))
	costly.GET("/search-tree", web.Handle(a.getSearchTree))
	costly.GET("/attempt", web.Handle(a.getAttempt))
	costly.POST("/games/:id/review", web.Handle(a.streamStoredReview))
	costly.POST("/review", web.Handle(a.streamReview))
	costly.POST("/pgn/games", web.Handle(a.listPGN))
	costly.POST("/pgn/tree", web.Handle(a.readPGNTree))
	costly.POST("/pgn/export", web.Handle(a.exportPGNTree))
}
