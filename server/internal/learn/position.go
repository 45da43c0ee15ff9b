package learn

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/gridboard"
	"github.com/chessroom/chessroom/internal/learn/textbook"
	"github.com/chessroom/chessroom/internal/setup"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/server/internal/web"
)

// The defaults of parameters.
const (
	defaultDepth     = 4
	defaultLines     = 3
	defaultTreeDepth = 2
)

// gameOf returns the game that the parameters fen, variant and moves describe.
func gameOf(c *gin.Context) (*chess.Game, error) {
	variant, err := chess.ParseVariant(cmp.Or(c.Query("variant"), setup.Variant(c.Query("fen")).String()))
	if err != nil {
		return nil, web.BadRequest(words.Of(err))
	}
	return analysis.Replay(c.DefaultQuery("fen", chess.StartFEN), variant, strings.Fields(c.Query("moves")))
}

// queryGame is gameOf in a turn at the gate, for a route that goes on to wait for the engine.
func (a *API) queryGame(c *gin.Context) (game *chess.Game, err error) {
	err = a.front.Gate.Run(c, func(*web.Answer) (err error) {
		game, err = gameOf(c)
		return err
	})
	return game, err
}

func queryAlgorithm(c *gin.Context, fallback textbook.Algorithm) (textbook.Algorithm, error) {
	switch algorithm := textbook.Algorithm(c.Query("algorithm")); {
	case algorithm == "":
		return fallback, nil
	case slices.Contains(textbook.Algorithms, algorithm):
		return algorithm, nil
	default:
		return "", web.BadRequest(words.New("analysis.badAlgorithm", "algorithm must be minimax, alphabeta or ordered"))
	}
}

func (a *API) getPosition(c *gin.Context) error {
	return a.front.Gate.Run(c, func(answer *web.Answer) error {
		game, err := gameOf(c)
		if err != nil {
			return err
		}
		return answer.JSON(analysis.PositionOf(game))
	})
}

func (a *API) getBestMove(c *gin.Context) error {
	game, err := a.queryGame(c)
	if err != nil {
		return err
	}
	var req analysis.Request
	if req.Depth, err = web.QueryCount(c, "depth", defaultDepth, ai.MaxDepth); err != nil {
		return err
	}
	if req.Book, err = web.QueryBool(c, "book", true); err != nil {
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

func (a *API) getGridBoard(c *gin.Context) error {
	p, err := gridboard.Parse(web.PathParam(c, "board"))
	if err != nil {
		return err
	}
	withBestMove, err := web.QueryBool(c, "withBestMove", false)
	if err != nil {
		return err
	}
	answer := GridAnswer{LegalMoves: gridboard.LegalMoves(&p), IsCheck: p.InCheck()}
	if !withBestMove || len(answer.LegalMoves) == 0 {
		c.JSON(http.StatusOK, answer)
		return nil
	}
	return a.guard(c, func(c *gin.Context) error {
		if err := a.front.Spend(c, a.front.Limits.Engine); err != nil {
			return err
		}
		best, err := a.positions.BestMove(c.Request.Context(), chess.NewGame(p), analysis.Request{Depth: defaultDepth, Book: true})
		if err != nil {
			return err
		}
		answer.GridSearch = &GridSearch{gridboard.Move(best.UCI), best.Nodes, best.TimeMs, best.InOpeningBook, best.FromCache}
		c.JSON(http.StatusOK, answer)
		return nil
	})
}

func (a *API) streamAnalysis(c *gin.Context) error {
	game, err := a.queryGame(c)
	if err != nil {
		return err
	}
	count, err := web.QueryCount(c, "lines", defaultLines, analysis.MaxLines)
	if err != nil {
		return err
	}
	return a.front.Stream(c, func(ctx context.Context, send func(any) error) error {
		show := func(lines analysis.Lines) error { return send(DepthLine{TypeLines, lines}) }
		if err := a.positions.Live(ctx, game, count, show); err != nil {
			return err
		}
		return send(DoneLine{TypeDone})
	})
}

func (a *API) getSearchTree(c *gin.Context) error {
	game, err := a.queryGame(c)
	if err != nil {
		return err
	}
	req := analysis.TreeRequest{Path: strings.Fields(c.Query("path"))}
	if req.Depth, err = web.QueryCount(c, "depth", defaultTreeDepth, analysis.MaxTreeDepth); err != nil {
		return err
	}
	if req.Open, err = web.QueryCount(c, "open", 1, analysis.MaxTreeDepth); err != nil {
		return err
	}
	if req.Algorithm, err = queryAlgorithm(c, textbook.AlphaBeta); err != nil {
		return err
	}
	tree, err := a.positions.Tree(c.Request.Context(), game, req)
	if err != nil {
		return err
	}
	return a.front.Gate.Run(c, func(answer *web.Answer) error { return answer.JSON(tree) })
}
