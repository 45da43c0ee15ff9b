package lichess

import (
	"context"
	"errors"
	"slices"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/club/challenge"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

// eventStream tells a player of their games and challenges.
type eventStream struct {
	*stream
	api    *API
	viewer viewer

	// What has been sent, by id.
	games      map[string]*attendance
	challenges map[string]challenge.Status // nil until the first are sent
}

// attendance is what is known of a bot's coming to a game that it has been told of.
type attendance struct {
	realTime bool
	missed   int // how many looks in a row have found it gone
}

// missesToRecall leaves a bot at least one keepAliveEvery to come back by itself.
const missesToRecall = 2

func (a *API) streamEvents(c *gin.Context) error {
	return a.openStream(c, func(s *stream) error {
		e := &eventStream{stream: s, api: a, viewer: a.viewerOf(c), games: map[string]*attendance{}}
		if err := a.replaceOthers(c, s, "events"); err != nil {
			return err
		}
		stopGames, err := a.Rooms.WatchGames(s.ctx, e.viewer.id, func(games []rooms.ListedGame) {
			s.post(func(ctx context.Context) error { return e.showGames(ctx, games) })
		})
		if err != nil {
			return err
		}
		defer stopGames()
		stopChallenges, err := a.Challenges.Follow(s.ctx, e.viewer.id, func(_ context.Context, all []challenge.Challenge) error {
			s.post(func(ctx context.Context) error { return e.showChallenges(ctx, all) })
			return nil
		})
		if err != nil {
			return err
		}
		defer stopChallenges()
		if !web.SessionOf(c).Player.IsBot() {
			return s.run(nil)
		}
		return s.run(e.recall)
	})
}

func (e *eventStream) showGames(ctx context.Context, current []rooms.ListedGame) error {
	for id := range e.games {
		if !slices.ContainsFunc(current, func(g rooms.ListedGame) bool { return g.ID == id }) {
			delete(e.games, id)
			if err := e.showGame(ctx, "gameFinish", id); err != nil {
				return err
			}
		}
	}
	for _, g := range slices.Backward(current) {
		if g.Status == rooms.Playing && !g.SameDevice && e.games[g.ID] == nil {
			e.games[g.ID] = &attendance{realTime: g.TimeControl != nil && isRealTime(&g.TimeControl.TimeControl)}
			if err := e.showGame(ctx, "gameStart", g.ID); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *eventStream) showGame(ctx context.Context, event, id string) error {
	t, err := e.api.readTable(ctx, id, e.viewer.id)
	if errors.Is(err, rooms.ErrGameNotFound) || errors.Is(err, rooms.ErrDamaged) {
		return nil
	} else if err != nil {
		return err
	}
	game, err := e.api.ownGame(ctx, e.viewer, t)
	if err != nil {
		return err
	}
	return e.send(gameEvent{event, game})
}

// recall tells a bot again of a game that it has left while its clock may run, once for each absence.
// lichess-bot goes back to a game only at a gameStart, and the node that had that game's stream may
// have stopped while this one did not.
func (e *eventStream) recall(ctx context.Context) error {
	for id, game := range e.games {
		if !game.realTime {
			continue
		}
		t, err := e.api.readTable(ctx, id, e.viewer.id)
		if err != nil || t.isOver() {
			continue // The next look will do, if there is still a game.
		}
		if seat := t.seat(t.color); seat == nil || seat.Online || seat.Expected {
			game.missed = 0
		} else if game.missed++; game.missed == missesToRecall {
			if err := e.showGame(ctx, "gameStart", id); err != nil {
				return err
			}
		}
	}
	return nil
}

// showChallenges takes all that are open or were lately settled.
func (e *eventStream) showChallenges(ctx context.Context, all []challenge.Challenge) error {
	before := e.challenges
	e.challenges = map[string]challenge.Status{}
	for _, ch := range all {
		e.challenges[ch.ID] = ch.Status
		event := challengeStages[ch.Status].event
		if was, known := before[ch.ID]; event == "" || known && was == ch.Status || before == nil && ch.Status != challenge.Open {
			continue
		}
		view, err := e.api.viewChallenge(ctx, e.viewer, ch)
		if err != nil {
			return err
		}
		if err := e.send(challengeEvent{event, view, throughBoth}); err != nil {
			return err
		}
	}
	return nil
}
