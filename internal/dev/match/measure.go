package match

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/dev/uciclient"
)

const measurePatience = 10 * time.Minute

// PerftSpeed reports the best of five runs of "go perft" on each of two standard positions.
func PerftSpeed(engine *uciclient.Engine) (string, error) {
	const runs = 5
	var speeds []string
	for _, c := range []struct {
		name, fen    string
		depth, nodes int
	}{
		{"start", chess.StartFEN, 6, 119_060_324},
		{"Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5, 193_690_690},
	} {
		fastest := measurePatience
		for range runs {
			start := time.Now()
			lines, err := engine.Ask(fmt.Sprintf("position fen %s\ngo perft %d", c.fen, c.depth), "Nodes searched", measurePatience)
			if err != nil {
				return "", err
			}
			fastest = min(fastest, time.Since(start))
			if last := lines[len(lines)-1]; last != fmt.Sprint("Nodes searched: ", c.nodes) {
				return "", fmt.Errorf("%s has %d nodes, but the engine says %q", c.name, c.nodes, last)
			}
		}
		speeds = append(speeds, fmt.Sprintf("%s %.0f Mnodes/s", c.name, float64(c.nodes)/fastest.Seconds()/1e6))
	}
	return strings.Join(speeds, ", "), nil
}

// Solve reports how many records the engine solves: by playing one of the "bm" moves, or by
// announcing mate in exactly "dm" moves.
func Solve(engine *uciclient.Engine, records []Record, limits string) (string, error) {
	answers, err := searchEach(engine, records, limits)
	if err != nil {
		return "", err
	}
	var missed []string
	for i, record := range records {
		if !record.solvedBy(answers[i]) {
			missed = append(missed, record.Operations["id"])
		}
	}
	return fmt.Sprintf("%d of %d solved; missed %v", len(records)-len(missed), len(records), missed), nil
}

func (r *Record) solvedBy(answer uciclient.Answer) bool {
	if moves, ok := r.Operations["dm"]; ok {
		return moves == strconv.Itoa(answer.Mate)
	}
	return slices.ContainsFunc(strings.Fields(r.Operations["bm"]), func(san string) bool {
		m, err := r.Position.ParseSAN(san)
		return err == nil && r.Position.UCI(m) == answer.Move
	})
}

// MoveTimes reports how long the engine takes to answer, by the caller's clock.
func MoveTimes(engine *uciclient.Engine, records []Record, limits string) (string, error) {
	answers, err := searchEach(engine, records, limits)
	if err != nil {
		return "", err
	}
	var times []time.Duration
	for _, answer := range answers {
		times = append(times, answer.Elapsed.Round(10*time.Microsecond))
	}
	slices.Sort(times)
	return fmt.Sprintf("%d positions: median %v, slowest %v", len(times), times[len(times)/2], times[len(times)-1]), nil
}

// SearchSpeed reports the nodes that the engine counts in a second of the caller's clock.
func SearchSpeed(engine *uciclient.Engine, records []Record, limits string) (string, error) {
	answers, err := searchEach(engine, records, limits)
	if err != nil {
		return "", err
	}
	var total uciclient.Answer
	for _, answer := range answers {
		total.Nodes += answer.Nodes
		total.Elapsed += answer.Elapsed
	}
	return fmt.Sprintf("%d nodes, %.0f a second", total.Nodes, float64(total.Nodes)/total.Elapsed.Seconds()), nil
}

func searchEach(engine *uciclient.Engine, records []Record, limits string) ([]uciclient.Answer, error) {
	if len(records) == 0 {
		return nil, errors.New("there are no positions")
	}
	answers := make([]uciclient.Answer, len(records))
	for i, record := range records {
		err := engine.NewGame()
		if err == nil {
			answers[i], err = engine.Search(record.Position.FEN(), nil, limits, measurePatience)
		}
		if err != nil {
			return nil, err
		}
	}
	return answers, nil
}
