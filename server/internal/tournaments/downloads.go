package tournaments

import (
	"context"
	"mime"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/spreadsheet"
	"github.com/chessroom/chessroom/server/internal/web"
)

// maxExports is how many files of games a node writes at once.
const maxExports = 4

func (a *API) getTRF(c *gin.Context) error {
	return a.download(c, ".trf", "text/plain; charset=utf-8", func(ctx context.Context, sheet *tournament.Sheet) ([]byte, error) {
		ratings, err := a.Ratings(ctx, web.SessionOf(c), sheet.State())
		if err != nil {
			return nil, err
		}
		return sheet.TRF(ratings)
	})
}

func (a *API) getCSV(c *gin.Context) error {
	return a.download(c, ".csv", spreadsheet.ContentType, func(_ context.Context, sheet *tournament.Sheet) ([]byte, error) {
		return sheet.CSV()
	})
}

func filename(sheet *tournament.Sheet, extension string) string {
	return sheet.State().Settings.Name + extension
}

func (a *API) download(c *gin.Context, extension, contentType string, encode func(context.Context, *tournament.Sheet) ([]byte, error)) error {
	return a.Front.Gate.Recall(c, func(ctx context.Context, answer *web.Answer) error {
		sheet, err := a.Director.Sheet(ctx, idOf(c))
		if err != nil {
			return err
		}
		data, err := encode(ctx, sheet)
		if err != nil {
			return err
		}
		return answer.File(filename(sheet, extension), contentType, data)
	})
}

// getPGN streams, since the games of a large tournament take longer to read than one turn at the gate.
func (a *API) getPGN(c *gin.Context) error {
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	sheet, err := a.Director.Sheet(ctx, idOf(c))
	if err != nil {
		return err
	}
	write := func(text []byte) error {
		c.Header("Content-Type", web.PGNType)
		c.Header("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": filename(sheet, ".pgn")}))
		_, err := c.Writer.Write(text)
		return err
	}
	if err = a.Director.WritePGN(c.Request.Context(), sheet, write); err == nil {
		return write(nil) // for the headers of a file with no games
	}
	if c.Writer.Written() {
		panic(http.ErrAbortHandler) // A file that breaks off must not look whole.
	}
	return err
}
