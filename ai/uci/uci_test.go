package uci

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/chess"
)

func TestConversations(t *testing.T) {
	const mateInOne = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\n"
	for _, c := range []struct{ name, input, want string }{
		{"greeting", "uci\nisready\n", `^id name Chessroom.*Hash.*MultiPV.*UCI_Chess960.*OwnBook type check default false.*Level type spin default 8 min 1 max 8\nuciok\nreadyok\n$`},
		{"a depth", "ucinewgame\nposition startpos moves e2e4\ngo depth 3", `info depth 3 multipv 1 score cp -?\d+ nodes \d+ nps \d+ time \d+ pv [^\n]+\nbestmove [a-h][78]`},
		{"a mate", mateInOne + "go mate 1", `score mate 1 .*bestmove a1a8\n$`},
		{"a mate that pruning hides", "position fen rr4k1/5ppp/3bp3/p2p4/qppP4/2P1P3/PP1B1PPP/KRQ4R b - - 0 1\ngo mate 4", `score mate 4 [^\n]+\nbestmove a4a2\n$`},
		{"a mate that is not there", "go mate 3", `score cp [^\n]+\nbestmove [a-h][12]`},
		{"a mate that is too long", "position fen r5rk/5p1p/5R2/4B3/8/8/7P/7K w\ngo mate 2", `bestmove [a-h]`},
		{"a hunt for mate with a limit", "go mate 40 nodes 5000", `bestmove [a-h][12]`},
		{"a hunt for mate that is stopped", "go mate 40\nstop", `bestmove [a-h][12]`},
		{"a line of EPD", "position fen 4k3/8/8/8/8/8/4P3/4K3 w - - bm e4; id \"one\"; moves e2e4\ngo depth 1", `^info depth 1.*bestmove e8`},
		{"castling as king takes rook", "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves e1h1 e8d8\ngo depth 1 searchmoves g1h1", `bestmove g1h1`},
		{"what match runners set", "setoption name Threads value 1\nsetoption name Move Overhead value 0\nuci", `^id name.*Threads type spin default 1 min 1 max 256\n.*Move Overhead type spin default 0 min 0 `},
		{"a clock", mateInOne + "go wtime 1000 btime -5 winc 0 binc 0 movestogo 3", `bestmove a1a8\n$`},
		{"a clock that has run out", "go wtime 0 btime 600000", `bestmove [a-h][12]`},
		{"no limits", mateInOne + "go", `bestmove a1a8\n$`},
		{"windows line ends", "position startpos\r\ngo nodes 100\r\n", `bestmove [a-h][12]`},
		{"searches in turn", "go depth 2\nposition startpos moves e2e4\ngo movetime 5", `bestmove [a-h][12].*bestmove [a-h][78]`},
		{"several lines", "setoption name multipv value 3\ngo depth 2", `depth 2 multipv 3 [^\n]+\nbestmove`},
		{"chosen moves", "go searchmoves a2a3 depth 2", `bestmove a2a3\n$`},
		{"a level", "setoption name Level value 4\ngo", `info depth 3 [^\n]+\nbestmove`},
		{"another hash size", "isready\nsetoption name Hash value 1\ngo depth 1", `^readyok\ninfo depth 1.*bestmove`},
		{"the book", "setoption name OwnBook value true\ngo depth 9", `info depth 4 [^\n]+\nbestmove`},
		{"standard castling", "position fen 4k3/8/8/8/8/8/8/4K2R w K -\ngo depth 1 searchmoves e1g1", `bestmove e1g1`},
		{"960 castling", "setoption name UCI_Chess960 value true\nposition fen 4k3/8/8/8/8/8/8/1K4R1 w G -\ngo depth 1 searchmoves b1g1", `bestmove b1g1`},
		{"perft", "go perft 3\nquit", `e2e4: 600\n.*\nNodes searched: 8902\n$`},
		{"deep perft", "position fen 8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -\ngo perft 6", `Nodes searched: 11030083\n$`},
		{"checkmated", mateInOne[:len(mateInOne)-1] + " moves a1a8\ngo depth 1", `score mate 0\nbestmove 0000\n$`},
		{"quit ends a search", "go depth 30\nquit\nisready", `bestmove \w+\n$`},
		{"the end of input ends an infinite search", "go infinite", `bestmove \w+\n$`},
		{"a bad position", "position fen 8/8/8/8/8/8/8/8 w\ngo depth 1", `error: bad position: the white king is missing.*bestmove 0000\n$`},
		{"a bad move", "position startpos moves e2e5\ngo depth 1", `error: illegal move: "e2e5".*bestmove 0000\n$`},
		{"a bad limit", "go depth deep", `error: depth needs a number.*bestmove 0000\n$`},
		{"bad options", "setoption name Level value 9\nsetoption name Ponder value true\nsetoption", `from 1 to 8, not "9".*unknown option.*needs name`},
		{"unknown words", "\njoho isready", `unknown command "joho"\nreadyok\n$`},
	} {
		var out strings.Builder
		if err := Serve(t.Context(), strings.NewReader(c.input), &out); err != nil || !regexp.MustCompile("(?s)"+c.want).MatchString(out.String()) {
			t.Errorf("%s: %v\n%s", c.name, err, &out)
		}
	}
}

func TestTheOverheadComesOffEveryTimeLimit(t *testing.T) {
	p := chess.Start()
	for command, want := range map[string]string{
		"wtime 5000 winc 1000": "4.7s 700ms 0s",
		"wtime 200 winc 100":   "1ms 0s 0s",
		"movetime 1000":        "0s 0s 700ms",
	} {
		r, err := readRequest(strings.Fields(command), &p)
		r.allowFor(300 * time.Millisecond)
		if got := fmt.Sprint(r.Remaining, r.Increment, r.MoveTime); err != nil || got != want {
			t.Errorf("%s: got %s (%v), want %s", command, got, err, want)
		}
	}
}

func TestAnInfiniteSearchAnswersIsreadyAndWaitsForStop(t *testing.T) {
	in, commands := io.Pipe()
	answers, out := io.Pipe()
	defer commands.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	served := make(chan error)
	go func() { served <- Serve(ctx, in, out) }()

	lines := bufio.NewScanner(answers)
	exchange := func(command, answer string) {
		t.Helper()
		if _, err := io.WriteString(commands, command+"\n"); err != nil {
			t.Fatal(err)
		}
		for lines.Scan() && !strings.HasPrefix(lines.Text(), answer) {
			if strings.HasPrefix(lines.Text(), "bestmove") {
				t.Fatalf("got %q while waiting for %q", lines.Text(), answer)
			}
		}
	}
	exchange("position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - -\ngo infinite", "info depth 100 ")
	exchange("isready", "readyok")
	exchange("stop", "bestmove a1a8")
	cancel()
	if err := <-served; err != nil {
		t.Error(err)
	}
}
