package tournaments

import (
	"cmp"
	"context"
	"net/http"
	"strconv"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/server/internal/web"
)

// maxList is the bytes of a request that can name every player.
const maxList = 128 << 10

// A reader finds the command in a request.
type reader func(*gin.Context) (tournament.Command, error)

// command is a route of the organiser's.
func (a *API) command(read reader) gin.HandlerFunc {
	return web.Handle(func(c *gin.Context) error { return a.do(c, "", read) })
}

// ownCommand is a route of the organiser's, and of the player whom it names.
func (a *API) ownCommand(read reader) gin.HandlerFunc {
	return web.Handle(func(c *gin.Context) error { return a.do(c, playerOf(c), read) })
}

func (a *API) do(c *gin.Context, about string, read reader) error {
	command, err := read(c)
	if err != nil {
		return err
	}
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (tournament.View, error) {
		return a.Director.DoFor(ctx, callerOf(c), idOf(c), about, command)
	})
}

func playerOf(c *gin.Context) string { return web.PathParam(c, "player") }

func numberOf(c *gin.Context, name string) (int, error) {
	n, err := strconv.Atoi(c.Param(name))
	if err != nil || n < 1 {
		return 0, web.BadRequest(words.New("tournament.badNumber", "rounds and boards are numbered from 1"))
	}
	return n, nil
}

// placeOf also reads the request's body.
func placeOf(c *gin.Context, body any) (tournament.Place, error) {
	round, roundErr := numberOf(c, "round")
	board, boardErr := numberOf(c, "board")
	return tournament.Place{Round: round, Board: board}, cmp.Or(roundErr, boardErr, web.ReadJSON(c, body))
}

func (a *API) join(c *gin.Context) error {
	var body JoinRequest
	if err := web.ReadLargeJSON(c, &body, maxList); err != nil {
		return err
	}
	if body.Name != nil {
		body.Names = append(body.Names, *body.Name)
	}
	if body.Player != nil {
		body.Players = append(body.Players, *body.Player)
	}
	for range body.Names[:min(len(body.Names), history.MaxPlayers)] {
		if err := a.Front.Spend(c, a.Front.Limits.Entrants); err != nil {
			return err
		}
	}
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (tournament.View, error) {
		if body.Names == nil && body.Players == nil {
			return a.Director.Join(ctx, callerOf(c), idOf(c))
		}
		return a.Director.Add(ctx, callerOf(c), idOf(c), body.Names, body.Players)
	})
}

func mark(c *gin.Context) (tournament.Command, error) {
	var body EntrantChange
	err := web.ReadJSON(c, &body)
	return tournament.Mark{Player: playerOf(c), Absent: body.Absent, NoDevice: body.NoDevice}, err
}

func withdraw(c *gin.Context) (tournament.Command, error) {
	return tournament.Withdraw(playerOf(c)), nil
}

func callRoll(c *gin.Context) (tournament.Command, error) {
	var body PresentRequest
	err := web.ReadLargeJSON(c, &body, maxList)
	if err == nil && body.Players == nil {
		err = web.BadRequest(words.New("tournament.noRoll", "players must list those who are here"))
	}
	return tournament.RollCall(body.Players), err
}

func keepApart(c *gin.Context) (tournament.Command, error) {
	pair := [2]string{web.PathParam(c, "a"), web.PathParam(c, "b")}
	return tournament.KeepApart{Players: pair, Apart: c.Request.Method == http.MethodPut}, nil
}

func readRound(c *gin.Context) (number int, req tournament.RoundRequest, err error) {
	if number, err = numberOf(c, "round"); err == nil {
		err = web.ReadLargeJSON(c, &req, maxList)
	}
	return number, req, err
}

// startRound has longer than a call to the store, and goes on if its caller hangs up.
func (a *API) startRound(c *gin.Context) error {
	number, req, err := readRound(c)
	if err != nil {
		return err
	}
	view, err := a.Director.StartRound(context.WithoutCancel(c.Request.Context()), callerOf(c), idOf(c), number, req)
	if err == nil {
		c.JSON(http.StatusOK, view)
	}
	return err
}

func (a *API) preview(c *gin.Context) error {
	number, req, err := readRound(c)
	if err != nil {
		return err
	}
	preview, err := a.Director.Preview(c.Request.Context(), callerOf(c), idOf(c), number, req)
	if err == nil {
		c.JSON(http.StatusOK, preview)
	}
	return err
}

func giveBye(c *gin.Context) (tournament.Command, error) {
	var body ResultRequest
	round, err := numberOf(c, "round")
	if err == nil && c.Request.Method == http.MethodPut {
		if err = web.ReadJSON(c, &body); err == nil && body.Result == history.Pending {
			err = tournament.ErrBadBye
		}
	}
	return tournament.GiveBye{Round: round, Player: playerOf(c), Bye: body.Result}, err
}

func enterResult(c *gin.Context) (tournament.Command, error) {
	var body ResultRequest
	place, err := placeOf(c, &body)
	return tournament.EnterResult{Place: place, Result: body.Result}, err
}

func changeBoard(c *gin.Context) (tournament.Command, error) {
	var body BoardChange
	switch place, err := placeOf(c, &body); {
	case err != nil:
		return nil, err
	case body.OverTheBoard == (body.NoShowMs != 0):
		return nil, web.BadRequest(words.New("tournament.badBoardChange", "give either noShowMs or overTheBoard: true"))
	case body.OverTheBoard:
		return tournament.MoveToSet(place), nil
	default:
		return tournament.ExtendNoShow{Place: place, Ms: body.NoShowMs}, nil
	}
}

func restart(c *gin.Context) (tournament.Command, error) {
	var body RestartRequest
	place, err := placeOf(c, &body)
	return tournament.Restart{Place: place, Game: body.Game}, err
}
