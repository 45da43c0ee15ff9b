package rooms_test

import (
	"context"
	"fmt"
	"os"

	"github.com/chessroom/chessroom/rooms"
)

func Example() {
	ctx := context.Background()
	dir := must(os.MkdirTemp("", "chessroom"))
	defer os.RemoveAll(dir)
	service := must(rooms.Open(ctx, rooms.Location{DataDir: dir}, rooms.Config{}))
	defer service.Close()

	ann := must(service.AddPlayer(ctx, "Ann"))
	room := must(service.Create(ctx, ann.ID, rooms.Options{
		Color: "white", FEN: "6k1/5ppp/8/8/8/8/8/R3K3 w", Computer: &rooms.Strength{Level: 4},
	}))
	visit := must(service.Watch(ctx, room.Name, ann.ID, func(msg *rooms.Message) {
		if msg.Type == rooms.MoveMessage {
			fmt.Println(msg.Move.SAN)
		}
	}))
	defer visit.Close()

	fmt.Println(visit.Do(ctx, rooms.Command{Type: rooms.Play, ID: "1", UCI: "a1a8", Ply: new(0)}))
	fmt.Println(must(service.Room(ctx, room.Name)).Game.Result.Reason)
	// Output:
	// Ra8#
	// <nil>
	// checkmate
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
