package host

import (
	"context"
	"errors"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/chat"
	"github.com/chessroom/chessroom/internal/club/settings"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

// guestSweep is the longest that a guest stays connected to a club that has closed to them.
const guestSweep = 500 * time.Millisecond

// AdmitGuest refuses a new player who has only a name, while the club is for members.
func (c *Club) AdmitGuest(ctx context.Context) error {
	if c.Settings.Now(ctx).MembersOnly {
		return web.ErrMembersOnly
	}
	return nil
}

// KeepGuestsOut is a guard. While the club is for members, a guest can read for as long as a game
// of theirs goes on, and can start nothing.
func (c *Club) KeepGuestsOut(request *gin.Context) error {
	ctx, cancel := web.StoreContext(request)
	defer cancel()
	session := web.SessionOf(request)
	switch {
	case !session.IsGuest() || !c.Settings.Now(ctx).MembersOnly:
		return nil
	case !web.IsRead(request.Request):
		return web.ErrMembersOnly
	}
	return c.needGame(ctx, session.Player.ID, "")
}

// AdmitCommand lets a guest in a closed club finish their own games, and do nothing else. A move
// needs no check, since it can be made only in such a game.
func (c *Club) AdmitCommand(ctx context.Context, session web.Session, room string, cmd rooms.Command) error {
	startsOrSpeaks := cmd.Type == rooms.Sit || cmd.Type == rooms.Say || cmd.Kind == rooms.Rematch || cmd.Kind == rooms.Restart
	if !startsOrSpeaks || session.Member || !c.Settings.Now(ctx).MembersOnly {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	return c.needStandingOrGame(ctx, session.Player.ID, names.Key(room))
}

// needStandingOrGame is needGame for one whose standing may have changed since they connected.
func (c *Club) needStandingOrGame(ctx context.Context, player, room string) error {
	if player != "" {
		if admitted, err := c.Roster.Admits(ctx, player); err != nil || admitted {
			return err
		}
	}
	return c.needGame(ctx, player, room)
}

// needGame refuses a player who has no game in progress, in the room with a key or else in any.
func (c *Club) needGame(ctx context.Context, player, room string) error {
	if player == "" {
		return web.ErrMembersOnly
	}
	games, err := c.Games.CurrentGames(ctx, player)
	if err != nil {
		return err
	}
	for _, game := range games {
		if room != "" && game.Room != room {
			continue
		}
		switch found, err := c.Rooms.Room(ctx, game.Room); {
		case errors.Is(err, rooms.ErrUnavailable):
			return err
		case err == nil && found.Status == rooms.Playing:
			return nil
		}
	}
	return web.ErrMembersOnly
}

func (c *Club) sendGuestsOut(ctx context.Context, connections *web.Connections) error {
	if c.lastPosted().NoBots && c.Settings.Now(ctx).NoBots { // What was posted may be behind.
		connections.CloseBots()
	}
	if !c.lastPosted().MembersOnly {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	for _, guest := range connections.Guests() {
		if err := c.needStandingOrGame(ctx, guest, ""); errors.Is(err, web.ErrMembersOnly) {
			connections.CloseGuest(guest)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// Search runs a handler that searches, if the caller may have the engine's help. Turning that off
// ends the search.
func (c *Club) Search(request *gin.Context, handle func(*gin.Context) error) error {
	if web.SessionOf(request).Host {
		return handle(request)
	}
	interrupt := web.Interruptible(request)
	defer interrupt(nil)
	ctx := request.Request.Context()
	defer c.listen(false, func(p settings.Posted) {
		if !p.EngineHelp {
			interrupt(web.ErrEngineOff)
		}
	})()
	if !c.Settings.Now(ctx).EngineHelp {
		return web.ErrEngineOff
	}
	err := handle(request)
	if err != nil && errors.Is(context.Cause(ctx), web.ErrEngineOff) {
		return web.ErrEngineOff
	}
	return err
}

// ChatRule returns what a player may say now.
func (c *Club) ChatRule(ctx context.Context, player string) (chat.Rule, error) {
	s, err := c.Settings.Read(ctx)
	if err != nil {
		return chat.Rule{}, err
	}
	found, err := c.Players.LookUp(ctx, []string{player})
	if err != nil {
		return chat.Rule{}, err
	}
	restriction, err := c.Restrictions.Of(ctx, player)
	if owner := found[player].Owner; owner != "" && err == nil && !restriction.Muted { // Or they would speak through it.
		restriction, err = c.Restrictions.Of(ctx, owner)
	}
	return chat.Rule{Mode: s.Chat, Muted: restriction.Muted}, err
}

// MayRename keeps the name on a member's card true, and one that a host has changed.
func (c *Club) MayRename(ctx context.Context, session web.Session) error {
	if session.Host {
		return nil
	}
	restriction, err := c.Restrictions.Of(ctx, session.Player.ID)
	if err == nil && (session.Member || restriction.NameFixed) {
		return settings.ErrNameFixed
	}
	return err
}
