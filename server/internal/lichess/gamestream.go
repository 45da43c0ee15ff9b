package lichess

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

// gameStream tells a player of one game, and is their visit to its room.
type gameStream struct {
	*stream
	api    *API
	viewer viewer
	game   string

	session web.Session
	inDoubt atomic.Bool // the player has changed since, and may have lost the token

	// The room sets these, one message at a time.
	heard    atomic.Pointer[table]
	leftRoom bool // the game has, unseen

	// What has been sent.
	begun        bool
	standing     standing
	opponentGone bool
}

func (a *API) streamGame(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	t, err := a.ownTable(ctx, c)
	if err != nil {
		return err
	}
	return a.openStream(c, func(s *stream) error {
		g := &gameStream{stream: s, api: a, viewer: a.viewerOf(c), game: t.Game.ID, session: web.SessionOf(c)}
		if t.isOver() {
			return g.show(ctx, t)
		}
		// It starts an engine for each gameStart, even of a game that it is playing.
		if g.viewer.isLichessBot {
			if err := a.replaceOthers(c, s, g.game); err != nil {
				return err
			}
		}
		defer a.Players.OnChange(func(id string) {
			if id == "" || id == g.viewer.id {
				g.inDoubt.Store(true)
			}
		})()
		g.heard.Store(&t)
		visit, err := a.Rooms.Watch(ctx, t.Name, g.viewer.id, g.hear)
		if err != nil {
			return err
		}
		defer visit.Close()
		defer a.streams.add(g)()
		return s.run(nil)
	})
}

// hear runs with the room's turn, so it only takes note.
func (g *gameStream) hear(m *rooms.Message) {
	switch t := *g.heard.Load(); {
	case t.isOver() || g.leftRoom:
	case m.Type == rooms.MoveMessage && len(m.Move.Legal) == 0:
		// The room follows, with the result. A bot must not be set thinking before that.
	case m.Type == rooms.MoveMessage:
		g.pass(t.after(m.Move))
	case m.Type == rooms.RoomMessage && m.Room.Game.ID == g.game:
		t.Room = new(*m.Room)
		t.Game.Moves = slices.Clip(t.Game.Moves) // Other watchers have the same ones.
		g.pass(t)
	case m.Type == rooms.RoomMessage || m.Type == rooms.ClosedMessage:
		g.leftRoom = true
		g.post(g.showRecord)
	case m.Type == rooms.ChatMessage && !m.Chat.History:
		g.post(func(ctx context.Context) error { return g.showChat(ctx, m.Chat) })
	}
}

func (g *gameStream) pass(t table) {
	g.heard.Store(&t)
	g.post(func(ctx context.Context) error { return g.show(ctx, t) })
}

// show sends what is new. A simple bot answers every state with a move, so none is sent twice.
func (g *gameStream) show(ctx context.Context, t table) error {
	if t.isOver() {
		defer g.end()
	}
	if !g.begun {
		full, err := g.api.gameFull(ctx, g.viewer, t)
		if err != nil {
			return err
		}
		g.begun, g.standing = true, full.State.standing
		if err := g.send(full); err != nil {
			return err
		}
	} else if state := t.state(); state.standing != g.standing {
		g.standing = state.standing
		if err := g.send(state); err != nil {
			return err
		}
	}
	return g.showOpponent(t)
}

// showOpponent counts one who has yet to arrive as gone only once the game is under way.
func (g *gameStream) showOpponent(t table) error {
	seat := t.seat(t.color.Other())
	if seat == nil || t.isOver() {
		return nil
	}
	gone := seat.ClaimableInMs != nil && (!seat.Expected || t.Game.Plies > 1)
	if gone == g.opponentGone {
		return nil
	}
	g.opponentGone = gone
	line := opponentGone{Type: "opponentGone", Gone: gone}
	if gone {
		line.ClaimWinInSeconds = new((*seat.ClaimableInMs + seat.HeldMs + msPerSecond - 1) / msPerSecond)
	}
	return g.send(line)
}

// showRecord ends the stream of a game whose room has closed or moved on.
func (g *gameStream) showRecord(ctx context.Context) error {
	defer g.end()
	t, err := g.api.readTable(ctx, g.game, g.viewer.id)
	if err != nil {
		return err
	}
	return g.show(ctx, t)
}

func (g *gameStream) showChat(ctx context.Context, said *rooms.ChatLine) error {
	people, err := g.api.lookUp(ctx, g.viewer, said.Player)
	if err != nil {
		return err
	}
	line := chatLine{Type: "chatLine", Room: playersChat, Username: people[said.Player].Username, Text: said.Text}
	if said.Spectator {
		line.Room = spectatorsChat
	}
	return g.send(line)
}
