package referee

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/chessroom/chessroom/chess"
)

// Random commands, absences and outages never break a room, and its log always folds to its state.
// Another seed is tried with -rapid.seed.
func TestRandomCommandsKeepARoomWhole(t *testing.T) {
	setUnlessGiven(t, "rapid.seed", "1")
	setUnlessGiven(t, "rapid.steps", "100")
	rapid.Check(t, func(t *rapid.T) {
		tb := newTable(t, anyOptions.Draw(t, "options"))
		if rapid.IntRange(0, 3).Draw(t, "arranged") == 3 {
			tb = newArrangedGame(t, annAgainstBo(anyTerms.Draw(t, "terms")))
		}
		anyone := rapid.SampledFrom([]string{ann, ann, bo, bo, cy})
		command := func(t *rapid.T) { tb.doChecked(anyone.Draw(t, "player"), anyCommand.Draw(t, "command")) }
		t.Repeat(map[string]func(*rapid.T){
			"command": command, "another command": command,
			"move": tb.playAnyMove, "another move": tb.playAnyMove,
			"answer": tb.acceptAnyOffer,
			"sit":    func(t *rapid.T) { tb.doChecked(anyone.Draw(t, "player"), sit) },
			"come":   func(t *rapid.T) { tb.come(anyone.Draw(t, "player")) },
			"go":     func(t *rapid.T) { tb.goAway(anyone.Draw(t, "player")) },
			"wait":   func(t *rapid.T) { tb.wait(anyWait.Draw(t, "wait")) },
			"outage": func(t *rapid.T) {
				result := tb.state.game.result
				tb.outage(anyWait.Draw(t, "outage"))
				wantEqual(t, "the result after an outage", tb.state.game.result, result)
			},
			"replay": func(*rapid.T) { tb.checkReplay() },
			"":       func(*rapid.T) { tb.checkInvariants() },
		})
		tb.checkReplay()
	})
}

func setUnlessGiven(t *testing.T, name, value string) {
	given := false
	flag.Visit(func(f *flag.Flag) { given = given || f.Name == name })
	if given {
		return
	}
	if err := flag.Set(name, value); err != nil {
		t.Fatal(err)
	}
}

var (
	anyOptions = rapid.SampledFrom([]Options{
		{},
		{AskToSit: true},
		{Clock: clockOf(minute, second)},
		{Clock: &TimeControl{InitialMs: 5000, OpponentInitialMs: 90_000}, Variant: chess.Chess960},
		{Clock: clockOf(minute, 0), FEN: "4k3/P6p/8/8/8/8/7r/4K2R b K"},
		{Clock: clockOf(minute, 0), Computer: &Strength{Level: 1}, Color: "black"},
		{Clock: &TimeControl{DaysPerMove: 7}, AskToSit: true, Odds: RookOdds},
		{Clock: clockOf(minute, second), SameDevice: true, OpponentOdds: QueenOdds},
		{Exhibition: &Contestants{White: Strength{Level: 1}, Black: Strength{Depth: 1}}},
	})
	anyTerms = rapid.SampledFrom([]Terms{
		{},
		{Draw: true, NoShowMs: 5000},
		{Draw: true, Takeback: true, Pause: true, Rematch: true, Abort: true, NoShowAborts: true},
	})
	anyWait    = rapid.SampledFrom([]millis{1, 400, second, 9 * second, minute, 8 * day})
	anyCommand = rapid.Custom(func(t *rapid.T) Command {
		types := append(slices.Sorted(maps.Keys(kindsOf)), Propose, Propose, Propose, Propose)
		cmd := Command{Type: rapid.SampledFrom(types).Draw(t, "type"), UCI: "e2e4"}
		if kinds := kindsOf[cmd.Type]; kinds != nil {
			cmd.Kind = rapid.SampledFrom(kinds).Draw(t, "kind")
		}
		if cmd.Type == Request {
			cmd.Player = rapid.SampledFrom([]string{ann, bo, cy}).Draw(t, "asker")
		}
		return cmd
	})
)

// doChecked sends a command that may be refused, and checks what holds for every command.
func (tb *table) doChecked(player string, cmd Command) {
	tb.settle(tb.state.lagFor(player, &cmd))
	before, was := tb.state, fingerprint(&tb.state.game)
	if err := tb.do(player, cmd); err != nil {
		wantEqual(tb.t, "the state after a refusal", tb.state, before)
	}
	wantEqual(tb.t, "the earlier state's game", fingerprint(&before.game), was)
	if before.game.result != nil && before.game.id == tb.state.game.id {
		wantEqual(tb.t, "a finished game", fingerprint(&tb.state.game), was)
	}
}

