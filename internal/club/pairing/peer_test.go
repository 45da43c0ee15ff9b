package pairing_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/club/trf"
	"github.com/chessroom/chessroom/internal/dev/shareddata"
)

// peer is bbpPairings 6, another program for the Dutch system.
type peer struct {
	testing.TB
	program, dir string
}

func newPeer(t testing.TB) peer {
	program := os.Getenv("CHESSROOM_BBP")
	if program == "" {
		t.Skip("set CHESSROOM_BBP to the path of bbpPairings 6")
	}
	return peer{t, program, t.TempDir()}
}

func (p peer) write(name string, text []byte) string {
	path := filepath.Join(p.dir, name)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		p.Fatal(err)
	}
	return path
}

// run returns the peer's output, or false if it found no legal pairing.
func (p peer) run(args ...string) (string, bool) {
	out, err := exec.CommandContext(p.Context(), p.program, append([]string{"--dutch"}, args...)...).CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return "", false
	}
	if err != nil {
		p.Fatalf("%v: %s", err, out)
	}
	return string(out), true
}

// pair returns the next round as spell writes it.
func (p peer) pair(path string) string {
	out, _ := p.run(path, "-p")
	_, boards, _ := strings.Cut(strings.TrimSpace(out), "\n")
	return strings.NewReplacer(" ", "-", "\r", "", "\n", " ").Replace(boards)
}

// peerTournaments is how many of each kind are compared.
const peerTournaments = 500

func TestSwissAgreesWithThePeersTournaments(t *testing.T) {
	p, compared := newPeer(t), 0
	for seed := range peerTournaments {
		c := newClub(seed)
		players := 5 + c.IntN([]int{12, 30, 70}[seed%3])
		settings := fmt.Sprintf("PlayersNumber=%d\nRoundsNumber=%d\nDrawPercentage=%d\nForfeitRate=%d\nRetiredRate=%d\nHalfPointByeRate=%d\n",
			players, 3+c.IntN(min(players/2, 9)), c.IntN(60), 4+c.IntN(30), 4+c.IntN(30), 4+c.IntN(30))
		path := filepath.Join(p.dir, "generated.trf")
		if _, ok := p.run("-g", p.write("settings", []byte(settings)), "-o", path, "-s", strconv.Itoa(seed)); ok {
			file := readTRF(t, path)
			file.Planned = len(file.Rounds) // The generator may leave it out.
			replay(t, fmt.Sprint("seed ", seed), file)
			compared++
		}
	}
	if t.Logf("%d tournaments compared", compared); compared < peerTournaments/2 {
		t.Error("the peer made too few")
	}
}

// These have what the peer's generator lacks: latecomers, full-point byes and players kept apart.
func TestThePeerAgreesWithOurTournamentsAndAcceptsTheirFiles(t *testing.T) {
	p, compared, refused := newPeer(t), 0, 0
	for seed := range peerTournaments {
		c := newClub(seed)
		file := trf.File{Name: "Кубок 杯", System: trf.Dutch, Planned: 3 + c.IntN(9)}
		for i := range 4 + c.IntN([]int{12, 25, 50}[seed%3]) {
			file.Players = append(file.Players, trf.Player{Name: []string{"Zoë", "王小明", "مريم", "🙂 =1+1"}[i%4], Rank: i + 1})
		}
		c.swiss(t, len(file.Players), file.Planned, func(h history.History, req pairing.SwissRequest, boards []pairing.Board) {
			file.FirstColor, file.Rounds, file.Apart = &req.FirstColor, h.Rounds, nil
			for _, pair := range req.Apart {
				file.Apart = append(file.Apart, trf.Apart{First: 1, Last: file.Planned, Players: []int{pair[0], pair[1]}})
			}
			text := encodeFor(file, req.Present)
			if got, want := spell(pairing.Round(boards)), p.pair(p.write("next.trf", text)); got != want {
				t.Errorf("seed %d, round %d:\n got %s\nwant %s", seed, len(h.Rounds)+1, got, want)
			}
			if compared++; boards == nil {
				refused++
			}
		})
		// The checker prints a line for each round, and more for each fault.
		report, _ := p.run(p.write("report.trf", must(file.Encode())), "-c")
		if len(strings.FieldsFunc(report, unicode.IsControl)) != len(file.Rounds) {
			t.Errorf("seed %d: the checker says:\n%s", seed, report)
		}
	}
	t.Logf("%d rounds compared, of which %d have no legal pairing", compared, refused)
}

// BenchmarkSwiss reads and pairs every round of a tournament. With CHESSROOM_BBP set, the peer does
// the same in turn.
func BenchmarkSwiss(b *testing.B) {
	for _, name := range []string{"p200", "p500"} {
		b.Run(name, func(b *testing.B) {
			file := readTRF(b, shareddata.Path(b, "tournaments/large/large-"+name+"-r9.trf"))
			var ours, theirs, slowest time.Duration
			for b.Loop() {
				for round := range file.Rounds {
					text := stateBefore(file, round+1)
					start := time.Now()
					boards := must(pairNext(b, must(trf.Read(bytes.NewReader(text)))))
					ours, slowest = ours+time.Since(start), max(slowest, time.Since(start))
					if os.Getenv("CHESSROOM_BBP") == "" {
						continue
					}
					p := newPeer(b)
					path := p.write("next.trf", text)
					start = time.Now()
					want := p.pair(path)
					if theirs += time.Since(start); spell(pairing.Round(boards)) != want {
						b.Fatalf("round %d differs", round+1)
					}
				}
			}
			rounds := float64(b.N * len(file.Rounds))
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours.Seconds()*1000/rounds, "ms/round")
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
			b.ReportMetric(theirs.Seconds()*1000/rounds, "peer-ms/round")
		})
	}
}

// stateBefore returns the file from which a round, counted from 1, was paired.
func stateBefore(file *trf.File, round int) []byte {
	past, req, err := before(file, round).NextSwiss()
	if err != nil {
		panic(err)
	}
	earlier := *file
	earlier.Rounds = past.Rounds
	return encodeFor(earlier, req.Present)
}

// encodeFor writes a file in which only those present are to be paired next.
func encodeFor(file trf.File, present []int) []byte {
	text := must(file.Encode())
	for player := range file.Players {
		if !slices.Contains(present, player) {
			text = fmt.Appendf(text, "240 Z %3d %4d\r\n", len(file.Rounds)+1, player+1)
		}
	}
	return text
}
