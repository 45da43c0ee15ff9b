package lichess

import (
	"bytes"
	"context"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

const msPerCentisecond = 10

// exportOptions say what an export includes.
type exportOptions struct{ moves, tags, clocks, opening, pgnInJSON bool }

func (a *API) export(c *gin.Context) error {
	f := form{Values: c.Request.URL.Query()}
	with := exportOptions{
		moves: f.flag("moves", true), tags: f.flag("tags", true), clocks: f.flag("clocks", true),
		opening: f.flag("opening", true), pgnInJSON: f.flag("pgnInJson", false),
	}
	if f.err != nil {
		return f.err
	}
	return a.Front.Gate.Recall(c, func(ctx context.Context, answer *web.Answer) error {
		game, err := a.Rooms.Game(ctx, web.PathParam(c, "id"))
		if err != nil {
			return err
		}
		if game.White == nil || game.Black == nil {
			return rooms.ErrGameNotFound
		}
		with.trim(game)
		if !strings.Contains(c.GetHeader("Accept"), "json") {
			return answer.PGN("chessroom-"+game.ID+".pgn", with.pgn(game))
		}
		people, err := a.playersOf(ctx, a.viewerOf(c), game)
		if err != nil {
			return err
		}
		return answer.JSON(with.json(game, people))
	})
}

// trim takes out of a game what was not asked for.
func (with exportOptions) trim(g *rooms.Game) {
	if !with.moves {
		g.Moves = nil
	}
	if !with.opening {
		g.Opening = nil
	}
	if !with.clocks {
		for i := range g.Moves {
			g.Moves[i].ClockMs = nil
		}
	}
}

func (with exportOptions) pgn(g *rooms.Game) []byte {
	text := g.PGN()
	if !with.tags {
		_, text, _ = bytes.Cut(text, []byte("\n\n"))
	}
	return text
}

func (with exportOptions) json(g *rooms.Game, people people) exportedGame {
	head := headOfGame(g)
	game := exportedGame{
		ID: g.ID, Variant: head.Variant.Key, Speed: head.Speed, Perf: head.perf(), Status: statusOf(g).Name, Winner: winnerOf(g),
		CreatedAt: valueOf(g.StartedAt), LastMoveAt: max(valueOf(g.StartedAt), valueOf(g.EndedAt)),
		Players: map[string]exportedPlayer{
			chess.White.String(): exportPlayer(people.side(g.White)),
			chess.Black.String(): exportPlayer(people.side(g.Black)),
		},
		Opening: (*exportedOpening)(g.Opening),
	}
	if head.Variant != standard {
		game.InitialFEN = g.InitialFEN
	}
	if clock := clockOf(g); isRealTime(clock) {
		game.Clock = &exportedClock{clock.InitialMs / msPerSecond, clock.IncrementMs / msPerSecond, int64(expectedTime(clock).Seconds())}
	} else if clock != nil {
		game.DaysPerTurn = clock.DaysPerMove
	}
	var san []string
	for _, move := range g.Moves {
		if san = append(san, move.SAN); move.ClockMs != nil {
			game.Clocks = append(game.Clocks, *move.ClockMs/msPerCentisecond)
		}
	}
	if with.moves {
		game.Moves = new(strings.Join(san, " "))
	}
	if with.pgnInJSON {
		game.PGN = string(with.pgn(g))
	}
	return game
}

func exportPlayer(side ratedUser) exportedPlayer {
	if side.AILevel != 0 {
		return exportedPlayer{AILevel: side.AILevel}
	}
	return exportedPlayer{User: &side.lightUser, Rating: side.Rating}
}
