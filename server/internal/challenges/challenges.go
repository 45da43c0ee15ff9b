// Package challenges is the API by which people ask each other, and bots, for a game.
package challenges

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"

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
	Front   *web.Front
	Desk    *challenge.Desk
	Bots    *bots.Registry
	Players *players.Directory
}

// Mount adds the routes.
func (a API) Mount(r web.Routes) {
	r.Player.GET("/opponents", web.Handle(a.search))
	r.Player.GET("/challenges", web.Handle(a.list))
	r.Player.POST("/challenges", a.Front.LimitedBy(a.Front.Limits.Rooms), web.Handle(a.create))
	r.Player.POST("/challenges/:id/accept", a.answer(a.Desk.Accept))
	r.Player.POST("/challenges/:id/decline", a.answer(func(ctx context.Context, player, id string) (challenge.Challenge, error) {
		return a.Desk.Decline(ctx, player, id, challenge.Generic)
	}))
	r.Player.POST("/challenges/:id/cancel", a.answer(a.Desk.Cancel))
	r.Player.GET("/me/challenges", web.Handle(a.getSetting))
	r.Player.PATCH("/me/challenges", web.Handle(a.changeSetting))
}

func (a API) search(c *gin.Context) error {
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (Opponents, error) {
		found, connected, err := a.Bots.Search(ctx, web.SessionOf(c).Asker(), c.Query("search"))
		list := Opponents{[]Opponent{}}
		for _, player := range found {
			list.Opponents = append(list.Opponents, Opponent{playerOf(player.ID, player), slices.Contains(connected, player.ID)})
		}
		return list, err
	})
}

func (a API) list(c *gin.Context) error {
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (Challenges, error) {
		open, err := a.Desk.List(ctx, web.PlayerOf(c))
		if err != nil {
			return Challenges{}, err
		}
		return a.views(ctx, open...)
	})
}

func (a API) create(c *gin.Context) error {
	var body ChallengeRequest
	if err := web.ReadJSON(c, &body); err != nil {
		return err
	}
	o := challenge.Options{Color: body.Color, Variant: body.Variant, FEN: body.FEN}
	if clock := body.Clock; clock != nil {
		if clock.OpponentInitialMs != 0 || *clock == (rooms.TimeControl{}) {
			return web.BadRequest(words.New("challenge.unevenClock", "a challenge's clock gives both sides some time, and the same"))
		}
		o.InitialMs, o.IncrementMs, o.Days = clock.InitialMs, clock.IncrementMs, clock.DaysPerMove
	}
	return a.respond(c, http.StatusCreated, func(ctx context.Context) (challenge.Challenge, error) {
		return a.Desk.Create(ctx, web.SessionOf(c).Asker(), body.Player, o)
	})
}

func (a API) answer(do func(ctx context.Context, player, id string) (challenge.Challenge, error)) gin.HandlerFunc {
	return web.Handle(func(c *gin.Context) error {
		return a.respond(c, http.StatusOK, func(ctx context.Context) (challenge.Challenge, error) {
			return do(ctx, web.PlayerOf(c), web.PathParam(c, "id"))
		})
	})
}

func (a API) respond(c *gin.Context, status int, do func(context.Context) (challenge.Challenge, error)) error {
	return web.Respond(c, status, func(ctx context.Context) (Challenge, error) {
		done, err := do(ctx)
		if err != nil {
			return Challenge{}, err
		}
		list, err := a.views(ctx, done)
		return list.Challenges[0], err
	})
}

func (a API) getSetting(c *gin.Context) error {
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (ChallengeSetting, error) {
		takes, err := a.Desk.Takes(ctx, web.PlayerOf(c))
		return ChallengeSetting{&takes}, err
	})
}

func (a API) changeSetting(c *gin.Context) error {
	var body ChallengeSetting
	if err := web.ReadJSON(c, &body); err != nil {
		return err
	}
	if body.Allowed == nil {
		return a.getSetting(c)
	}
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (ChallengeSetting, error) {
		return body, a.Desk.SetTakes(ctx, web.PlayerOf(c), *body.Allowed)
	})
}

// Feed is a [web.Feed] of a player's challenges. It says nothing to one who has had none.
func (a API) Feed(ctx context.Context, player string, send func([]byte)) (stop func(), err error) {
	told := false
	return a.Desk.Follow(ctx, player, func(ctx context.Context, all []challenge.Challenge) error {
		list, err := a.views(ctx, all...)
		if told = told || len(all) > 0; told && err == nil {
			frame, _ := json.Marshal(news{TypeChallenges, list}) // Plain data, which cannot fail.
			send(frame)
		}
		return err
	})
}

// views has one for each of all, even with an error.
func (a API) views(ctx context.Context, all ...challenge.Challenge) (Challenges, error) {
	var ids []string
	for _, c := range all {
		ids = append(ids, c.From, c.To)
	}
	found, err := a.Players.LookUp(ctx, ids)
	views := make([]Challenge, len(all))
	for i, c := range all {
		views[i] = Challenge{
			ID: c.ID, From: playerOf(c.From, found[c.From]), To: playerOf(c.To, found[c.To]),
			Color: c.Color, Variant: c.Variant, FEN: c.FEN, Status: c.Status, Reason: c.Reason, Room: c.Room,
		}
		if c.InitialMs != 0 || c.Days != 0 {
			views[i].TimeControl = &rooms.TimeControl{InitialMs: c.InitialMs, IncrementMs: c.IncrementMs, DaysPerMove: c.Days}
		}
	}
	return Challenges{views}, err
}

func playerOf(id string, p store.Player) rooms.Player {
	if p.Name == "" {
		return rooms.Player{ID: id, Name: players.FormerName, Former: true}
	}
	return rooms.Player{ID: id, Name: p.Name, Bot: p.IsBot()}
}
