package ai

import (
	"context"
	"time"

	"github.com/chessroom/chessroom/ai/internal/search"
	"github.com/chessroom/chessroom/chess"
)

// Version changes whenever the engine's answers may: it is the node count that Bench gives, then a
// checksum of the book, the weights and the network. A test keeps it true.
const Version = "108244-c5861a0f"

// benchPositions run from the opening to a pawn ending.
var benchPositions = []string{
	chess.StartFEN,
	"r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/1PN1PN2/P3BPPP/R1BQ1RK1 w - - 0 9",
	"r2q1rk1/1p1nbppp/p2pbn2/4p3/4P1P1/1NN1BP2/PPPQ3P/2KR1B1R b - - 0 11",
	"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
	"2r2rk1/1b2qp1p/p3p1p1/1p1nN3/3P4/P2B3Q/1P3PPP/2R1R1K1 w - - 2 22",
	"3r2k1/pp3pp1/2n4p/8/2B1P3/P4P2/1P3KPP/2R5 b - - 1 27",
	"8/5pk1/6p1/R6p/P6P/r5P1/5PK1/8 w - - 3 41",
	"8/1p3k2/p1p3p1/P1P2p1p/1P3P1P/4K1P1/8/8 w - - 0 45",
}

// Bench searches fixed positions to a fixed depth, as in a timed game. The node count is the same
// on every machine, and any change to the search or the evaluation moves it.
func Bench(ctx context.Context) (nodes int64, elapsed time.Duration, err error) {
	const depth, hashMB = 10, 16
	searcher := search.New(hashMB)
	for _, fen := range benchPositions {
		p, err := chess.ParseFEN(fen, chess.Standard)
		if err != nil {
			return 0, 0, err
		}
		found := searcher.Search(ctx, chess.NewGame(p), search.Limits{Depth: depth, Fresh: true})
		nodes, elapsed = nodes+found.Nodes, elapsed+found.Elapsed
	}
	return nodes, elapsed, ctx.Err()
}
