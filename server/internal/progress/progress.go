// Package progress is the API of what a player has done: games, puzzles, lessons and rating, side by
// side. It stores nothing, and shows a player's progress only to them and to hosts.
package progress

import (
	"context"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/server/internal/web"
)

// ErrPrivate refuses someone else's progress.
var ErrPrivate = words.Error("progress.private", "a player's progress is shown only to them and to hosts")

// API answers the routes.
type API struct {
	front   *web.Front
	sources Sources
}

// New returns an API that reads from sources.
func New(front *web.Front, sources Sources) *API {
	return &API{front: front, sources: sources}
}

// Mount adds the routes.
func (a *API) Mount(r web.Routes) {
	limited := a.front.LimitedBy(a.front.Limits.Engine)
	r.Player.GET("/players/:id/progress", limited, a.ofPlayer(func(report Report, answer *web.Answer) error { return answer.JSON(report) }))
	r.Player.GET("/players/:id/progress.csv", limited, a.ofPlayer(answerCSV))
	r.Host.GET("/progress.csv", web.Handle(web.AtOnce(1, a.getClassCSV)))
}

func (a *API) ofPlayer(send func(Report, *web.Answer) error) gin.HandlerFunc {
	return web.Handle(func(c *gin.Context) error {
		id, session := web.PathParam(c, "id"), web.SessionOf(c)
		if id != session.Player.ID && !session.Host {
			return ErrPrivate
		}
		return a.front.Gate.Recall(c, func(ctx context.Context, answer *web.Answer) error {
			report, err := a.sources.report(ctx, id)
			if err != nil {
				return err
			}
			return send(report, answer)
		})
	})
}
