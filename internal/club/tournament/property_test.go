package tournament

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/chessroom/chessroom/internal/arranged"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/club/trf"
	"github.com/chessroom/chessroom/internal/words"
)

// chaos is a tournament in which anything may happen, and everything is done twice.
type chaos struct {
	*cup
	*rand.Rand
	meddles bool // the organiser swaps, corrects and restarts, which no checker would accept
	// seats has the players of every game that has been asked for.
	seats map[string][2]arranged.Side
}

func newChaos(t *testing.T, format pairing.Format, seed uint64) *chaos {
	r := rand.New(rand.NewPCG(seed, 12))
	settings := Settings{
		Format: format, Rounds: 2 + r.IntN(5), Double: r.IntN(2) == 0, Streaks: r.IntN(2) == 0, Rated: true,
		DurationMs: 300_000, ComputerLevel: r.IntN(2), OverTheBoard: r.IntN(6) == 0,
	}
	c := &chaos{newCup(t, settings, 2+r.IntN(11)), r, seed%2 == 1, map[string][2]arranged.Side{}}
	c.Secret[0] = byte(r.Uint32())
	return c
}

func pick[T any](c *chaos, among []T) T { return among[c.IntN(len(among))] }

func (c *chaos) anyone() string { return fmt.Sprint("p", c.IntN(len(c.facts.People)-1)) }

// try carries out a command, which may be refused if it says why.
func (c *chaos) try(command Command) bool {
	c.t.Helper()
	before := c.stored()
	next, err := c.After(&c.facts, command)
	if c.stored() != before {
		c.t.Fatalf("%T changed the state that it was given", command)
	}
	if err != nil {
		if words.Of(err) == nil {
			c.t.Fatalf("%T failed: %v", command, err)
		}
		return false
	}
	c.State = next
	c.reload()
	if again, err := c.After(&c.facts, command); err == nil && again != c.State {
		if _, pairs := command.(PairArena); !pairs { // Who is left may be the only two.
			c.t.Fatalf("%T %+v changed something the second time", command, command)
		}
	}
	c.check()
	return true
}

func (c *chaos) stored() string { return string(need(json.Marshal(c.State))(c.t)) }

func (c *chaos) reload() {
	data := c.stored()
	c.State = new(State)
	if err := json.Unmarshal([]byte(data), c.State); err != nil {
		c.t.Fatal(err)
	}
}

func (c *chaos) step() {
	c.facts.Now = c.facts.Now.Add(time.Duration(c.IntN(6000)) * time.Millisecond)
	place := Place{len(c.Rounds), 1 + c.IntN(len(c.current())+1)}
	switch n := c.IntN(40); {
	case n == 0:
		c.try(Join{Players: []string{c.newPerson()}, NoDevice: c.IntN(4) == 0})
	case n == 1:
		c.try(pick(c, []Command{Withdraw(c.anyone()), Join{Players: []string{c.anyone()}}}))
	case n == 2:
		c.try(Mark{Player: c.anyone(), Absent: new(c.IntN(2) == 0)})
	case n == 3:
		c.try(KeepApart{[2]string{c.anyone(), c.anyone()}, c.IntN(4) > 0})
	case n == 4:
		c.try(GiveBye{len(c.Rounds) + 1, c.anyone(), pick(c, givenByes)})
	case n == 5:
		c.try(pick(c, []Command{MoveToSet(place), ExtendNoShow{place, 600_000}}))
	case n == 6 && c.IntN(5) == 0:
		c.facts.People[c.anyone()] = Person{Barred: true}
	case n == 7 && c.meddles && place.Board <= len(c.current()):
		c.try(Restart{place, c.current()[place.Board-1].Game})
	case n == 8 && c.meddles:
		place.Round = 1 + c.IntN(len(c.Rounds)+1)
		c.try(pick(c, []Command{EnterResult{place, pick(c, playedResults)}, GiveBye{place.Round, c.anyone(), history.HalfBye}}))
	case n < 16:
		c.pair()
	default:
		c.playOn()
	}
}

func (c *chaos) pair() {
	if c.IsRunningArena() {
		c.pairArena()
		return
	}
	var req RoundRequest
	if c.meddles && c.IntN(3) == 0 {
		req.Swaps = [][]string{{c.anyone(), c.anyone()}}
	}
	start := StartRound(c.t.Context(), len(c.Rounds)+1, req)
	_, err := c.After(&c.facts, start)
	if errors.Is(err, pairing.ErrNoPairing) || errors.Is(err, pairing.ErrFewPlayers) {
		c.try(Finish{})
	} else if c.try(start) && req.Swaps == nil && !c.isRoundRobin() {
		c.checkNewBoards(c.current(), func(e Entrant) bool { return e.isAttending() })
	}
}

func (c *chaos) pairArena() {
	present, before := PairArena{}, len(c.current())
	for _, e := range c.Entrants {
		present[e.ID] = c.IntN(4) > 0
	}
	c.try(present)
	c.checkNewBoards(c.current()[before:], func(e Entrant) bool {
		return e.isAttending() && (present[e.ID] || e.NoDevice || e.isComputer() || c.Rounds[0].OverTheBoard)
	})
}

func (c *chaos) checkNewBoards(boards []Board, mayPlay func(Entrant) bool) {
	for _, b := range boards {
		if b.isBye() {
			continue
		}
		pair := [2]string{c.idOf(b.White), c.idOf(b.Black)}
		slices.Sort(pair[:])
		barred := c.facts.People[pair[0]].Barred || c.facts.People[pair[1]].Barred
		if barred || !mayPlay(c.Entrants[b.White]) || !mayPlay(c.Entrants[b.Black]) || slices.Contains(c.Apart, pair) {
			c.t.Fatalf("%v should not have been paired", pair)
		}
	}
}

