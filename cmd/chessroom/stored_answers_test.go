package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/chessroom/chessroom/internal/dev/client"
)

// answer is what a GET gave, under the release that wrote a set. Later ones must say all of it too.
type answer struct {
	Path  string
	Token string `json:",omitempty"`
	Body  any
}

// unkept are the keys of answers that do not follow from what is stored alone: they change with the
// time and outages, with who is there and where, or with what a release has built in.
var unkept = []string{
	"whiteMs", "blackMs", "heldMs", "claimableInMs", "replaceableInMs", "firstMoveInMs", "lapsesInMs", "timeLeftMs", "dueAt", "seq",
	"online", "here", "unread", "url",
	"legal", "opening", "total", "max",
}

// survey lists the pages of a club that is being founded.
type survey []answer

func (s *survey) add(as client.Session, paths ...string) {
	for _, path := range paths {
		*s = append(*s, answer{Path: path, Token: as.Token})
	}
}

// take returns the answers, a line each.
func (s survey) take(c *club) []byte {
	var lines bytes.Buffer
	for _, a := range s {
		a.Body = a.ask(c)
		succeed(c.t, json.NewEncoder(&lines).Encode(a))
	}
	return lines.Bytes()
}

func (a answer) ask(c *club) any {
	c.t.Helper()
	return kept(decode[any](c.t, c.send(client.Session{Token: a.Token}, "GET "+a.Path, "")))
}

func kept(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			if kept(inner); slices.Contains(unkept, key) {
				delete(value, key)
			}
		}
	case []any:
		for _, inner := range value {
			kept(inner)
		}
	}
	return value
}

func checkAnswers(c *club, file string) {
	for line := range bytes.Lines(need(os.ReadFile(file))(c.t)) {
		then := decode[answer](c.t, line)
		for _, loss := range losses("", kept(then.Body), then.ask(c)) {
			c.t.Errorf("%s: %s", then.Path, loss)
		}
	}
}

// losses names what now lacks of then. An object may have gained keys.
func losses(path string, then, now any) (lost []string) {
	switch then := then.(type) {
	case map[string]any:
		if now, ok := now.(map[string]any); ok {
			for key := range then {
				lost = append(lost, losses(path+"."+key, then[key], now[key])...)
			}
			return lost
		}
	case []any:
		if now, ok := now.([]any); ok && len(now) == len(then) {
			for i := range then {
				lost = append(lost, losses(fmt.Sprint(path, ".", i), then[i], now[i])...)
			}
			return lost
		}
	}
	if !reflect.DeepEqual(then, now) {
		return []string{fmt.Sprintf("%s was %v, and is %v", path, then, now)}
	}
	return nil
}

func TestAnAnswerMayGainKeysAndLoseNothing(t *testing.T) {
	then := decode[any](t, []byte(`{"a":[{"b":1}]}`))
	for now, want := range map[string][]string{
		`{"a":[{"b":1,"c":2}],"d":3}`: nil,
		`{"a":[{"b":2}]}`:             {".a.0.b was 1, and is 2"},
		`{"a":[{}]}`:                  {".a.0.b was 1, and is <nil>"},
		`{"a":[]}`:                    {".a was [map[b:1]], and is []"},
	} {
		same(t, now, losses("", then, decode[any](t, []byte(now))), want)
	}
}
