package lichess

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/limits"
	"github.com/chessroom/chessroom/internal/setup"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

// form is a request's fields, from its body and then its query. An empty or null one is absent.
type form struct {
	url.Values
	err error // of the first field that could not be read
}

// readForm takes a body that is a form or JSON, whatever its header says. In JSON, "clock.limit"
// may be one key or two.
func readForm(c *gin.Context) (*form, error) {
	body, err := web.ReadBody(c, web.MaxBody)
	if err != nil {
		return nil, err
	}
	f := &form{Values: url.Values{}}
	if body = bytes.TrimSpace(body); bytes.HasPrefix(body, []byte("{")) {
		var object map[string]any
		if err := web.DecodeJSON(body, &object); err != nil {
			return nil, err
		}
		f.addObject("", object)
	} else if c.ContentType() == gin.MIMEMultipartPOSTForm || c.ContentType() == gin.MIMEJSON && len(body) > 0 {
		return nil, refuse("the body must be a URL-encoded form or a JSON object")
	} else if f.Values, err = url.ParseQuery(string(body)); err != nil {
		return nil, refuse("malformed form: %v", err)
	}
	for name, values := range c.Request.URL.Query() {
		f.Values[name] = append(f.Values[name], values...)
	}
	return f, nil
}

func (f *form) addObject(prefix string, object map[string]any) {
	for name, value := range object {
		switch value := value.(type) {
		case nil:
		case map[string]any:
			f.addObject(prefix+name+".", value)
		default:
			f.Add(prefix+name, fmt.Sprint(value))
		}
	}
}

func (f *form) fail(format string, args ...any) { f.err = cmp.Or(f.err, refuse(format, args...)) }

// number reads a field that may have a fraction. It is zero if absent.
func (f *form) number(name string, most float64) float64 {
	n, err := strconv.ParseFloat(cmp.Or(f.Get(name), "0"), 64)
	if inRange := n >= 0 && n <= most; err != nil || !inRange {
		f.fail("%s must be a number from 0 to %v, not %.40q", name, most, f.Get(name))
		return 0
	}
	return n
}

func (f *form) whole(name string) int {
	n := f.number(name, math.MaxInt32)
	if n != math.Trunc(n) {
		f.fail("%s must be a whole number, not %.40q", name, f.Get(name))
	}
	return int(n)
}

func (f *form) duration(name string, unit, most time.Duration) time.Duration {
	return time.Duration(f.number(name, float64(most/unit)) * float64(unit))
}

func (f *form) flag(name string, fallback bool) bool {
	if f.Get(name) == "" {
		return fallback
	}
	yes, err := parseYes(name, f.Get(name))
	f.err = cmp.Or(f.err, err)
	return yes
}

// parseYes reads all the ways in which clients write a switch.
func parseYes(name, text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "1":
		return true, nil
	case "false", "no", "0":
		return false, nil
	default:
		return false, refuse("%s must be yes or no, not %.40q", name, text)
	}
}

// clockFields name a clock's two fields, which differ between a challenge and a seek.
type clockFields struct {
	initial     string
	initialUnit time.Duration
	increment   string // in seconds
}

var (
	challengeClock = clockFields{"clock.limit", time.Second, "clock.increment"}
	seekClock      = clockFields{"time", time.Minute, "increment"}
)

// clock is nil for an untimed game.
func (f *form) clock(names clockFields) *rooms.TimeControl {
	days := f.whole("days")
	initial := f.duration(names.initial, names.initialUnit, limits.MaxInitial)
	increment := f.duration(names.increment, time.Second, limits.MaxIncrement)
	switch {
	case initial > 0 || increment > 0: // As on lichess, a clock wins over days, and may be all increment.
		return &rooms.TimeControl{InitialMs: max(initial, limits.MinInitial).Milliseconds(), IncrementMs: increment.Milliseconds()}
	case days > 0:
		return &rooms.TimeControl{DaysPerMove: days}
	case f.Get(names.initial) != "" || f.Get("days") != "":
		f.fail("a game needs some time; leave out %s and days for one with no clock", names.initial)
	}
	return nil
}

// game reads what kind of game is asked for. The rooms check the rest.
func (f *form) game(clock clockFields) rooms.Options {
	options := rooms.Options{Clock: f.clock(clock), Color: f.Get("color"), FEN: f.Get("fen")}
	if options.FEN == startPosition {
		options.FEN = ""
	}
	switch key := f.Get("variant"); key {
	case "", standard.Key, fromPosition.Key:
		options.Variant = setup.Variant(options.FEN)
	case chess960.Key:
		options.Variant = chess.Chess960
	default:
		f.fail("the variant %.40q is not played here, only standard, chess960 and fromPosition", key)
	}
	return options
}
