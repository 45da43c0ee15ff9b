package web

import (
	"compress/gzip"
	"context"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/gin-gonic/gin"
)

const (
	jsonType   = "application/json; charset=utf-8"
	streamType = "application/x-ndjson"
)

// Respond sends what ask returns within the time allowed to the store, or returns its error.
func Respond[T any](c *gin.Context, status int, ask func(context.Context) (T, error)) error {
	ctx, cancel := StoreContext(c)
	defer cancel()
	value, err := ask(ctx)
	if err == nil {
		c.JSON(status, value)
	}
	return err
}

// minGzip is the size in bytes below which an answer fits a packet anyway.
const minGzip = 1400

var gzipWriters = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // The level is valid.
	return w
}}

// responseWriter compresses large JSON answers, and gives each write a deadline of its own: a
// stream may run for minutes, but a client that stops reading is dropped.
type responseWriter struct {
	gin.ResponseWriter
	mayGzip bool
	gzip    *gzip.Writer
}

func wrapResponse(c *gin.Context) {
	w := &responseWriter{ResponseWriter: c.Writer, mayGzip: AcceptsGzip(c.Request)}
	c.Writer = w
	c.Next()
	w.extendDeadline()
	if w.gzip != nil {
		_ = w.gzip.Close() // It fails only if the client has gone.
		w.gzip.Reset(nil)
		gzipWriters.Put(w.gzip)
	}
}

func (w *responseWriter) Write(p []byte) (int, error) {
	h := w.Header()
	if !w.Written() && w.mayGzip && len(p) >= minGzip && h.Get("Content-Encoding") == "" &&
		strings.HasPrefix(h.Get("Content-Type"), "application/json") {
		h.Set("Content-Encoding", "gzip")
		h.Set("Vary", "Accept-Encoding")
		h.Del("Content-Length")
		w.gzip = gzipWriters.Get().(*gzip.Writer)
		w.gzip.Reset(w.ResponseWriter)
	}
	w.extendDeadline()
	if w.gzip != nil {
		return w.gzip.Write(p)
	}
	return w.ResponseWriter.Write(p)
}

func (w *responseWriter) WriteString(s string) (int, error) { return w.Write([]byte(s)) }

func (w *responseWriter) Flush() {
	w.extendDeadline()
	if w.gzip != nil {
		_ = w.gzip.Flush() // The next write reports a client that has gone.
	}
	w.ResponseWriter.Flush()
}

func (w *responseWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *responseWriter) extendDeadline() {
	if w.Status() != http.StatusSwitchingProtocols {
		// A writer that has no deadlines, such as a test's recorder, needs none.
		_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(writeTimeout))
	}
}

// AcceptsGzip reports whether a client takes a compressed answer.
func AcceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		name, weight, weighted := strings.Cut(coding, ";")
		if strings.TrimSpace(name) == "gzip" {
			return !weighted || strings.ContainsAny(weight, "123456789")
		}
	}
	return false
}
