package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/randomgame"
	"github.com/chessroom/chessroom/internal/dev/redistest"
	"github.com/chessroom/chessroom/internal/dev/storetest"
	"github.com/chessroom/chessroom/internal/store/sqlitestore"
)

// BenchmarkGameSize plays timed games of 40 moves, closes their rooms, and weighs what is left. Run
// it with -benchtime 200x.
func BenchmarkGameSize(b *testing.B) {
	const plies = 80
	// Without the compact forms that Redis keeps for small collections, which a real club outgrows.
	redis := redistest.Start(b, redistest.Config("zset-max-ziplist-entries 0", "hash-max-ziplist-entries 0"))
	at := place{"--redis-url", redis.URL()}
	c := at.serve(b)
	white, black := c.player("Ann"), c.player("Bo")
	var games []string
	for b.Loop() {
		name := fmt.Sprint(len(games))
		seats := c.start(white, black, client.Settings{Name: name, Clock: &client.TimeControl{InitialMs: 300_000, IncrementMs: 3000}})
		seats.play(0, strings.Join(randomgame.Moves(uint64(len(games)), plies), " "))
		seats[0].do(client.Command{Type: "resign"})
		games = append(games, seats[0].room.Game.ID)
		at.run(b, "admin", "close", name)
	}

	inRedis := func(pattern string) (bytes float64) {
		for _, key := range redis.MustDo("keys", pattern).([]any) {
			bytes += float64(redis.MustDo("memory", "usage", key, "samples", 0).(int64))
		}
		return bytes
	}
	empty, full, backup := newFolder(b), newFolder(b), filepath.Join(b.TempDir(), "backup")
	empty.run(b, "admin", "rooms")
	at.run(b, "backup", backup)
	full.run(b, "restore", backup)
	size := func(path ...string) float64 { return float64(need(os.Stat(filepath.Join(path...)))(b).Size()) }
	count := float64(len(games))
	b.ReportMetric(inRedis("*games")/count, "redis-B/game")
	b.ReportMetric((size(full.value, sqlitestore.FileName)-size(empty.value, sqlitestore.FileName))/count, "sqlite-B/game")
	b.ReportMetric(size(backup)/count, "backup-B/game")
	c.review(white, games[0])
	b.ReportMetric(inRedis("*reviews"), "redis-B/review")
}

// BenchmarkLobby asks a server for its lobby over HTTP.
func BenchmarkLobby(b *testing.B) {
	for name, newPlace := range eachStore {
		b.Run(name, func(b *testing.B) {
			storetest.CompareLobbies(b, func(rooms int) func() {
				c := newPlace(b).serve(b)
				c.openRooms(rooms)
				return func() {
					if listed := len(need(c.Lobby(c.ctx))(b).Rooms); listed != 50 {
						b.Fatalf("the lobby lists %d rooms", listed)
					}
				}
			})
		})
	}
}

// openRooms makes waiting rooms, each with a host of its own.
func (c *club) openRooms(count int) {
	var group errgroup.Group
	group.SetLimit(50)
	for i := range count {
		group.Go(func() error {
			host, err := c.NewSession(c.ctx, fmt.Sprint("Host ", i))
			if err == nil {
				_, err = c.CreateRoom(c.ctx, host, client.Settings{Name: fmt.Sprint("Room ", i)})
			}
			return err
		})
	}
	succeed(c.t, group.Wait())
}
