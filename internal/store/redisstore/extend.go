package redisstore

import (
	"context"
	"fmt"
	"strconv"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/store"
)

// extension gathers the entries that one round trip adds to the logs of one partition, and makes
// them one call of lua/extend.lua. Nearly all writes come this way, so it keeps its memory for the next.
type extension struct {
	requests []*request
	cmd      redis.Cmd
	words    []any
	spare    []*word
	used     int // of spare
}

// word is an argument of a command. A pointer to one is an interface value that costs no allocation.
type word []byte

func (w *word) MarshalBinary() ([]byte, error) { return *w, nil }

func (e *extension) word(parts ...string) *word {
	if e.used == len(e.spare) {
		e.spare = append(e.spare, new(word))
	}
	w := e.spare[e.used]
	e.used, *w = e.used+1, (*w)[:0]
	for _, part := range parts {
		*w = append(*w, part...)
	}
	return w
}

// call returns the command, which lasts until answer.
func (e *extension) call(p partition, channelPrefix string) *redis.Cmd {
	if e.words == nil { // The first key is a string, since a Cluster's client routes by it.
		e.words = []any{"evalsha", extendScript.hash, 0, p.key(deadlinesKey)}
	}
	e.words, e.words[2], e.used = e.words[:4], 1+len(e.requests), 0
	for _, r := range e.requests {
		e.words = append(e.words, e.word(keyPrefixes[p], logKey, r.change.Room))
	}
	for _, r := range e.requests {
		change := &r.change
		room, channel := e.word(change.Room), e.word(channelPrefix, roomChannelName, change.Room)
		after, entry, due := e.word(), e.word(), e.word()
		*after = appendHead(*after, change.After)
		*entry = appendEntry(*entry, change.Entry)
		*due = strconv.AppendInt(*due, change.Deadline.UnixMilli(), 10)
		e.words = append(e.words, room, channel, after, entry, due)
	}
	e.cmd = *redis.NewCmd(context.Background(), e.words...)
	return &e.cmd
}

// answer gives each request its result, and empties e.
func (e *extension) answer() {
	if len(e.requests) == 0 {
		return
	}
	added, err := e.cmd.Text()
	if err == nil && len(added) != len(e.requests) {
		err = fmt.Errorf("%d entries got the answer %q", len(e.requests), added)
	}
	for i, r := range e.requests {
		if r.err = err; err == nil && added[i] != '1' {
			r.err = store.ErrConflict
		}
	}
	clear(e.requests)
	e.requests = e.requests[:0]
}
