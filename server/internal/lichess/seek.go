package lichess

import (
	"context"
	"net/http"
	"sync/atomic"

	"github.com/gin-gonic/gin"
	"github.com/google/uuid"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

func (a *API) seek(c *gin.Context) error {
	if web.SessionOf(c).Player.IsBot() {
		return refuse("a bot cannot seek, since quick pairing is for people; challenge someone instead")
	}
	f, err := readForm(c)
	if err != nil {
		return err
	}
	options := f.game(seekClock)
	if options.Clock == nil {
		f.fail("a seek needs time and increment, or days")
	}
	if f.err != nil {
		return f.err
	}

	ctx, cancel := web.StoreContext(c)
	defer cancel()
	room, err := a.openSeek(ctx, web.PlayerOf(c), options)
	if err != nil {
		return err
	}
	if isRealTime(options.Clock) {
		return a.awaitOpponent(c, room)
	}
	c.JSON(http.StatusOK, openSeek{room.Game.ID})
	return nil
}

// openSeek uses quick pairing, which knows only clocks. Any other wish waits in the lobby.
func (a *API) openSeek(ctx context.Context, player string, options rooms.Options) (*rooms.Room, error) {
	switch {
	case options.Variant != chess.Standard || options.FEN != "" || options.Color != "" && options.Color != "random":
		return a.Rooms.Create(ctx, player, options)
	case isRealTime(options.Clock):
		return a.Rooms.Seek(ctx, player, options.Clock)
	default:
		return a.Rooms.Pair(ctx, player, options.Clock)
	}
}

// awaitOpponent keeps a seek open for as long as its client waits.
func (a *API) awaitOpponent(c *gin.Context, room *rooms.Room) error {
	player := web.PlayerOf(c)
	var over atomic.Bool
	defer func() {
		if !over.Load() {
			// If it fails, an absent player is paired with nobody, and the room expires.
			_ = a.Rooms.Do(c.Request.Context(), room.Name, player, rooms.Command{Type: rooms.Leave, ID: uuid.NewString(), Game: room.Game.ID})
		}
	}()
	over.Store(room.Status != rooms.Waiting)
	return a.openStream(c, func(s *stream) error {
		visit, err := a.Rooms.Watch(s.ctx, room.Name, player, func(m *rooms.Message) {
			if m.Type == rooms.ClosedMessage || m.Type == rooms.RoomMessage && !waitsIn(m.Room, player) {
				over.Store(true)
				s.end()
			}
		})
		if err != nil {
			return err
		}
		defer visit.Close()
		return s.run(nil)
	})
}

func waitsIn(room *rooms.Room, player string) bool {
	seated := room.White != nil && room.White.ID == player || room.Black != nil && room.Black.ID == player
	return seated && room.Status == rooms.Waiting
}
