package server

import (
	"bytes"
	"context"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"reflect"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
)

// storeContext bounds a request's wait for the store. Neither a drain nor a caller who hangs up
// cuts it short, so a write that has begun is seen through.
func storeContext(c *gin.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(c.Request.Context()), store.Timeout)
}

// checkQuery refuses a query that does not decode. Gin would drop the faulty parameter, and the
// answer would then be for its default: for the start position, say, instead of the caller's.
func checkQuery(c *gin.Context) error {
	if _, err := url.ParseQuery(c.Request.URL.RawQuery); err != nil {
		return badRequest(quoting(words.New("request.badQuery", "malformed query: "), err))
	}
	return nil
}

// readBody returns a request's body, unless it is longer than limit bytes.
func readBody(c *gin.Context, limit int64) ([]byte, error) {
	if c.Request.ContentLength <= limit {
		body, err := io.ReadAll(io.LimitReader(c.Request.Body, limit+1))
		if err != nil {
			return nil, badRequest(words.New("request.cutShort", "the request's body was cut short"))
		}
		if int64(len(body)) <= limit {
			return body, nil
		}
	}
	c.Header("Connection", "close") // Otherwise the rest would be read before the answer is sent.
	return nil, tooLarge(words.New("request.tooLarge", "the request's body is longer than %d bytes", words.Arg("max", limit)))
}

// readJSON decodes a small body into v. An empty body is an empty object.
func readJSON(c *gin.Context, v any) error {
	body, err := readBody(c, maxBody)
	if err != nil || len(bytes.TrimSpace(body)) == 0 {
		return err
	}
	return decodeJSON(body, v)
}

// decodeJSON words its errors in JSON's terms, not Go's. After an error in one field, v still
// holds the others.
func decodeJSON(data []byte, v any) error {
	err := json.Unmarshal(data, v)
	if err == nil {
		return nil
	}
	wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return badRequest(quoting(words.New("request.badJson", "malformed JSON: "), err))
	case wrongType.Field == "":
		return badRequest(quoting(words.New("request.notAnObject", "expected a JSON object, not "), wrongType.Value))
	default:
		return badRequest(quoting(words.New("request.wrongType", "%q must be ", words.Arg("field", wrongType.Field)), jsonKind(wrongType.Type)+", not "+wrongType.Value))
	}
}

// quoting ends a phrase's English with a library's own words, which are for a programmer and are
// not translated.
func quoting(p *words.Phrase, detail any) *words.Phrase {
	p.Text += fmt.Sprint(detail)
	return p
}

var textUnmarshaler = reflect.TypeFor[encoding.TextUnmarshaler]()

func jsonKind(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.String || reflect.PointerTo(t).Implements(textUnmarshaler) || t.Implements(textUnmarshaler):
		return "a string"
	case zero.CanInt() || zero.CanUint():
		return "a whole number"
	case zero.CanFloat():
		return "a number"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.Slice:
		return "an array"
	default:
		return "an object"
	}
}

// endWithDrain ends the request's context when the server drains, which stops searches and streams.
func (s *Server) endWithDrain(c *gin.Context) {
	ctx, cancel := context.WithCancel(c.Request.Context())
	defer cancel()
	defer context.AfterFunc(s.serving, cancel)()
	c.Request = c.Request.WithContext(ctx)
	c.Next()
}

func isRead(r *http.Request) bool { return r.Method == http.MethodGet || r.Method == http.MethodHead }
