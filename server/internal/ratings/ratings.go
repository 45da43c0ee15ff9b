// Package ratings is the API of club ratings and of a player's results. It decides who may see them.
package ratings

import (
	"context"
	"maps"
	"slices"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/admin"
	"github.com/chessroom/chessroom/internal/club/ledger"
	"github.com/chessroom/chessroom/internal/club/settings"
	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/club/tournament/director"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

const maxListed = 1000

// The refusals of what is someone else's.
var (
	ErrPrivateRating  = words.Error("rating.private", "ratings are shown only to their own players and to hosts")
	ErrPrivateResults = words.Error("rating.privateResults", "a player's results are shown only to them and to hosts")
)

// API answers the routes.
type API struct {
	Front    *web.Front
	Ledger   *ledger.Ledger
	Director *director.Director
	Players  *players.Directory
	Settings *settings.Keeper
}

// Mount adds the routes.
func (a API) Mount(r web.Routes) {
	r.Player.GET("/ratings", answer(a, a.list))
	r.Player.GET("/players/:id/rating", answer(a, a.rating))
	r.Player.GET("/players/:id/results", answer(a, a.career))
}

func answer[T any](a API, read func(context.Context, *gin.Context) (T, error)) gin.HandlerFunc {
	return web.Handle(func(c *gin.Context) error {
		return a.Front.Gate.Recall(c, func(ctx context.Context, answer *web.Answer) error {
			value, err := read(ctx, c)
			if err != nil {
				return err
			}
			return answer.JSON(value)
		})
	})
}

// seesAll reports whether someone may see other people's ratings.
func (a API) seesAll(ctx context.Context, session web.Session) bool {
	return session.Host || session.Player.ID != "" && a.Settings.Now(ctx).PublicRatings
}

// present returns those of ids who have not been erased. The others have no rating any more.
func (a API) present(ctx context.Context, ids ...string) (map[string]rooms.Player, error) {
	found, err := a.Players.LookUp(ctx, ids)
	people := make(map[string]rooms.Player, len(found))
	for id, player := range found {
		if !player.Erased {
			people[id] = rooms.Player{ID: id, Name: player.Name, Bot: player.IsBot()}
		}
	}
	return people, err
}

func (a API) player(ctx context.Context, id string) (rooms.Player, error) {
	people, err := a.present(ctx, id)
	if _, known := people[id]; err == nil && !known {
		err = admin.ErrNoPlayer
	}
	return people[id], err
}

func (a API) list(ctx context.Context, c *gin.Context) (list RatingList, err error) {
	if !a.seesAll(ctx, web.SessionOf(c)) {
		return list, ErrPrivateRating
	}
	lines, err := a.Ledger.All(ctx)
	if err != nil {
		return list, err
	}
	ids := make([]string, len(lines))
	for i, line := range lines {
		ids[i] = line.Player
	}
	people, err := a.present(ctx, ids...)
	list.Players = []RatedPlayer{}
	for _, line := range lines {
		if player, known := people[line.Player]; known && len(list.Players) < maxListed {
			list.Players = append(list.Players, RatedPlayer{player, line.Rating})
		}
	}
	return list, err
}

func (a API) rating(ctx context.Context, c *gin.Context) (r PlayerRating, err error) {
	id, session := web.PathParam(c, "id"), web.SessionOf(c)
	if id != session.Player.ID && !a.seesAll(ctx, session) {
		return r, ErrPrivateRating
	}
	if r.Player, err = a.player(ctx, id); err == nil {
		r.Rating, r.Steps, err = a.Ledger.Of(ctx, id)
	}
	return r, err
}

// career stays private when ratings are not, since it leads to unlisted tournaments.
func (a API) career(ctx context.Context, c *gin.Context) (career Career, err error) {
	id, session := web.PathParam(c, "id"), web.SessionOf(c)
	if id != session.Player.ID && !session.Host {
		return career, ErrPrivateResults
	}
	rated, err := a.rating(ctx, c)
	if err != nil {
		return career, err
	}
	changes := map[string]int{}
	for _, step := range rated.Steps {
		changes[step.Tournament] += step.Change
	}
	views, next, err := a.Director.Career(ctx, id, c.Query("cursor"))
	career = Career{Tournaments: make([]Appearance, len(views)), Next: next}
	for i, view := range views {
		one := Appearance{Tournament: view.Summary, Boards: view.You.Boards}
		if line := view.You.Standing; line != nil {
			one.Rank, one.Points = line.Rank, line.Points
		}
		if change, moved := changes[view.ID]; moved {
			one.RatingChange = &change
		}
		career.Tournaments[i] = one
	}
	return career, err
}

// AtStart returns the ratings with which a tournament's players began it, or none if they are not
// for this session to see.
func (a API) AtStart(ctx context.Context, session web.Session, s *tournament.State) (map[string]int, error) {
	if !a.seesAll(ctx, session) {
		return nil, nil
	}
	people, err := a.present(ctx, s.People()...)
	if err != nil {
		return nil, err
	}
	ids := slices.Collect(maps.Keys(people))
	if len(s.Rounds) == 0 {
		return a.Ledger.Now(ctx, ids)
	}
	return a.Ledger.Before(ctx, ids, s.Rounds[0].StartedAt)
}
