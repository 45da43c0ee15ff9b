package match

import (
	"bufio"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/ai/uci"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/dev/uciclient"
)

// TestMain lets the test binary serve as an engine: the real one, or one with a fault.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "engine" {
		os.Exit(m.Run())
	}
	if os.Args[2] == "real" {
		_ = uci.Serve(context.Background(), os.Stdin, os.Stdout)
		return
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch command, _, _ := strings.Cut(lines.Text(), " "); {
		case command == "uci":
			fmt.Println("uciok")
		case command == "isready":
			fmt.Println("readyok")
		case command == "go" && os.Args[2] == "cheating":
			fmt.Println("bestmove a1h8")
		case lines.Text() == "go movetime 50 " && os.Args[2] == "timed":
			fmt.Println("info depth 1 nodes 7\ninfo depth 2 nodes 30 nps 5\nbestmove a1h8")
		case command == "go" && (os.Args[2] == "crashing" || os.Args[2] == "timed"):
			return
		}
	}
}

func engine(kind string, options ...string) Player {
	return Player{Command: os.Args[0] + " engine " + kind, Options: options}
}

func playMatch(t *testing.T, cfg Config) (games []Game, tally *Tally) {
	t.Helper()
	cfg.Openings = []chess.Position{chess.Start()}
	tally, err := Run(t.Context(), cfg, func(g Game, _ *Tally) { games = append(games, g) })
	if err != nil {
		t.Fatal(err)
	}
	return games, tally
}

func TestEachOpeningIsPlayedWithBothColors(t *testing.T) {
	games, tally := playMatch(t, Config{
		Players: [2]Player{{Command: engine("real").Command, Nodes: 2000}, engine("real", "Level=1")},
		Pairs:   2, RandomPlies: 2, Adjudicate: true,
	})
	if score, _ := tally.Score(); len(games) != 4 || score < 0.75 || tally.Forfeits != [2]int{} {
		t.Fatalf("got %s", tally)
	}
	if games[0].Start() != games[1].Start() || games[0].FirstPlays == games[1].FirstPlays || games[1].Start() == games[2].Start() {
		t.Errorf("got\n%s%s%s", games[0].PGN(), games[1].PGN(), games[2].PGN())
	}
}

func TestFaultsForfeitTheGame(t *testing.T) {
	for kind, reason := range map[string]string{"cheating": "illegal move", "crashing": "exited"} {
		games, tally := playMatch(t, Config{Players: [2]Player{engine("real", "Level=1"), engine(kind)}, Pairs: 1})
		if score, _ := tally.Score(); score != 1 || tally.Forfeits != [2]int{0, 2} || !strings.Contains(string(games[1].PGN()), reason) {
			t.Errorf("%s: %s\n%s", kind, tally, games[1].PGN())
		}
	}
	games, tally := playMatch(t, Config{Players: [2]Player{engine("silent"), engine("silent")}, Pairs: 1, Clock: time.Millisecond})
	if tally.Forfeits != [2]int{1, 1} || games[0].WhiteHalves != 0 || games[0].Reason != "loss on time" {
		t.Errorf("silent: %s\n%s", tally, games[0].PGN())
	}
}

func TestAMoveTimeReachesTheEngineAndItsNodesAreCounted(t *testing.T) {
	// Given any other limit, this engine exits.
	games, _ := playMatch(t, Config{Players: [2]Player{engine("timed"), engine("timed")}, Pairs: 1, MoveTime: 50 * time.Millisecond})
	if !strings.Contains(games[0].Reason, "a1h8") {
		t.Errorf("the game ended by %s", games[0].Reason)
	}
	e, err := uciclient.Start(t.Context(), engine("timed").Command, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	start := Record{Position: chess.Start()}
	if got, err := SearchSpeed(e, []Record{start, start}, "movetime 50 "); !strings.HasPrefix(got, "60 nodes, ") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAnUnknownOptionStopsTheMatch(t *testing.T) {
	cfg := Config{Players: [2]Player{engine("real", "Contempt=1"), engine("real")}, Pairs: 1, Openings: []chess.Position{chess.Start()}}
	if _, err := Run(t.Context(), cfg, nil); err == nil || !strings.Contains(err.Error(), "Contempt") {
		t.Errorf("got %v", err)
	}
}

func TestScoreAndElo(t *testing.T) {
	tally := Tally{halves: []int{2, 2, 2, 0, 1, 1, 2, 2}} // Pairs of 100%, 50%, 50% and 100%.
	score, margin := tally.Score()
	if score != 0.75 || math.Abs(margin-0.2829) > 1e-4 || !strings.Contains(tally.String(), "+5 =2 -1, 75.0% ± 28.3, Elo +191 (-23 to +Inf)") {
		t.Errorf("got %s", &tally)
	}
}

func TestSolveReadsEPDAndNamesWhatWasMissed(t *testing.T) {
	const backRank = "6k1/5ppp/8/8/8/8/8/R3K3 w - - "
	name := filepath.Join(t.TempDir(), "suite.epd")
	suite := backRank + `bm Kd1 Ra8#; id "a";` + "\n" + backRank + `bm Kd1; id "b";` + "\n\n" + backRank + `dm 1; id "c";` + "\n" + backRank + `dm 2; id "d";`
	if err := os.WriteFile(name, []byte(suite), 0o600); err != nil {
		t.Fatal(err)
	}
	records, err := ReadEPD(name)
	if err != nil {
		t.Fatal(err)
	}
	e, err := uciclient.Start(t.Context(), engine("real").Command, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	if got, err := Solve(e, records, "depth 2"); got != "2 of 4 solved; missed [b d]" {
		t.Errorf("got %q, %v", got, err)
	}
}
