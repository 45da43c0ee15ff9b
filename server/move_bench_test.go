package server

import (
	"bytes"
	"context"
	"encoding/json"
	"net"
	"sync"
	"testing"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/randomgame"
	"github.com/chessroom/chessroom/internal/dev/redistest"
)

// BenchmarkMove counts what a move allocates, from the mover's socket through the store to both
// players' sockets. Its own side of them allocates nothing. Many games go on at once, as on a busy node.
func BenchmarkMove(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { benchmarkMove(b, Config{DataDir: b.TempDir()}) })
	b.Run("redis", func(b *testing.B) { benchmarkMove(b, Config{RedisURL: redistest.Start(b).URL()}) })
}

func benchmarkMove(b *testing.B, config Config) {
	const plies = 80
	var script [][]byte
	for ply, uci := range randomgame.Moves(1, plies) {
		script = append(script, orFail[[]byte](b)(json.Marshal(client.MoveCommand(uuid.NewString(), uci, ply))))
	}
	api := serveForBenchmark(b, config)
	tables := make([][2]*client.Socket, (b.N+plies-1)/plies)
	for i := range tables {
		tables[i] = seatTwo(b, api)
	}

	b.ReportAllocs()
	b.ResetTimer()
	var games sync.WaitGroup
	for i, sockets := range tables {
		games.Go(func() {
			for ply, frame := range script[:min(plies, b.N-i*plies)] {
				mover, other := sockets[ply%2], sockets[1-ply%2]
				if err := mover.Write(frame); err != nil {
					b.Error(err)
				}
				skipTo(b, mover, `{"type":"ok"`)
				skipTo(b, other, `{"type":"move"`)
			}
		})
	}
	games.Wait()
	b.StopTimer()
}

func serveForBenchmark(b *testing.B, config Config) *client.Client {
	config.NoRateLimits = true
	s := orFail[*Server](b)(New(b.Context(), config))
	listener := orFail[net.Listener](b)(net.Listen("tcp", "127.0.0.1:0"))
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- s.Serve(ctx, listener) }()
	b.Cleanup(func() {
		stop()
		if err := <-served; err != nil {
			b.Error(err)
		}
	})
	return orFail[*client.Client](b)(client.New("http://" + listener.Addr().String()))
}

// seatTwo returns White's and Black's sockets, in a timed game that has begun.
func seatTwo(b *testing.B, api *client.Client) (sockets [2]*client.Socket) {
	ctx, settings := b.Context(), client.Settings{Name: uuid.NewString(), Color: "white", Clock: &client.TimeControl{InitialMs: 3_600_000}}
	for side := range sockets {
		player := orFail[client.Session](b)(api.NewSession(ctx, "Ann"))
		if side == 0 {
			orFail[client.Room](b)(api.CreateRoom(ctx, player, settings))
		}
		sockets[side] = orFail[*client.Socket](b)(api.Join(ctx, player, settings.Name))
		b.Cleanup(sockets[side].Close)
	}
	if err := sockets[1].Send(client.Command{Type: "sit", ID: "sit"}); err != nil {
		b.Fatal(err)
	}
	skipTo(b, sockets[1], `{"type":"ok"`)
	return sockets
}

func skipTo(b *testing.B, socket *client.Socket, prefix string) {
	for {
		frame, err := socket.Read()
		if err != nil || bytes.HasPrefix(frame, []byte(`{"type":"error"`)) {
			b.Errorf("waiting for %s: %s %v", prefix, frame, err)
			return
		}
		if bytes.HasPrefix(frame, []byte(prefix)) {
			return
		}
	}
}

func orFail[T any](b *testing.B) func(T, error) T {
	return func(value T, err error) T {
		if err != nil {
			b.Fatal(err)
		}
		return value
	}
}
