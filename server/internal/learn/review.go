package learn

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/chess/pgn"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/gametree"
	"github.com/chessroom/chessroom/internal/learn/review"
	"github.com/chessroom/chessroom/internal/learn/tutor"
	"github.com/chessroom/chessroom/internal/limits"
	"github.com/chessroom/chessroom/internal/setup"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

// maxReviewBody is room for the longest game and its tags, in bytes.
const maxReviewBody = 64 << 10

// recall calls work, in a turn at the gate, with the game that the path names.
func (a *API) recall(c *gin.Context, work func(context.Context, *rooms.Game, *web.Answer) error) error {
	return a.front.Gate.Recall(c, func(ctx context.Context, answer *web.Answer) error {
		record, err := a.rooms.Game(ctx, web.PathParam(c, "id"))
		if err != nil {
			return err
		}
		return work(ctx, record, answer)
	})
}

func forTutor(record *rooms.Game) tutor.Game {
	game := tutor.Game{ID: record.ID, InitialFEN: record.InitialFEN, Variant: record.Variant, Ended: record.Result != nil}
	for _, m := range record.Moves {
		game.Moves = append(game.Moves, m.UCI)
	}
	if record.Status == rooms.Playing {
		seats := [...]*rooms.Player{chess.White: record.White, chess.Black: record.Black}
		game.ToMove, game.AgainstComputer = seats[record.Turn].ID, seats[record.Turn.Other()].Computer
	}
	return game
}

func (a *API) getHint(c *gin.Context) error {
	var game tutor.Game
	err := a.recall(c, func(_ context.Context, record *rooms.Game, _ *web.Answer) error {
		game = forTutor(record)
		return nil
	})
	if err != nil {
		return err
	}
	hint, err := a.tutor.Hint(c.Request.Context(), game, web.PlayerOf(c))
	if err != nil {
		return err
	}
	c.JSON(http.StatusOK, hint)
	return nil
}

// streamVerdict sends the progress of judge, and then its verdict.
func (a *API) streamVerdict(c *gin.Context, judge func(context.Context, review.Asker) (*review.Review, []byte, error)) error {
	return a.front.CostlyStream(c, func(ctx context.Context, send func(any) error) error {
		// A client that has gone also ends ctx.
		progress := func(p review.Progress) { _ = send(ProgressLine{TypeProgress, p}) }
		verdict, pgn, err := judge(ctx, review.Asker{ID: a.front.CallerID(c), Progress: progress})
		if err != nil {
			return err
		}
		return send(ReviewLine{TypeReview, *verdict, string(pgn)})
	})
}

func (a *API) streamStoredReview(c *gin.Context) error {
	var record *rooms.Game
	err := a.recall(c, func(ctx context.Context, found *rooms.Game, answer *web.Answer) error {
		record = found
		verdict, err := a.tutor.Current(ctx, record.ID)
		if err != nil {
			return err
		}
		a.announce(ctx, record, verdict)
		return answer.Line(ReviewLine{Type: TypeReview, Review: *verdict})
	})
	if !errors.Is(err, review.ErrNotFound) {
		return err
	}
	return a.streamVerdict(c, func(ctx context.Context, asker review.Asker) (*review.Review, []byte, error) {
		verdict, err := a.tutor.Review(ctx, forTutor(record), asker)
		if err == nil {
			a.announce(ctx, record, verdict)
		}
		return verdict, nil, err
	})
}

func (a *API) announce(ctx context.Context, record *rooms.Game, verdict *review.Review) {
	if a.Reviewed != nil {
		a.Reviewed(ctx, record, verdict)
	}
}

func (a *API) streamReview(c *gin.Context) error {
	var record *pgn.Game
	err := a.front.Gate.Upload(c, maxReviewBody, func(body []byte, _ *web.Answer) (err error) {
		var req ReviewRequest
		if err := web.DecodeJSON(body, &req); err != nil {
			return err
		}
		record, err = req.record()
		return err
	})
	if err != nil {
		return err
	}
	return a.streamVerdict(c, func(ctx context.Context, asker review.Asker) (*review.Review, []byte, error) {
		return a.tutor.ReviewImported(ctx, record, asker)
	})
}

// record checks the game that the request holds.
func (req *ReviewRequest) record() (*pgn.Game, error) {
	if req.PGN != "" {
		record, err := gametree.First([]byte(req.PGN), gametree.Spelling{})
		if err == nil && len(record.Moves) > limits.MaxPlies {
			return nil, analysis.ErrTooLong
		}
		return record, err
	}
	game, err := analysis.Replay(cmp.Or(req.FEN, chess.StartFEN), setup.VariantOr(req.Variant, req.FEN), req.Moves)
	if err != nil {
		return nil, err
	}
	record := &pgn.Game{Tags: req.Tags, Start: game.Start()}
	record.Result = record.Tag("Result")
	for _, m := range game.Moves() {
		record.Moves = append(record.Moves, pgn.Move{Move: m})
	}
	return record, nil
}

func (a *API) getReview(c *gin.Context) error {
	return a.recall(c, func(ctx context.Context, record *rooms.Game, answer *web.Answer) error {
		verdict, err := a.tutor.Stored(ctx, record.ID)
		if err != nil {
			return err
		}
		a.announce(ctx, record, verdict)
		return answer.JSON(verdict)
	})
}

func (a *API) getReviewPGN(c *gin.Context) error {
	return a.recall(c, func(ctx context.Context, record *rooms.Game, answer *web.Answer) error {
		pgn, err := a.tutor.Annotated(ctx, record.ID, record.PGN())
		if err != nil {
			return err
		}
		return answer.PGN("chessroom-"+record.ID+"-review.pgn", pgn)
	})
}

func (a *API) getAttempt(c *gin.Context) error {
	game, err := a.queryGame(c)
	if err != nil {
		return err
	}
	verdict, err := a.tutor.Attempt(c.Request.Context(), game, c.Query("move"))
	if err != nil {
		return err
	}
	c.JSON(http.StatusOK, verdict)
	return nil
}
