package lichess

import (
	"context"
	"errors"
	"math"
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/bots"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

// A move comes with no id and no ply, and a client sends it again if the answer is lost. That is
// harmless while the square that it left is empty, or blocked, at the mover's next turn. Only these
// castlings of Chess960 leave the king where it was, and then read as its step to the side.
var castlingsInPlace = []string{"g1h1", "c1b1", "g8h8", "c8b8"}

// castledCookie is set by the answer to one of them, so whoever has it did not lose that answer.
// It names no path, and so holds for that game's moves, at whatever address a proxy gives them.
const castledCookie = "castled"

// moveRequest is a move as it was sent.
type moveRequest struct {
	uci         string
	ply         *int // how many the mover has seen played, if it says
	offersDraw  bool
	wasAnswered bool // it has castledCookie
	triedAt     int  // the ply at which this request was first tried, if it was
}

func readMove(c *gin.Context) (moveRequest, error) {
	f := form{Values: c.Request.URL.Query()}
	m := moveRequest{uci: web.PathParam(c, "uci"), offersDraw: f.flag("offeringDraw", false), triedAt: math.MaxInt}
	if f.Get("ply") != "" {
		m.ply = new(f.whole("ply"))
	}
	_, err := c.Request.Cookie(castledCookie)
	m.wasAnswered = err == nil
	return m, f.err
}

func (a *API) move(ctx context.Context, c *gin.Context) error {
	m, err := readMove(c)
	if err == nil {
		err = a.findAndPlay(ctx, c, m)
	}
	if err != nil {
		return err
	}
	if slices.Contains(castlingsInPlace, m.uci) {
		http.SetCookie(c.Writer, &http.Cookie{Name: castledCookie, Value: "1", HttpOnly: true})
	}
	// After a 429, lichess-bot makes no move for a minute.
	a.Front.Pace(c, a.Front.Limits.Requests)
	return nil
}

// findAndPlay tries the game as a stream here last heard of it, since the room checks the ply. A
// refusal stands only if the store bears it out.
func (a *API) findAndPlay(ctx context.Context, c *gin.Context, m moveRequest) error {
	if t, open := a.streams.lastHeard(c); open && !m.offersDraw && m.check(*t) == nil {
		if err := a.do(ctx, *t, m.command(*t)); err == nil || errors.Is(err, rooms.ErrUnavailable) {
			return err
		}
		m.triedAt = t.Game.Plies
	}
	t, err := a.ownTable(ctx, c)
	if err != nil {
		return err
	}
	if err := m.check(t); err != nil {
		return a.noteFault(ctx, c, t, m, err)
	}
	if m.offersDraw {
		// Before the move, which would decline the opponent's offer, and set them thinking without this one.
		err := a.do(ctx, t, rooms.Command{Type: rooms.Propose, Kind: rooms.Draw})
		if agreed := err == nil && t.isOffered(rooms.Draw, t.color.Other()); agreed {
			return nil
		}
	}
	return a.do(ctx, t, m.command(t))
}

func (m moveRequest) command(t table) rooms.Command {
	return rooms.Command{Type: rooms.Play, UCI: m.uci, Ply: &t.Game.Plies}
}

// check refuses a move that is not to be played at t.
func (m moveRequest) check(t table) error {
	g := &t.Game
	switch {
	case t.isOver() || t.Paused:
		return rooms.ErrNotPlaying
	case m.ply != nil && *m.ply != g.Plies:
		return refuse("%d plies have been played, not %d", g.Plies, *m.ply)
	case !t.isMyTurn() && m.isPlayedSince(t, t.lastOwnPly()), m.isPlayedSince(t, m.triedAt):
		return refuse("%s has been played already", m.uci)
	case !t.isMyTurn():
		return rooms.ErrNotYourTurn
	case !slices.Contains(g.Legal, m.uci): // Castling has a second spelling.
		position, err := chess.ParseFEN(g.FEN, g.Variant)
		if err == nil {
			_, err = position.ParseUCI(m.uci)
		}
		return err
	case m.isPlayedSince(t, t.lastOwnPly()) && m.ply == nil && !m.wasAnswered:
		return refuse("%s has been played already, as castling; to move the king, add ?ply=%d", m.uci, g.Plies)
	}
	return nil
}

// isPlayedSince reports whether the mover played this move at a ply of theirs, or since.
func (m moveRequest) isPlayedSince(t table, ply int) bool {
	for ; ply >= 0 && ply < t.Game.Plies; ply += 2 {
		if t.Game.Moves[ply].UCI == m.uci {
			return true
		}
	}
	return false
}

// noteFault keeps a bot's mistake for its owner, and returns the refusal.
func (a *API) noteFault(ctx context.Context, c *gin.Context, t table, m moveRequest, refusal error) error {
	fault := bots.Fault{Game: t.Game.ID, FEN: t.Game.FEN, Move: m.uci}
	switch {
	case !web.SessionOf(c).Player.IsBot():
		return refusal
	case errors.Is(refusal, chess.ErrIllegalMove):
		fault.Kind = bots.IllegalMove
	case errors.Is(refusal, rooms.ErrNotYourTurn):
		fault.Kind = bots.OutOfTurn
	default:
		return refusal
	}
	_ = a.Bots.NoteFault(ctx, web.PlayerOf(c), fault) // Told to try again, a bot would send the same move.
	return refusal
}
