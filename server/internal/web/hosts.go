package web

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/words"
)

// ErrNotHost refuses what only a host may do.
var ErrNotHost = &apiError{http.StatusForbidden, "not_host", words.New("session.notHost", "only a host may do this")}

func hostsOnly(c *gin.Context) error {
	if !SessionOf(c).Host {
		return ErrNotHost
	}
	return nil
}
