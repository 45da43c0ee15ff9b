package web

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
	"strconv"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
)

// StoreContext bounds a request's wait for the store. Neither a drain nor a caller who hangs up
// cuts it short, so a write that has begun is seen through.
func StoreContext(c *gin.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(c.Request.Context()), store.Timeout)
}

// checkQuery refuses a query that does not decode. Gin would drop the faulty parameter, and the
// answer would then be for its default: for the start position, say, instead of the caller's.
func checkQuery(c *gin.Context) error {
	if _, err := url.ParseQuery(c.Request.URL.RawQuery); err != nil {
		return BadRequest(quoting(words.New("request.badQuery", "malformed query: "), err))
	}
	return nil
}

// ReadBody returns a request's body, unless it is longer than limit bytes.
func ReadBody(c *gin.Context, limit int64) ([]byte, error) {
	length := c.Request.ContentLength
	if length > limit {
		return nil, bodyTooLarge(c, limit)
	}
	body := bytes.NewBuffer(make([]byte, 0, max(0, length)+bytes.MinRead))
	if _, err := body.ReadFrom(io.LimitReader(c.Request.Body, limit+1)); err != nil {
		return nil, BadRequest(words.New("request.cutShort", "the request's body was cut short"))
	}
	if int64(body.Len()) > limit {
		return nil, bodyTooLarge(c, limit)
	}
	return body.Bytes(), nil
}

func bodyTooLarge(c *gin.Context, limit int64) error {
	c.Header("Connection", "close") // Otherwise the rest would be read before the answer is sent.
	return TooLarge(words.New("request.tooLarge", "the request's body is longer than %d bytes", words.Arg("max", limit)))
}

// ReadJSON decodes a small body into v. An empty body is an empty object.
func ReadJSON(c *gin.Context, v any) error { return ReadLargeJSON(c, v, MaxBody) }

// ReadLargeJSON is ReadJSON for up to limit bytes. It passes no [Gate], and so is for hosts' routes.
func ReadLargeJSON(c *gin.Context, v any, limit int64) error {
	body, err := ReadBody(c, limit)
	if err != nil || len(bytes.TrimSpace(body)) == 0 {
		return err
	}
	return DecodeJSON(body, v)
}

// DecodeJSON words its errors in JSON's terms, not Go's. After an error in one field, v still
// holds the others.
func DecodeJSON(data []byte, v any) error {
	err := json.Unmarshal(data, v)
	if err == nil {
		return nil
	}
	wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return BadRequest(quoting(words.New("request.badJson", "malformed JSON: "), err))
	case wrongType.Field == "":
		return BadRequest(quoting(words.New("request.notAnObject", "expected a JSON object, not "), wrongType.Value))
	default:
		return BadRequest(quoting(words.New("request.wrongType", "%q must be ", words.Arg("field", wrongType.Field)), jsonKind(wrongType.Type)+", not "+wrongType.Value))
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
func (f *Front) endWithDrain(c *gin.Context) {
	ctx, cancel := context.WithCancel(c.Request.Context())
	defer cancel()
	defer context.AfterFunc(f.serving, cancel)()
	c.Request = c.Request.WithContext(ctx)
	c.Next()
}

// IsRead reports whether a request's method changes nothing.
func IsRead(r *http.Request) bool { return r.Method == http.MethodGet || r.Method == http.MethodHead }

// QueryCount reads a parameter that is a number from 1 to most.
func QueryCount(c *gin.Context, name string, fallback, most int) (int, error) {
	text := c.Query(name)
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > most {
		return 0, BadRequest(words.New("request.badCount", "%s must be a whole number from 1 to %d",
			words.Arg("name", name), words.Arg("max", most)))
	}
	return n, nil
}

// QueryBool reads a parameter that is true or false.
func QueryBool(c *gin.Context, name string, fallback bool) (bool, error) {
	text := c.Query(name)
	if text == "" {
		return fallback, nil
	}
	value, err := strconv.ParseBool(text)
	if err != nil {
		return false, BadRequest(words.New("request.badSwitch", "%s must be true or false", words.Arg("name", name)))
	}
	return value, nil
}
