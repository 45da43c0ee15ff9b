// Package play is the API of the lobby, the rooms and their games.
package play

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strconv"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/backstage"
	"github.com/chessroom/chessroom/internal/setup"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

// API answers the routes.
type API struct {
	Front *web.Front
	Rooms backstage.Rooms
	// AdmitCommand may refuse a command before its room sees it.
	AdmitCommand func(ctx context.Context, session web.Session, room string, cmd rooms.Command) error
}

// Mount adds the routes.
func (a API) Mount(r web.Routes) {
	r.API.GET("/lobby", web.Handle(a.getLobby))
	r.API.GET("/lobby/ws", web.Handle(a.openLobbySocket))
	r.API.GET("/rooms/:name", web.Handle(a.getRoom))
	r.API.GET("/rooms/:name/ws", web.Handle(a.openRoomSocket))
	r.API.GET("/position/why-not", web.Handle(explainMove))
	r.API.GET("/games/:id", web.Handle(a.getGame))
	r.API.GET("/games/:id/ws", web.Handle(a.openGameSocket))
	r.API.GET("/games/:id/pgn", web.Handle(a.getPGN))

	newRoom := a.Front.LimitedBy(a.Front.Limits.Rooms)
	r.Player.POST("/rooms", newRoom, web.Handle(a.createRoom))
	r.Player.POST("/pairings", newRoom, web.Handle(a.pair))
	r.Player.GET("/me/games", web.Handle(a.getMyGames))
}

func (a API) getLobby(c *gin.Context) (err error) {
	limit := 0 // the service's default
	if given := c.Query("limit"); given != "" {
		if limit, err = strconv.Atoi(given); err != nil || limit < 1 {
			return web.BadRequest(words.New("request.badLimit", "limit must be a whole number from 1, not %q", words.Arg("given", given)))
		}
	}
	view, err := a.lobbyView(c)
	if err != nil {
		return err
	}
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (*rooms.Lobby, error) {
		return view.page(ctx, c.Query("cursor"), limit)
	})
}

// lobbyView is one of the service's lobbies.
type lobbyView struct {
	page  func(ctx context.Context, cursor string, limit int) (*rooms.Lobby, error)
	watch func(ctx context.Context, player string, deliver func(*rooms.Message)) (stop func(), err error)
}

func (a API) lobbyView(c *gin.Context) (lobbyView, error) {
	switch given := c.Query("show"); given {
	case "", "all":
		return lobbyView{a.Rooms.Lobby, a.Rooms.WatchLobby}, nil
	case "live":
		return lobbyView{a.Rooms.LiveLobby, a.Rooms.WatchLiveLobby}, nil
	default:
		return lobbyView{}, web.BadRequest(words.New("request.badShow", "show must be all or live, not %.40q", words.Arg("given", given)))
	}
}

// roomRequest is options in which a variant that is not named is that of the FEN.
type roomRequest rooms.Options

func (r *roomRequest) UnmarshalJSON(data []byte) error {
	var named struct {
		Variant *chess.Variant `json:"variant"`
	}
	if err := cmp.Or(json.Unmarshal(data, (*rooms.Options)(r)), json.Unmarshal(data, &named)); err != nil {
		return err
	}
	r.Variant = setup.VariantOr(named.Variant, r.FEN)
	return nil
}

func (a API) createRoom(c *gin.Context) error {
	var options roomRequest
	if err := web.ReadJSON(c, &options); err != nil {
		return err
	}
	return web.Respond(c, http.StatusCreated, func(ctx context.Context) (*rooms.Room, error) {
		return a.Rooms.Create(ctx, web.PlayerOf(c), rooms.Options(options))
	})
}

func (a API) pair(c *gin.Context) error {
	var body PairingRequest
	if err := web.ReadJSON(c, &body); err != nil {
		return err
	}
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (*rooms.Room, error) {
		if body.Follow {
			return a.Rooms.Seek(ctx, web.PlayerOf(c), body.Clock)
		}
		return a.Rooms.Pair(ctx, web.PlayerOf(c), body.Clock)
	})
}

func (a API) getRoom(c *gin.Context) error {
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (*rooms.Room, error) {
		return a.Rooms.Room(ctx, web.PathParam(c, "name"))
	})
}

func (a API) getMyGames(c *gin.Context) error {
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (*rooms.GameList, error) {
		return a.Rooms.Games(ctx, web.PlayerOf(c), c.Query("cursor"))
	})
}

func (a API) getGame(c *gin.Context) error {
	return a.Front.Gate.Recall(c, func(ctx context.Context, answer *web.Answer) error {
		game, err := a.Rooms.Game(ctx, web.PathParam(c, "id"))
		if err != nil {
			return err
		}
		return answer.JSON(game)
	})
}

func (a API) getPGN(c *gin.Context) error {
	return a.Front.Gate.Recall(c, func(ctx context.Context, answer *web.Answer) error {
		game, err := a.Rooms.Game(ctx, web.PathParam(c, "id"))
		if err != nil {
			return err
		}
		return answer.PGN("chessroom-"+game.ID+".pgn", game.PGN())
	})
}
