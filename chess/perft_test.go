package chess

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/dev/shareddata"
)

func TestPerft(t *testing.T) {
	for _, c := range []struct {
		fen   string
		depth int
		want  int64
	}{
		{StartFEN, 0, 1},
		{StartFEN, 4, 197281},
		{kiwipete, 3, 97862},
		{"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5, 674624},
		{"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422333},
	} {
		p := mustParse(t, c.fen, Standard)
		if got := p.Perft(c.depth); got != c.want {
			t.Errorf("%s at depth %d: got %d, want %d", c.fen, c.depth, got, c.want)
		}
	}
}

func TestPerftSuites(t *testing.T) {
	limit := int64(100_000)
	if os.Getenv("CHESSROOM_SLOW") != "" {
		limit = 10_000_000
	}
	for name, v := range map[string]Variant{"perft-standard.epd": Standard, "perft-960.epd": Chess960} {
		for _, line := range shareddata.Lines(t, name) {
			fields := strings.Split(line, ";")
			p := mustParse(t, fields[0], v)
			for _, field := range fields[1:] {
				var depth int
				var want int64
				if _, err := fmt.Sscanf(field, "D%d %d", &depth, &want); err != nil {
					t.Fatalf("%s: %v", line, err)
				}
				if want > limit {
					break
				}
				if got := p.Perft(depth); got != want {
					t.Errorf("%s at depth %d: got %d, want %d", fields[0], depth, got, want)
				}
			}
		}
	}
}

func BenchmarkPerft(b *testing.B) {
	for _, c := range []struct {
		name, fen string
		depth     int
	}{{"start", StartFEN, 6}, {"kiwipete", kiwipete, 5}} {
		b.Run(c.name, func(b *testing.B) {
			p := mustParse(b, c.fen, Standard)
			var nodes int64
			for b.Loop() {
				nodes += p.Perft(c.depth)
			}
			b.ReportMetric(float64(nodes)/b.Elapsed().Seconds()/1e6, "Mnodes/s")
		})
	}
}