// playOn ends some of the games, on screens and on real sets.
func (c *chaos) playOn() {
	results := slices.Concat(playedResults, playedResults, playedResults, forfeitResults)
	report := Report{Outcomes: map[string]arranged.Outcome{}}
	for _, game := range c.OpenGames() {
		outcome := arranged.Outcome{Stage: arranged.Running, Room: "room"}
		if ending := outcomes[pick(c, results)]; c.IntN(2) == 0 {
			outcome = arranged.Outcome{Stage: ending.Stage, Winner: ending.Winner, EndedAt: c.facts.Now}
		}
		report.Outcomes[game.ID] = outcome
	}
	for _, stop := range c.Stops {
		report.Stopped = append(report.Stopped, stop.Game)
	}
	c.try(report)
	if at := slices.IndexFunc(c.current(), func(b Board) bool { return c.isOpen(b) && b.Game == "" }); at >= 0 {
		c.try(EnterResult{Place{len(c.Rounds), at + 1}, pick(c, results)})
	}
}

// check holds after every change.
func (c *chaos) check() {
	c.t.Helper()
	v := c.view() // It refuses a history that has someone twice in a round.
	if seated := c.Seated(); len(slices.Compact(slices.Sorted(slices.Values(seated)))) != len(seated) {
		c.t.Fatalf("someone is at two boards: %v", seated)
	}
	for _, game := range c.OpenGames() {
		sides := [2]arranged.Side{game.White, game.Black}
		if was, known := c.seats[game.ID]; known && was != sides || slices.ContainsFunc(c.Stops, func(s Stop) bool { return s.Game == game.ID }) {
			c.t.Fatalf("game %s is used twice", game.ID)
		}
		c.seats[game.ID] = sides
	}
	earned, met := 0.0, map[[2]string]int{}
	for _, round := range v.Rounds {
		for _, b := range round.Boards {
			if b.Result == nil {
				if !b.Void && (round.Number < len(v.Rounds) || v.Status == Finished) {
					c.t.Fatalf("board %d.%d was left open", b.Round, b.Board)
				}
				continue
			}
			earned += map[history.Result]float64{"1-0": 1, "0-1": 1, "1/2-1/2": 1, "+-": 1, "-+": 1, "bye": 1, "fullBye": 1, "halfBye": 0.5}[*b.Result]
			if b.Black != nil && (c.isRoundRobin() || slices.Contains(playedResults, *b.Result)) {
				met[[2]string{min(b.White.ID, b.Black.ID), max(b.White.ID, b.Black.ID)}]++
			}
		}
	}
	c.checkFormat(v, earned, met)
}

func (c *chaos) checkFormat(v View, earned float64, met map[[2]string]int) {
	c.t.Helper()
	total := 0.0
	for i, line := range v.Standings {
		if total += line.Points; i > 0 && line.Points > v.Standings[i-1].Points {
			c.t.Fatalf("%s is below someone with fewer points", line.Player.ID)
		}
	}
	swiss, meetings := v.Format == pairing.SwissFormat, 1
	if c.Settings.Double {
		meetings = 2
	}
	if (swiss || c.isRoundRobin() && len(v.Standings) == len(v.Players)) && total != earned {
		c.t.Fatalf("the boards gave %v points, and the standings have %v", earned, total)
	}
	for pair, times := range met {
		if (swiss && !c.meddles || c.isRoundRobin()) && times > meetings {
			c.t.Fatalf("%v met %d times", pair, times)
		}
	}
	if n := len(c.Entrants); c.isRoundRobin() && v.Status == Finished && !c.Ended && len(met) < (n-1)*(n-2)/2 {
		c.t.Fatalf("only %d pairs of %d players met", len(met), n)
	}
}

func (c *chaos) run() {
	for steps := 0; c.Status() != Finished; steps++ {
		if steps == 5000 {
			c.t.Fatal("it never finishes")
		}
		c.step()
	}
}

func TestWholeTournamentsKeepTheirInvariants(t *testing.T) {
	for _, format := range []pairing.Format{pairing.SwissFormat, pairing.RoundRobinFormat, pairing.ArenaFormat, pairing.LadderFormat} {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			games := 0
			for seed := range uint64(24) {
				t.Run(fmt.Sprint(seed), func(t *testing.T) {
					c := newChaos(t, format, seed)
					c.run()
					games += len(c.seats)
					if text, err := c.sheet().TRF(nil); err == nil {
						same(t, "the rounds in its TRF file", len(need(trf.Read(bytes.NewReader(text)))(t).Rounds), len(c.Rounds))
					}
				})
			}
			if games < 100 {
				t.Errorf("only %d games were played", games)
			}
		})
	}
}

func TestThePeersCheckerAcceptsASwiss(t *testing.T) {
	program := os.Getenv("CHESSROOM_BBP")
	if program == "" {
		t.Skip("set CHESSROOM_BBP to the path of bbpPairings 6")
	}
	for seed := range uint64(150) {
		c := newChaos(t, pairing.SwissFormat, 2*seed)
		if c.run(); len(c.Rounds) == 0 {
			continue
		}
		path := filepath.Join(t.TempDir(), "cup.trf")
		text := need(c.sheet().TRF(nil))(t)
		if err := os.WriteFile(path, text, 0o600); err != nil {
			t.Fatal(err)
		}
		// It prints a line for each round, and more for each fault.
		report, err := exec.CommandContext(t.Context(), program, "--dutch", path, "-c").CombinedOutput()
		if err != nil || len(strings.FieldsFunc(string(report), unicode.IsControl)) != len(c.Rounds) {
			t.Fatalf("seed %d: %v\n%s\n%s", 2*seed, err, report, text)
		}
	}
}
