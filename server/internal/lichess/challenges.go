package lichess

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/challenge"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

// challengeStages gives each status lichess's name, and the event that tells of it, if there is one.
var challengeStages = map[challenge.Status]struct{ name, event string }{
	challenge.Open:     {"created", "challenge"},
	challenge.Accepted: {"accepted", ""},
	challenge.Declined: {"declined", "challengeDeclined"},
	challenge.Canceled: {"canceled", "challengeCanceled"},
	challenge.Expired:  {"canceled", "challengeCanceled"},
}

func (a *API) viewChallenge(ctx context.Context, v viewer, ch challenge.Challenge) (challengeView, error) {
	var clock *rooms.TimeControl
	if ch.InitialMs != 0 || ch.Days != 0 {
		clock = &rooms.TimeControl{InitialMs: ch.InitialMs, IncrementMs: ch.IncrementMs, DaysPerMove: ch.Days}
	}
	people, err := a.lookUp(ctx, v, ch.From, ch.To)
	head := headOf(ch.ID, ch.Variant, ch.FEN, clock)
	view := challengeView{
		gameHead: head, URL: v.home + "game/" + ch.ID, Status: challengeStages[ch.Status].name, Direction: "in",
		Challenger: people.rated(ch.From), Challenged: people.rated(ch.To), TimeControl: timeControlOf(clock),
		Color: cmp.Or(ch.Color, "random"), FinalColor: chess.Black, Perf: head.perfName(),
	}
	if ch.From == v.id {
		view.Direction = "out"
	}
	if ch.White == ch.From {
		view.FinalColor = chess.White
	}
	if head.Variant != standard {
		view.InitialFEN = ch.FEN
	}
	if ch.Status == challenge.Declined {
		view.DeclineReason, view.DeclineReasonKey = ch.Reason.Text(), strings.ToLower(string(ch.Reason))
	}
	return view, err
}

func timeControlOf(clock *rooms.TimeControl) timeControl {
	switch {
	case clock == nil:
		return timeControl{Type: "unlimited"}
	case !isRealTime(clock):
		return timeControl{Type: correspondence, DaysPerTurn: clock.DaysPerMove}
	}
	limit, increment := clock.InitialMs/msPerSecond, clock.IncrementMs/msPerSecond
	show := fmt.Sprintf("%.4g+%d", (time.Duration(limit) * time.Second).Minutes(), increment)
	return timeControl{Type: "clock", LimitSeconds: &limit, IncrementSeconds: &increment, Show: show}
}

func (a *API) listChallenges(c *gin.Context) error {
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (challengeList, error) {
		list, v := challengeList{In: []challengeView{}, Out: []challengeView{}}, a.viewerOf(c)
		open, err := a.Challenges.List(ctx, v.id)
		for _, ch := range open {
			view, err := a.viewChallenge(ctx, v, ch)
			if err != nil {
				return list, err
			}
			if ch.From == v.id {
				list.Out = append(list.Out, view)
			} else {
				list.In = append(list.In, view)
			}
		}
		return list, err
	})
}

func (a *API) challengePlayer(c *gin.Context) error {
	f, err := readForm(c)
	if err != nil {
		return err
	}
	game, streamed := f.game(challengeClock), f.flag("keepAliveStream", false)
	if f.err != nil {
		return f.err
	}
	options := challenge.Options{Color: game.Color, Variant: game.Variant, FEN: game.FEN}
	if clock := game.Clock; clock != nil {
		options.InitialMs, options.IncrementMs, options.Days = clock.InitialMs, clock.IncrementMs, clock.DaysPerMove
	}

	ctx, cancel := web.StoreContext(c)
	defer cancel()
	asker := web.SessionOf(c).Asker()
	to, err := a.Bots.Find(ctx, asker, web.PathParam(c, "id"))
	if err != nil {
		return err
	}
	made, err := a.Challenges.Create(ctx, asker, to.ID, options)
	if err != nil {
		return err
	}
	view, err := a.viewChallenge(ctx, a.viewerOf(c), made)
	if err != nil {
		return err
	}
	if streamed {
		return a.awaitAnswer(c, view)
	}
	c.JSON(http.StatusOK, view)
	return nil
}

// awaitAnswer streams a challenge and then what became of it. A client that goes takes it back.
func (a *API) awaitAnswer(c *gin.Context, view challengeView) error {
	player := web.PlayerOf(c)
	defer func() {
		ctx, cancel := web.StoreContext(c)
		defer cancel()
		_, _ = a.Challenges.Cancel(ctx, player, view.ID) // As a rule it is settled. If not, it expires.
	}()
	return a.openStream(c, func(s *stream) error {
		s.post(func(context.Context) error { return s.send(view) })
		stop, err := a.Challenges.Follow(s.ctx, player, func(_ context.Context, all []challenge.Challenge) error {
			for _, ch := range all {
				if ch.ID == view.ID && ch.Status != challenge.Open {
					s.post(func(context.Context) error {
						defer s.end()
						return s.send(challengeDone{challengeStages[ch.Status].name})
					})
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		defer stop()
		return s.run(nil)
	})
}

func (a *API) accept(ctx context.Context, c *gin.Context) error {
	_, err := a.Challenges.Accept(ctx, web.PlayerOf(c), web.PathParam(c, "id"))
	return goneIfSettled(err)
}

func (a *API) decline(ctx context.Context, c *gin.Context) error {
	f, err := readForm(c)
	if err != nil {
		return err
	}
	_, err = a.Challenges.Decline(ctx, web.PlayerOf(c), web.PathParam(c, "id"), challenge.ParseReason(f.Get("reason")))
	return goneIfSettled(err)
}

// cancel aborts the game of a challenge that has been accepted meanwhile.
func (a *API) cancel(ctx context.Context, c *gin.Context) error {
	_, err := a.Challenges.Cancel(ctx, web.PlayerOf(c), web.PathParam(c, "id"))
	if errors.Is(err, challenge.ErrSettled) {
		return a.command(rooms.Abort, "")(ctx, c)
	}
	return err
}

// goneIfSettled makes it a 404, by which lichess-bot knows to go on to the next challenge.
func goneIfSettled(err error) error {
	if errors.Is(err, challenge.ErrSettled) {
		return challenge.ErrNotFound
	}
	return err
}

func (a *API) challengeComputer(c *gin.Context) error {
	f, err := readForm(c)
	if err != nil {
		return err
	}
	options := f.game(challengeClock)
	if options.Computer = (&rooms.Strength{Level: f.whole("level")}); options.Computer.Level == 0 {
		f.fail("level must be from 1 to %d", ai.MaxLevel)
	}
	if f.err != nil {
		return f.err
	}
	return web.Respond(c, http.StatusCreated, func(ctx context.Context) (computerGame, error) {
		room, err := a.Rooms.Create(ctx, web.PlayerOf(c), options)
		if err != nil {
			return computerGame{}, err
		}
		g := &room.Game
		head := headOfGame(g)
		return computerGame{
			gameHead: head, FullID: g.ID, Perf: head.perf(), Source: "ai", Status: statusOf(g),
			FEN: g.FEN, Turns: g.Plies, Turn: g.Turn, CreatedAt: valueOf(g.StartedAt),
		}, nil
	})
}
