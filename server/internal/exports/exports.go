// Package exports bounds the downloads that take longer to make than one turn at the gate.
package exports

import (
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/server/internal/web"
)

// wait is how long a file waits for others that are being made.
const wait = 750 * time.Millisecond

// AtOnce returns a handler that makes so many files at a time, and is busy to a request for more.
func AtOnce(most int, download func(*gin.Context) error) func(*gin.Context) error {
	places := make(chan struct{}, most)
	return func(c *gin.Context) error {
		select {
		case places <- struct{}{}:
			defer func() { <-places }()
			return download(c)
		case <-time.After(wait):
			return web.ErrBusy
		}
	}
}
