package sets

import (
	"bytes"
	"context"
	"math/rand/v2"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
	"github.com/chessroom/chessroom/internal/learn/sets"
	"github.com/chessroom/chessroom/internal/letters"
	"github.com/chessroom/chessroom/internal/setup"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/server/internal/web"
)

const maxUpload = 4 << 20

// takeIn makes a set of the puzzles in a request's body, or adds them to the set that its path names.
func (a API) takeIn(c *gin.Context) error {
	var held []puzzle.Puzzle
	if id := c.Param("id"); id != "" {
		ctx, cancel := web.StoreContext(c)
		defer cancel()
		var err error
		if _, held, err = a.Sets.Open(ctx, id); err != nil {
			return err
		}
	}
	var puzzles []puzzle.Puzzle
	var faults []puzzle.Fault
	err := a.Front.Gate.Upload(c, maxUpload, func(body []byte, _ *web.Answer) (err error) {
		puzzles, faults, err = read(c.Query("from"), c.Query("letters"), body, held)
		return err
	})
	if cause, isBare := err.(*words.Phrase); isBare { //nolint:errorlint // A wrapped one has a code of its own.
		return web.BadRequest(cause)
	} else if err != nil {
		return err
	}
	if len(puzzles)+len(faults) == 0 {
		return web.BadRequest(words.New("set.nothingFound", "there are no puzzles to add"))
	}
	return web.Respond(c, statusOf(c, puzzles), func(ctx context.Context) (Intake, error) {
		intake := Intake{Faults: describe(faults)}
		if len(puzzles) == 0 {
			return intake, nil
		}
		set, err := a.store(ctx, c, puzzles)
		intake.Set, intake.Added = &set, min(max(0, set.Count-len(held)), len(puzzles))
		intake.Repeated = len(puzzles) - intake.Added
		return intake, err
	})
}

func statusOf(c *gin.Context, puzzles []puzzle.Puzzle) int {
	if c.Param("id") == "" && len(puzzles) > 0 {
		return http.StatusCreated
	}
	return http.StatusOK
}

func (a API) store(ctx context.Context, c *gin.Context, puzzles []puzzle.Puzzle) (sets.Set, error) {
	if id := c.Param("id"); id != "" {
		return a.Sets.Add(ctx, id, puzzles)
	}
	return a.Sets.Create(ctx, c.Query("name"), puzzles)
}

func read(from, pieceLetters string, body []byte, held []puzzle.Puzzle) ([]puzzle.Puzzle, []puzzle.Fault, error) {
	switch from {
	case "csv":
		return puzzle.ReadCSV(bytes.NewReader(body), sets.MaxPuzzles)
	case "pgn":
		set, err := letters.Parse(pieceLetters)
		if err != nil {
			return nil, nil, err
		}
		return puzzle.ReadPGN(letters.Text{Reader: bytes.NewReader(body), Letters: set}, sets.MaxPuzzles)
	case "position":
		p, err := readPosition(body)
		return []puzzle.Puzzle{p}, nil, err
	case "themes":
		var pick sets.Pick
		if err := web.DecodeJSON(body, &pick); err != nil {
			return nil, nil, err
		}
		puzzles, err := pick.Draw(rand.New(rand.NewPCG(rand.Uint64(), 0)), held)
		return puzzles, nil, err
	}
	return nil, nil, words.New("set.badSource", "from must be themes, position, csv or pgn")
}

func readPosition(body []byte) (puzzle.Puzzle, error) {
	var req PositionRequest
	if err := web.DecodeJSON(body, &req); err != nil {
		return puzzle.Puzzle{}, err
	}
	start, err := chess.ParseFEN(req.FEN, setup.VariantOr(req.Variant, req.FEN))
	if err != nil {
		return puzzle.Puzzle{}, err
	}
	moves, err := puzzle.ParseMoves(start, req.Moves)
	if err != nil {
		return puzzle.Puzzle{}, err
	}
	return puzzle.New(start, chess.NoMove, moves)
}

func describe(faults []puzzle.Fault) []Fault {
	described := make([]Fault, len(faults))
	for i, f := range faults {
		described[i] = Fault{Game: f.Game, Line: f.Line, Message: f.Err.Error()}
		if cause := words.Of(f.Err); cause != nil {
			described[i].Key, described[i].Args = cause.Key, cause.Args
		}
	}
	return described
}
