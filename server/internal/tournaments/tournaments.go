package tournaments

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/club/tournament/director"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/server/internal/web"
)

// API answers the routes.
type API struct {
	Front    *web.Front
	Director *director.Director
	Ratings  Ratings
}

// Ratings returns, by id, those ratings of a tournament's players that a session may see.
type Ratings func(context.Context, web.Session, *tournament.State) (map[string]int, error)

// New returns the API.
func New(front *web.Front, d *director.Director, ratings Ratings) *API {
	return &API{Front: front, Director: d, Ratings: ratings}
}

// Mount adds the routes.
func (a *API) Mount(r web.Routes) {
	r.API.GET("/tournament-advice", web.Handle(advise))
	r.API.GET("/tournaments", web.Handle(a.list))
	r.Player.POST("/tournaments", a.Front.LimitedBy(a.Front.Limits.Rooms), web.Handle(a.create))

	read := r.API.Group("/tournaments/:id")
	read.GET("", web.Handle(a.get))
	read.GET("/ws", web.Handle(a.openSocket))
	read.GET("/trf", web.Handle(a.getTRF))
	read.GET("/csv", web.Handle(a.getCSV))
	read.GET("/pgn", web.Handle(web.AtOnce(maxExports, a.getPGN)))

	one := r.Player.Group("/tournaments/:id")
	one.PATCH("", a.command(configure))
	one.DELETE("", web.Handle(a.delete))
	one.POST("/finish", a.command(func(*gin.Context) (tournament.Command, error) { return tournament.Finish{}, nil }))
	one.POST("/players", web.Handle(a.join))
	one.PATCH("/players/:player", a.ownCommand(mark))
	one.DELETE("/players/:player", a.ownCommand(withdraw))
	one.PUT("/present", a.command(callRoll))
	one.PUT("/apart/:a/:b", a.command(keepApart))
	one.DELETE("/apart/:a/:b", a.command(keepApart))

	round := one.Group("/rounds/:round")
	round.PUT("", web.Handle(a.startRound))
	round.POST("/preview", web.Handle(a.preview))
	round.PUT("/byes/:player", a.command(giveBye))
	round.DELETE("/byes/:player", a.command(giveBye))
	round.PUT("/boards/:board", a.command(enterResult))
	round.PATCH("/boards/:board", a.command(changeBoard))
	round.POST("/boards/:board/restart", a.command(restart))
}

func callerOf(c *gin.Context) tournament.Caller {
	session := web.SessionOf(c)
	return tournament.Caller{Player: session.Player.ID, Host: session.Host}
}

func idOf(c *gin.Context) string { return web.PathParam(c, "id") }

func (a *API) create(c *gin.Context) error {
	var body CreateRequest
	if err := web.ReadJSON(c, &body); err != nil {
		return err
	}
	return web.Respond(c, http.StatusCreated, func(ctx context.Context) (tournament.View, error) {
		return a.Director.Create(ctx, callerOf(c), body.ID, body.Settings)
	})
}

func (a *API) get(c *gin.Context) error {
	brief, err := web.QueryBool(c, "brief", false)
	if err != nil {
		return err
	}
	return a.Front.Gate.Recall(c, func(ctx context.Context, answer *web.Answer) error {
		view, err := a.Director.Get(ctx, callerOf(c), idOf(c), brief)
		if err != nil {
			return err
		}
		return answer.JSON(view)
	})
}

func (a *API) list(c *gin.Context) error {
	return a.Front.Gate.Recall(c, func(ctx context.Context, answer *web.Answer) error {
		page, next, err := a.Director.List(ctx, callerOf(c), c.Query("show"), c.Query("cursor"))
		if err != nil {
			return err
		}
		return answer.JSON(List{page, next})
	})
}

func configure(c *gin.Context) (tournament.Command, error) {
	var patch json.RawMessage
	err := web.ReadJSON(c, &patch)
	return tournament.Configure(func(s *tournament.Settings) error {
		if patch == nil {
			return nil
		}
		return web.DecodeJSON(patch, s)
	}), err
}

func (a *API) delete(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	_, err := a.Director.Do(ctx, callerOf(c), idOf(c), tournament.Delete{})
	if err == nil {
		c.Status(http.StatusNoContent)
	}
	return err
}

func advise(c *gin.Context) error {
	players, playersErr := web.QueryCount(c, "players", 2, history.MaxPlayers)
	rounds, roundsErr := web.QueryCount(c, "rounds", 0, history.MaxRounds)
	manyDays, err := web.QueryBool(c, "manyDays", false)
	length := func(name string) time.Duration {
		ms, failure := strconv.ParseUint(cmp.Or(c.Query(name), "0"), 10, 32)
		if failure != nil {
			err = web.BadRequest(words.New("tournament.badTime", "%s must be a whole number of milliseconds, below 49 days", words.Arg("name", name)))
		}
		return time.Duration(ms) * time.Millisecond
	}
	occasion := pairing.Occasion{
		Players: players, ManyDays: manyDays,
		Time: length("timeMs"), Initial: length("initialMs"), Increment: length("incrementMs"),
	}
	if err := cmp.Or(playersErr, roundsErr, err); err != nil {
		return err
	}
	advice := Advice{Suggestion: pairing.Suggest(occasion), RoundRobinRounds: pairing.RoundRobinRounds(players, false)}
	if rounds > 0 {
		advice.Fit = tournament.FitOf(players, rounds)
	}
	c.JSON(http.StatusOK, advice)
	return nil
}
