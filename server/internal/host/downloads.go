package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

func (a *API) downloadBackup(c *gin.Context) error {
	return a.download(c, "backup", "application/gzip", a.office.Backup)
}

func (a *API) downloadPGN(c *gin.Context) error {
	given := c.DefaultQuery("since", "0")
	since, err := strconv.ParseUint(given, 10, 53)
	if err != nil {
		return web.BadRequest(words.New("host.badSince", "since must be a time in milliseconds, not %.40q", words.Arg("given", given)))
	}
	return a.download(c, "pgn", "application/x-chess-pgn; charset=utf-8", func(ctx context.Context, w io.Writer) error {
		_, err := a.office.Export(ctx, w, time.UnixMilli(int64(since)))
		if errors.Is(err, rooms.ErrDamaged) {
			_, err = fmt.Fprintf(w, "%% %v\n", err) // Readers of PGN skip a line that begins so.
		}
		return err
	})
}

func (a *API) download(c *gin.Context, extension, contentType string, write func(context.Context, io.Writer) error) error {
	select {
	case a.downloads <- struct{}{}:
		defer func() { <-a.downloads }()
	default:
		return web.ErrBusy
	}
	filename := "chessroom-" + time.Now().Format(time.DateOnly) + "." + extension
	return a.front.Download(c, filename, contentType, func(ctx context.Context, w io.Writer) error {
		ctx, cancel := context.WithTimeout(ctx, downloadTime)
		defer cancel()
		return write(ctx, w)
	})
}
