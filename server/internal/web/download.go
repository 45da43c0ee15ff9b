package web

import (
	"bufio"
	"context"
	"io"
	"mime"
	"net/http"

	"github.com/gin-gonic/gin"
)

// Download answers with a file of any size, as a registered connection. If write fails before much
// has been written, the client is told in the usual way. After that the connection is broken, so
// that no client takes the part for the whole.
func (f *Front) Download(c *gin.Context, filename, contentType string, write func(context.Context, io.Writer) error) error {
	ctx, cancel := context.WithCancel(c.Request.Context())
	defer cancel()
	k := &connection{kind: streamKind, end: func(CloseCode) { cancel() }}
	if err := f.register(c, k); err != nil {
		return err
	}
	defer f.Connections.remove(k)

	c.Header("Content-Type", contentType)
	c.Header("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": filename}))
	body := bufio.NewWriterSize(c.Writer, answerChunk)
	err := write(ctx, body)
	if err == nil {
		err = body.Flush()
	}
	switch {
	case err == nil:
	case c.Writer.Written():
		f.refusal(err) // to log and count it
		panic(http.ErrAbortHandler)
	default:
		c.Header("Content-Disposition", "")
	}
	return err
}

// AtOnce bounds a download that takes longer to make than one turn at the gate. It makes so many files
// at a time, and is busy to a request for more.
func AtOnce(most int64, download func(*gin.Context) error) func(*gin.Context) error {
	places := &budget{free: most}
	return func(c *gin.Context) error {
		place, err := within(c.Request.Context(), admissionWait, places, 1, 0)
		if err != nil {
			return err
		}
		defer place.release()
		return download(c)
	}
}
