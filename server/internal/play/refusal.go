package play

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/illegal"
)

// explainMove needs no variant: Chess960 keeps every castling right that either would.
func explainMove(c *gin.Context) error {
	position, err := chess.ParseFEN(c.DefaultQuery("fen", chess.StartFEN), chess.Chess960)
	if err != nil {
		return err
	}
	c.JSON(http.StatusOK, WhyNot{illegal.Explain(&position, c.Query("move"))})
	return nil
}
