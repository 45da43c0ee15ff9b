package server

import (
	"net/http"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/gridboard"
	"github.com/chessroom/chessroom/internal/learn/textbook"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms"
)

const defaultDepth = 4

func getPosition(c *gin.Context) error {
	game, err := queryGame(c)
	if err != nil {
		return err
	}
	c.JSON(http.StatusOK, analysis.PositionOf(game))
	return nil
}

func (a analyst) getBestMove(c *gin.Context) error {
	game, err := queryGame(c)
	if err != nil {
		return err
	}
	var req analysis.Request
	if req.Depth, err = queryCount(c, "depth", defaultDepth, ai.MaxDepth); err != nil {
		return err
	}
	if req.Book, err = queryBool(c, "book", true); err != nil {
		return err
	}
	if req.Algorithm, err = queryAlgorithm(c, ""); err != nil {
		return err
	}
	best, err := a.positions.BestMove(c.Request.Context(), game, req)
	if err != nil {
		return err
	}
	c.JSON(http.StatusOK, best)
	return nil
}

func queryAlgorithm(c *gin.Context, fallback textbook.Algorithm) (textbook.Algorithm, error) {
	switch algorithm := textbook.Algorithm(c.Query("algorithm")); {
	case algorithm == "":
		return fallback, nil
	case slices.Contains(textbook.Algorithms, algorithm):
		return algorithm, nil
	default:
		return "", badRequest(words.New("analysis.badAlgorithm", "algorithm must be minimax, alphabeta or ordered"))
	}
}

func (a analyst) getGridBoard(c *gin.Context) error {
	p, err := gridboard.Parse(pathParam(c, "board"))
	if err != nil {
		return err
	}
	withBestMove, err := queryBool(c, "withBestMove", false)
	if err != nil {
		return err
	}
	legal := gridboard.LegalMoves(&p)
	answer := gin.H{"legalMoves": legal, "isCheck": p.InCheck()}
	if withBestMove && len(legal) > 0 {
		if err := a.spend(c, a.limits.engine); err != nil {
			return err
		}
		best, err := a.positions.BestMove(c.Request.Context(), chess.NewGame(p), analysis.Request{Depth: defaultDepth, Book: true})
		if err != nil {
			return err
		}
		answer["bestMove"], answer["nodesExplored"], answer["timeElapsed"] = gridboard.Move(best.UCI), best.Nodes, best.TimeMs
		answer["inOpeningBook"], answer["fromCache"] = best.InOpeningBook, best.FromCache
	}
	c.JSON(http.StatusOK, answer)
	return nil
}

func (a analyst) streamAnalysis(c *gin.Context) error {
	game, err := queryGame(c)
	if err != nil {
		return err
	}
	count, err := queryCount(c, "lines", 3, analysis.MaxLines)
	if err != nil {
		return err
	}
	err = a.positions.Live(c.Request.Context(), game, count, func(lines analysis.Lines) error {
		return sendLine(c, struct {
			Type string `json:"type"`
			analysis.Lines
		}{"lines", lines})
	})
	return a.endStream(c, gin.H{"type": "done"}, err)
}

func (a analyst) getSearchTree(c *gin.Context) error {
	game, err := queryGame(c)
	if err != nil {
		return err
	}
	var req analysis.TreeRequest
	if req.Depth, err = queryCount(c, "depth", 2, analysis.MaxTreeDepth); err != nil {
		return err
	}
	if req.Open, err = queryCount(c, "open", 1, analysis.MaxTreeDepth); err != nil {
		return err
	}
	if req.Algorithm, err = queryAlgorithm(c, textbook.AlphaBeta); err != nil {
		return err
	}
	p := *game.Position()
	for text := range strings.FieldsSeq(c.Query("path")) {
		m, err := p.ParseMove(text)
		if err != nil {
			return err
		}
		req.Path = append(req.Path, m)
		p.Apply(m)
	}
	tree, err := a.positions.Tree(c.Request.Context(), game, req)
	if err != nil {
		return err
	}
	c.JSON(http.StatusOK, tree)
	return nil
}

var errNoHint = words.Refuse(rooms.ErrNotAllowed, words.New("hint.notAllowed", "a hint is for the player whose turn it is against the computer"))

func (a analyst) getHint(c *gin.Context) error {
	record, err := a.pathGame(c)
	if err != nil {
		return err
	}
	mover, opponent := record.White, record.Black
	if record.Turn == chess.Black {
		mover, opponent = opponent, mover
	}
	if record.Status != rooms.Playing || mover.ID != playerOf(c) || !opponent.Computer {
		return errNoHint
	}
	game, err := replayRecord(record)
	if err != nil {
		return err
	}
	hint, err := a.positions.Hint(c.Request.Context(), game)
	if err != nil {
		return err
	}
	c.JSON(http.StatusOK, hint)
	return nil
}

// pathGame returns the game that the path names.
func (a analyst) pathGame(c *gin.Context) (*rooms.Game, error) {
	ctx, cancel := storeContext(c)
	defer cancel()
	return a.rooms.Game(ctx, pathParam(c, "id"))
}

func replayRecord(record *rooms.Game) (*chess.Game, error) {
	moves := make([]string, len(record.Moves))
	for i, m := range record.Moves {
		moves[i] = m.UCI
	}
	return analysis.Replay(record.InitialFEN, record.Variant, moves)
}
