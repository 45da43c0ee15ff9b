//go:build linux

package systemtest

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/randomgame"
)

// flood is so many posts of one body, all at once.
type flood struct {
	route string
	posts int
	body  string
}

func fill(size int, text string) string { return strings.Repeat(text, size/len(text)) }

const fullFile = 10 << 20 // bytes

// Not parallel: it keeps both cores busy.
func TestFloodsOfPGNAreBoundedAndGamesGoOn(t *testing.T) {
	game := "[White \"Ann\"]\n[Black \"Bo\"]\n\n" + strings.Join(randomgame.Moves(1, 120), " {[%clk 0:03:00]} ") + " *\n\n"
	withstand(t, 400,
		flood{"tree", 200, fill(80_000, "Nf3 Nf6 Ng1 Ng8 ")},
		flood{"games", 30, fill(fullFile, game)})
}

// No real file is like these, in which every few bytes become a move or a tag in memory.
func TestFloodsOfTheCostliestPGNAreBounded(t *testing.T) {
	if !slow {
		t.Skip("set CHESSROOM_SLOW=1")
	}
	var tags strings.Builder
	for i := range 250 {
		fmt.Fprintf(&tags, "[T%d \"<\"]\n", i)
	}
	const megabytes = 560
	withstand(t, megabytes,
		flood{"tree", 200, fill(60_000, "-- ")},
		flood{"tree", 20, fill(1_000_000, "-- ")},
		flood{"export", 5, `{"moves":[` + fill(490_000, "0,") + `0]}`})
	withstand(t, megabytes, flood{"tree", 200, fill(60_000, "-- ")}, flood{"games", 30, fill(fullFile, fill(1_000_000, "-- ")+"*\n\n")})
	withstand(t, megabytes, flood{"tree", 200, fill(60_000, "-- ")}, flood{"games", 30, fill(fullFile, tags.String()+"\n*\n\n")})
}

// withstand plays eight games on a new node for as long as the floods last.
func withstand(t *testing.T, megabytes int, floods ...flood) {
	n := startNode(t, newSQLite(t))
	defer n.kill()
	script := randomgame.Moves(2, 400)
	// On a fast clock the test's own process must keep up, which it cannot beside the rest of the suite.
	clock := client.TimeControl{InitialMs: 600_000}
	if slow {
		clock = client.TimeControl{InitialMs: 2000, IncrementMs: 300}
	}
	games := make([]game, 8)
	for i := range games {
		games[i] = startGame(n, n, &clock)
		games[i].play(script[:2]...)
	}

	var posts sync.WaitGroup
	var left, answered atomic.Int64
	for _, f := range floods {
		body := []byte(f.body)
		left.Add(int64(f.posts))
		for range f.posts {
			posts.Go(func() {
				defer left.Add(-1)
				_, err := n.api().Post(t.Context(), "/api/v1/pgn/"+f.route, body)
				if err == nil {
					answered.Add(1)
				} else if client.Code(err) == "" {
					t.Errorf("%s got neither an answer nor a refusal: %v", f.route, err)
				}
			})
		}
	}
	defer func() {
		posts.Wait()
		peak := n.peakMemory()
		t.Logf("%d posts were answered, at a peak of %d MB", answered.Load(), peak/1e6)
		if peak/1e6 >= megabytes || answered.Load() == 0 {
			t.Errorf("want some answers, and under %d MB", megabytes)
		}
	}()

	pace := time.NewTicker(100 * time.Millisecond)
	defer pace.Stop()
	for ply := 2; left.Load() > 0 && ply < len(script); ply++ {
		for _, g := range games {
			g.play(script[ply]) // After a flag, the move is refused.
		}
		<-pace.C
	}
}

// peakMemory is the most that the process has had resident, in bytes.
func (n *node) peakMemory() int {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", n.process.PID()))
	check(n.t, err)
	kB, err := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]))
	check(n.t, err)
	return kB << 10
}
