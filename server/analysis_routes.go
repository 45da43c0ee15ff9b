package server

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/review"
	"github.com/chessroom/chessroom/internal/words"
)

// analyst answers the routes that know the rules or use the engine.
type analyst struct {
	*Server
	positions *analysis.Service
	reviews   *review.Library
}

func (s *Server) mountAnalysis(root, api gin.IRoutes) {
	a := analyst{
		Server:    s,
		positions: analysis.New(s.backend.Searches, s.backend.Store),
		reviews:   review.NewLibrary(s.backend.Searches, s.backend.Store),
	}
	costly := s.limitedBy(s.limits.engine)

	root.GET("/chess/:board", handle(a.getGridBoard))
	api.GET("/position", handle(getPosition))
	api.GET("/bestmove", costly, handle(a.getBestMove))
	api.GET("/analysis", costly, handle(a.streamAnalysis))
	api.GET("/search-tree", costly, handle(a.getSearchTree))
	api.GET("/games/:id/hint", handle(playersOnly), costly, handle(a.getHint))

	api.POST("/games/:id/review", costly, handle(a.streamStoredReview))
	api.GET("/games/:id/review", handle(a.getReview))
	api.GET("/games/:id/review/pgn", handle(a.getReviewPGN))
	api.POST("/review", costly, handle(a.streamReview))
	api.GET("/attempt", costly, handle(a.getAttempt))

	api.POST("/pgn/games", costly, handle(a.listPGN))
	api.POST("/pgn/tree", costly, handle(readPGNTree))
	api.POST("/pgn/export", costly, handle(exportPGNTree))
}

// queryGame plays the parameter moves from fen, under variant.
func queryGame(c *gin.Context) (*chess.Game, error) {
	variant := chess.Standard
	if name := c.Query("variant"); name != "" {
		if err := variant.UnmarshalText([]byte(name)); err != nil {
			return nil, badRequest(quoting(words.New("request.badVariant", ""), err))
		}
	}
	return analysis.Replay(c.DefaultQuery("fen", chess.StartFEN), variant, strings.Fields(c.Query("moves")))
}

// queryCount reads a parameter that is a number from 1 to most.
func queryCount(c *gin.Context, name string, fallback, most int) (int, error) {
	text := c.Query(name)
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > most {
		return 0, badRequest(words.New("request.badCount", "%s must be a whole number from 1 to %d", words.Arg("name", name), words.Arg("max", most)))
	}
	return n, nil
}

func queryBool(c *gin.Context, name string, fallback bool) (bool, error) {
	text := c.Query(name)
	if text == "" {
		return fallback, nil
	}
	value, err := strconv.ParseBool(text)
	if err != nil {
		return false, badRequest(words.New("request.badSwitch", "%s must be true or false", words.Arg("name", name)))
	}
	return value, nil
}

// sendLine sends one line of a stream at once. A client that has gone also ends the request's
// context, so a caller that watches that may ignore the error.
func sendLine(c *gin.Context, line any) error {
	if !c.Writer.Written() {
		c.Header("Content-Type", "application/x-ndjson")
		c.Header("X-Accel-Buffering", "no") // Or nginx would hold the lines back.
	}
	if err := json.NewEncoder(c.Writer).Encode(line); err != nil {
		return err
	}
	c.Writer.Flush()
	return nil
}

// endStream sends a stream's last line, or else says why it failed: in the usual way while nothing
// has been sent, and after that in a line.
func (s *Server) endStream(c *gin.Context, last any, failure error) error {
	if failure != nil {
		if !c.Writer.Written() {
			return failure
		}
		if c.Request.Context().Err() != nil && s.serving.Err() == nil {
			return nil // The client has hung up, which is how a stream is stopped.
		}
		_, body := s.refusal(failure)
		last = gin.H{"type": "error", "error": body}
	}
	_ = sendLine(c, last) // There is nobody left to tell of a failure.
	return nil
}
