package tournaments

import (
	"context"
	"encoding/json"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/server/internal/web"
)

var errCommand = web.BadRequest(words.New("socket.tournamentCommand", "a tournament's socket takes no command but ping"))

type news struct {
	Type       NewsType         `json:"type"`
	Tournament *tournament.View `json:"tournament,omitempty"`
	*Calls
}

func (n news) frame() []byte {
	data, _ := json.Marshal(n) // Plain data, which cannot fail.
	return data
}

func (a *API) openSocket(c *gin.Context) error {
	return a.Front.OpenFeeds(c, errCommand, func(ctx context.Context, _ string, send func([]byte)) (func(), error) {
		return a.Director.Watch(ctx, callerOf(c), idOf(c), func(view *tournament.View) {
			if view == nil {
				send(news{Type: TypeDeleted}.frame())
			} else {
				send(news{Type: TypeTournament, Tournament: view}.frame())
			}
		})
	})
}

// Feed is a [web.Feed] of where a player is wanted.
func (a *API) Feed(_ context.Context, player string, send func([]byte)) (stop func(), err error) {
	return a.Director.Listen(player, func(calls []tournament.Call) {
		send(news{Type: TypeCalls, Calls: &Calls{calls}}.frame())
	}), nil
}
