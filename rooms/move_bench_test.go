package rooms_test

import (
	"strconv"
	"testing"

	"github.com/chessroom/chessroom/internal/dev/randomgame"
	"github.com/chessroom/chessroom/rooms"
)

// BenchmarkMove decides, stores and encodes the moves of timed games of 80 plies.
func BenchmarkMove(b *testing.B) {
	ctx, moves := b.Context(), randomgame.Moves(1, 80)
	service := must(rooms.Open(ctx, rooms.Location{DataDir: b.TempDir()}, rooms.Config{Unlimited: true}))
	defer service.Close()
	players := []string{must(service.AddPlayer(ctx, "Ann")).ID, must(service.AddPlayer(ctx, "Bo")).ID}

	var visits [2]*rooms.Visit
	b.ReportAllocs()
	for ply := 0; b.Loop(); ply = (ply + 1) % len(moves) {
		if ply == 0 {
			b.StopTimer()
			room := must(service.Create(ctx, players[0], rooms.Options{Color: "white", Clock: &rooms.TimeControl{InitialMs: 3_600_000}}))
			for i, player := range players {
				visits[i] = must(service.Watch(ctx, room.Name, player, func(msg *rooms.Message) { msg.JSON() }))
				must(0, visits[i].Do(ctx, rooms.Command{Type: rooms.Sit, ID: "sit"}))
			}
			b.StartTimer()
		}
		must(0, visits[ply%2].Do(ctx, rooms.Command{Type: rooms.Play, ID: strconv.Itoa(ply), UCI: moves[ply], Ply: &ply}))
	}
}
