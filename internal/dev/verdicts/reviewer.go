package verdicts

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/learn/review"
)

// Reviewer is a server whose reviews are measured.
type Reviewer struct {
	Name   string
	Client *client.Client

	Tally
	CPU time.Duration // of the server's own process, which leaves out an outside engine's
}

// Review has the server review a game, and counts what that cost.
func (r *Reviewer) Review(ctx context.Context, game Game) (*review.Review, error) {
	start := game.Start()
	var moves []string
	for _, m := range game.Moves() {
		moves = append(moves, start.UCI(m))
	}
	request, err := json.Marshal(map[string]any{"fen": start.FEN(), "variant": start.Variant(), "moves": moves})
	if err != nil {
		return nil, err
	}
	before, err := r.cpuSoFar(ctx)
	if err != nil {
		return nil, err
	}
	stream, err := r.Client.Post(ctx, "/api/v1/review", request)
	if err != nil {
		return nil, err
	}
	after, err := r.cpuSoFar(ctx)
	r.CPU += after - before

	var last struct{ Review *review.Review }
	line := stream[bytes.LastIndexByte(bytes.TrimSpace(stream), '\n')+1:]
	if json.Unmarshal(line, &last) != nil || last.Review == nil {
		return nil, fmt.Errorf("the review of %s ended with %s", game.Name, line)
	}
	return last.Review, err
}

func (r *Reviewer) cpuSoFar(ctx context.Context) (time.Duration, error) {
	metrics, err := r.Client.Metrics(ctx)
	return time.Duration(metrics["process_cpu_seconds_total"] * float64(time.Second)), err
}