func fingerprint(g *game) string {
	return fmt.Sprint(g.players, g.board.keys.all(), g.board.position.Key(), g.left, g.leftAfter.all(), describe(g.result))
}

func (tb *table) playAnyMove(t *rapid.T) {
	g := &tb.state.game
	if !g.isRunning() {
		t.Skip("no game is running")
	}
	position := g.board.position
	chosen := rapid.SampledFrom(position.LegalMoves()).Draw(t, "move")
	if g.mover().Computer != nil {
		tb.commit(NoReceipt, g.play(chosen, anyWait.Draw(t, "search time")))
		return
	}
	lag := time.Duration(rapid.IntRange(0, 900).Draw(t, "lag")) * time.Millisecond
	tb.doChecked(g.mover().Player, Command{Type: Play, UCI: position.UCI(chosen), Lag: lag})
}

func (tb *table) acceptAnyOffer(t *rapid.T) {
	if len(tb.state.offers) == 0 {
		t.Skip("nothing is offered")
	}
	standing := rapid.SampledFrom(tb.state.offers).Draw(t, "offer")
	tb.must(tb.state.seats[standing.By.Other()].Player, accept(standing.Kind))
}

func (tb *table) checkInvariants() {
	s, g := tb.state, &tb.state.game
	holds := func(rule string, ok bool) {
		if !ok {
			tb.t.Fatalf("broken: %s\n%s", rule, mustEncode(tb.view()))
		}
	}
	holds("nobody has both seats but on one device", s.hasFreeSeat() || (s.seats[0].Player == s.seats[1].Player) == g.isSameDevice())
	holds("no offer stands on one device", !g.isSameDevice() || len(s.offers) == 0)
	holds("a daily game is no countdown", !g.isDaily() || s.Countdown(&tb.facts) == 0)
	holds("a running game has both its players seated", g.status() != Playing || !s.hasFreeSeat() && s.seats == g.players)
	holds("a waiting game has a free seat and no moves", g.status() != Waiting || s.hasFreeSeat() && g.plies() == 0)
	holds("a game that is over on the board has a result", g.board.replay().Ending() == chess.Ongoing || g.result != nil)
	holds("only a running game is paused", !g.paused || g.status() == Playing)
	holds("the deadline is not past", s.Deadline(&tb.facts) >= tb.facts.Now)
	for i, standing := range s.offers {
		holds("a standing offer could be made now", s.mayOffer(standing.Kind, standing.By) == nil)
		holds("no offer stands twice", slices.Index(s.offers, standing) == i)
	}
	if terms := g.terms; terms != nil {
		holds("nobody else sits at an arranged game", !s.IsSeated(cy))
		holds("a game is called off only if its terms allow it", terms.Abort || g.result == nil || g.result.counts())
	}
	total := 0.0
	for _, points := range s.score {
		total += points
	}
	holds("each scored game gives one point to two players", total == float64(int(total)) && len(s.score)%2 == 0 && len(s.score) <= 2)
	if !g.isTimed() {
		return
	}
	holds("every ply has a clock reading", g.leftAfter.length == g.plies())
	for color, left := range g.clocks(&tb.facts) {
		most := g.players[color].Initial + millis(g.plies())*millis(g.control.IncrementMs)
		holds("a clock shows only time that was given", left >= 0 && left <= most)
	}
}

func (tb *table) checkReplay() {
	replayed := new(State)
	for _, data := range tb.log {
		e, err := DecodeEntry(data)
		if err == nil {
			err = replayed.apply(e)
		}
		if err != nil {
			tb.t.Fatalf("replaying %s: %v", data, err)
		}
	}
	byValue := cmp.Options{
		cmpopts.EquateComparable(chess.Position{}),
		cmp.Transformer("moves", trail[chess.Move].all), cmp.Transformer("keys", trail[uint64].all),
		cmp.Transformer("clocks", trail[millis].all), cmp.Transformer("receipts", trail[Receipt].all),
	}
	if diff := cmp.Diff(tb.state, replayed, cmp.AllowUnexported(State{}, household{}, requests{}, game{}, fixture{}, board{}, seeking{}), cmpopts.EquateEmpty(), byValue); diff != "" {
		tb.t.Fatalf("the replayed log differs from the live state:\n%s", diff)
	}
}
