package server

import (
	"context"
	"mime"
	"net/http"
	"strconv"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms"
)

// answer sends what ask returns, or returns its error.
func answer[T any](c *gin.Context, status int, ask func(context.Context) (T, error)) error {
	ctx, cancel := storeContext(c)
	defer cancel()
	value, err := ask(ctx)
	if err == nil {
		c.JSON(status, value)
	}
	return err
}

func (s *Server) getLobby(c *gin.Context) (err error) {
	limit := 0 // the service's default
	if given := c.Query("limit"); given != "" {
		if limit, err = strconv.Atoi(given); err != nil || limit < 1 {
			return badRequest(words.New("request.badLimit", "limit must be a whole number from 1, not %q", words.Arg("given", given)))
		}
	}
	return answer(c, http.StatusOK, func(ctx context.Context) (*rooms.Lobby, error) {
		return s.rooms.Lobby(ctx, c.Query("cursor"), limit)
	})
}

func (s *Server) createRoom(c *gin.Context) error {
	var options rooms.Options
	if err := readJSON(c, &options); err != nil {
		return err
	}
	return answer(c, http.StatusCreated, func(ctx context.Context) (*rooms.Room, error) {
		return s.rooms.Create(ctx, playerOf(c), options)
	})
}

func (s *Server) pair(c *gin.Context) error {
	var body struct {
		Clock *rooms.TimeControl `json:"clock"`
	}
	if err := readJSON(c, &body); err != nil {
		return err
	}
	return answer(c, http.StatusOK, func(ctx context.Context) (*rooms.Room, error) {
		return s.rooms.Pair(ctx, playerOf(c), body.Clock)
	})
}

func (s *Server) getRoom(c *gin.Context) error {
	return answer(c, http.StatusOK, func(ctx context.Context) (*rooms.Room, error) {
		return s.rooms.Room(ctx, pathParam(c, "name"))
	})
}

func (s *Server) getGame(c *gin.Context) error {
	return answer(c, http.StatusOK, func(ctx context.Context) (*rooms.Game, error) {
		return s.rooms.Game(ctx, pathParam(c, "id"))
	})
}

func (s *Server) getMyGames(c *gin.Context) error {
	return answer(c, http.StatusOK, func(ctx context.Context) (*rooms.GameList, error) {
		return s.rooms.Games(ctx, playerOf(c), c.Query("cursor"))
	})
}

func (s *Server) getPGN(c *gin.Context) error {
	ctx, cancel := storeContext(c)
	defer cancel()
	game, err := s.rooms.Game(ctx, pathParam(c, "id"))
	if err != nil {
		return err
	}
	sendPGN(c, "chessroom-"+game.ID+".pgn", game.PGN())
	return nil
}

func sendPGN(c *gin.Context, filename string, pgn []byte) {
	c.Header("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": filename}))
	c.Data(http.StatusOK, "application/x-chess-pgn; charset=utf-8", pgn)
}

func (s *Server) openRoomSocket(c *gin.Context) error {
	return s.openSocket(c, func(ctx context.Context, deliver func(*rooms.Message)) (visit, error) {
		return s.rooms.Watch(ctx, pathParam(c, "name"), playerOf(c), deliver)
	})
}

func (s *Server) openLobbySocket(c *gin.Context) error {
	return s.openSocket(c, func(ctx context.Context, deliver func(*rooms.Message)) (visit, error) {
		stop, err := s.rooms.WatchLobby(ctx, playerOf(c), deliver)
		return lobbyVisit(stop), err
	})
}

// lobbyVisit is the function that stops the watching.
type lobbyVisit func()

func (lobbyVisit) Do(context.Context, rooms.Command) error {
	return badRequest(words.New("socket.lobbyCommand", "the lobby takes no command but ping"))
}

func (stop lobbyVisit) Close() { stop() }
