package server

import (
	"cmp"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/chess/pgn"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/gametree"
	"github.com/chessroom/chessroom/internal/learn/review"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms"
)

// maxReviewBody is room for the longest game and its tags, in bytes.
const maxReviewBody = 64 << 10

var errGameRunning = &apiError{http.StatusConflict, "game_running", words.New("review.gameRunning", "a game can be reviewed only after it has ended")}

func (a analyst) endedGame(c *gin.Context) (*rooms.Game, error) {
	record, err := a.pathGame(c)
	if err == nil && record.Result == nil {
		return nil, errGameRunning
	}
	return record, err
}

func sendProgress(c *gin.Context) func(review.Progress) {
	return func(p review.Progress) {
		_ = sendLine(c, gin.H{"type": "progress", "done": p.Done, "total": p.Total})
	}
}

func (a analyst) streamStoredReview(c *gin.Context) error {
	record, err := a.endedGame(c)
	if err != nil {
		return err
	}
	game, err := replayRecord(record)
	if err != nil {
		return err
	}
	verdict, err := a.reviews.Review(c.Request.Context(), record.ID, game, sendProgress(c))
	return a.endStream(c, gin.H{"type": "review", "review": verdict}, err)
}

func (a analyst) storedReview(c *gin.Context) (*rooms.Game, *review.Review, error) {
	record, err := a.pathGame(c)
	if err != nil {
		return nil, nil, err
	}
	verdict, err := a.reviews.Stored(c.Request.Context(), record.ID)
	return record, verdict, err
}

func (a analyst) getReview(c *gin.Context) error {
	_, verdict, err := a.storedReview(c)
	if err != nil {
		return err
	}
	c.JSON(http.StatusOK, verdict)
	return nil
}

func (a analyst) getReviewPGN(c *gin.Context) error {
	record, verdict, err := a.storedReview(c)
	if err != nil {
		return err
	}
	game, err := gametree.First(record.PGN())
	if err != nil {
		return err
	}
	if err := verdict.Annotate(game); err != nil {
		return err
	}
	sendPGN(c, "chessroom-"+record.ID+"-review.pgn", game.Append(nil))
	return nil
}

func (a analyst) streamReview(c *gin.Context) error {
	var req struct {
		FEN     string        `json:"fen"`
		Variant chess.Variant `json:"variant"`
		Moves   []string      `json:"moves"`
		Tags    []pgn.Tag     `json:"tags"`
	}
	if err := readLargeJSON(c, maxReviewBody, &req); err != nil {
		return err
	}
	game, err := analysis.Replay(cmp.Or(req.FEN, chess.StartFEN), req.Variant, req.Moves)
	if err != nil {
		return err
	}
	record := &pgn.Game{Tags: req.Tags, Start: game.Start()}
	record.Result = record.Tag("Result")
	for _, m := range game.Moves() {
		record.Moves = append(record.Moves, pgn.Move{Move: m})
	}

	verdict, err := review.Game(c.Request.Context(), a.backend.Searches, game, sendProgress(c))
	if err == nil {
		err = verdict.Annotate(record)
	}
	return a.endStream(c, gin.H{"type": "review", "review": verdict, "pgn": string(record.Append(nil))}, err)
}

func (a analyst) getAttempt(c *gin.Context) error {
	game, err := queryGame(c)
	if err != nil {
		return err
	}
	m, err := game.Position().ParseMove(c.Query("move"))
	if err != nil {
		return err
	}
	verdict, err := review.Attempt(c.Request.Context(), a.backend.Searches, game, m)
	if err != nil {
		return err
	}
	c.JSON(http.StatusOK, verdict)
	return nil
}
