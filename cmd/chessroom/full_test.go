package main

import (
	"bytes"
	"fmt"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/redistest"
	"github.com/chessroom/chessroom/internal/dev/storetest"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/server"
)

func TestAServerStartsOnAFullRedisAndMakesRoom(t *testing.T) {
	const megabyte = 1 << 20
	redis := redistest.Start(t)
	b := place{"--redis-url", redis.URL()}.backend(t)
	defer b.Close()
	succeed(t, b.Store.Restore(t.Context(), func(yield func(store.Record, error) bool) {
		for i := range 12 {
			yield(store.GameRecord{Game: store.Game{ID: fmt.Sprint(i), At: time.UnixMilli(1), Data: bytes.Repeat([]byte("x"), megabyte)}}, nil)
		}
	}))
	redis.MustDo("config", "set", "maxmemory", 8*megabyte)

	node := need(server.New(t.Context(), server.Config{RedisURL: redis.URL(), KeepGames: time.Hour, NoRateLimits: true}))(t)
	defer node.Close()
	web := httptest.NewServer(node)
	defer web.Close()
	c := need(client.New(web.URL))(t)
	(&storetest.Fixture{T: t}).Eventually(func() error {
		ann, err := c.NewSession(t.Context(), "Ann")
		if err == nil {
			_, err = c.CreateRoom(t.Context(), ann, client.Settings{})
		}
		return err
	})
}
