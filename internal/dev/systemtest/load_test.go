//go:build linux

package systemtest

import (
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/load"
)

// The load tool's figures mean something only if the moves that it counts were really played.
func TestLoadToolCountsWhatTheServerPlayed(t *testing.T) {
	t.Parallel()
	n := startNode(t, newSQLite(t))
	plan := load.Plan{Rooms: 10, Plies: 11, Pace: 50 * time.Millisecond}
	result, err := load.Run(t.Context(), load.Target{Client: n.api()}, plan)
	check(t, err)
	metrics, err := n.api().Metrics(t.Context())
	check(t, err)
	check(t, equal("the server's count of moves", int(metrics["chessroom_moves_total"]), 110))
	if result.Elapsed < 10*plan.Pace || result.P50 <= 0 || result.P99 < result.P50 || result.PeakBytes == 0 {
		t.Errorf("the result makes no sense: %+v", result)
	}
}

func TestLoadToolTakesEveryMeasure(t *testing.T) {
	t.Parallel()
	relay := httptest.NewServer(load.Relay())
	defer relay.Close()
	api, err := client.New(relay.URL)
	check(t, err)

	var report strings.Builder
	bench := load.Bench{
		Out: &report, Relay: load.Running(load.Target{Client: api, Relay: true}), Rooms: 10, Seconds: 2, Rounds: 1, Computers: 2,
		Servers: []load.Server{{Name: "sqlite", Stage: load.FreshSQLite(binary(t))}, {Name: "redis", Stage: load.FreshRedis(binary(t))}},
	}
	check(t, bench.Throughput(t.Context()))
	check(t, bench.Crowd(t.Context()))
	check(t, bench.BesideComputers(t.Context()))
	for _, server := range bench.Servers {
		check(t, equal("the conclusions about "+server.Name, strings.Count(report.String(), "\n"+server.Name+": "), 3))
	}
	check(t, equal("the paced runs with a baseline for the disk", strings.Count(report.String(), "disk p99"), 6))
}

func TestLoadToolMeasuresBots(t *testing.T) {
	t.Parallel()
	n := startNode(t, newSQLite(t))
	_, err := load.Run(t.Context(), load.Target{Client: n.api()}, load.Plan{Rooms: 2, Plies: 11, Bots: true})
	check(t, err)
	metrics, err := n.api().Metrics(t.Context())
	check(t, err)
	check(t, equal("the server's count of moves", int(metrics["chessroom_moves_total"]), 22))

	var report strings.Builder
	bench := load.Bench{Out: &report, Rooms: 1, Seconds: 1, Rounds: 1, Servers: []load.Server{{Name: "sqlite", Stage: load.FreshSQLite(binary(t))}}}
	check(t, bench.Bots(t.Context()))
	check(t, equal("the conclusions", strings.Count(report.String(), "sqlite: 2 bots"), 2))
}

func TestLoadToolMeasuresTournaments(t *testing.T) {
	t.Parallel()
	var report strings.Builder
	bench := load.Bench{Out: &report, Rooms: 10, Seconds: 1, Servers: []load.Server{{Name: "sqlite", Stage: load.FreshSQLite(binary(t))}}}
	check(t, bench.Tournament(t.Context()))
	for _, conclusion := range []string{"a result costs", "every game of a round for 16 players", "running games"} {
		wantMention(t, "the report", report.String(), "sqlite: "+conclusion, true)
	}
}

func TestLoadToolMeasuresAClassReviewing(t *testing.T) {
	t.Parallel()
	var report strings.Builder
	bench := load.Bench{
		Out: &report, Class: load.Class{Games: 3, Plies: 4, Computers: 1, Boards: 1, Think: 100 * time.Millisecond},
		Servers: []load.Server{{Name: "sqlite", Stage: load.FreshSQLite(binary(t))}},
	}
	check(t, bench.Reviews(t.Context()))
	wantMention(t, "the report", report.String(), "0 of 6 pupils refused", true)
}
