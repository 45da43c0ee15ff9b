package tournament

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/arranged"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms"
)

// cup is a tournament of the players p0, p1…, with a clock that the test moves.
type cup struct {
	*State
	t     *testing.T
	facts Facts
}

func need[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func newCup(t *testing.T, settings Settings, players int) *cup {
	c := &cup{t: t, facts: Facts{Now: time.UnixMilli(1_800_000_000_000), People: map[string]Person{"coach": {}}}}
	settings.Name = "Cup"
	c.State = need(New("cup", uuid.UUID{}, "coach", false, settings, &c.facts))(t)
	var join Join
	for range players {
		join.Players = append(join.Players, c.newPerson())
	}
	c.do(join)
	return c
}

// newPerson's names do not come in the order of joining.
func (c *cup) newPerson() string {
	n := len(c.facts.People) - 1
	id := fmt.Sprint("p", n)
	c.facts.People[id] = Person{Entrant: history.Entrant{Name: fmt.Sprintf("%c 王 %d", 'A'+n*7%26, n)}}
	return id
}

func (c *cup) do(command Command) {
	c.t.Helper()
	c.State = need(c.After(&c.facts, command))(c.t)
}

func (c *cup) refuses(command Command, want error) {
	c.t.Helper()
	if _, err := c.After(&c.facts, command); !errors.Is(err, want) {
		c.t.Fatalf("%T got %v, want %v", command, err, want)
	}
}

func (c *cup) next() Command { return StartRound(c.t.Context(), len(c.Rounds)+1, RoundRequest{}) }

func (c *cup) wait(d time.Duration) { c.facts.Now = c.facts.Now.Add(d) }

func (c *cup) outage(d time.Duration) {
	c.facts.Outages = append(c.facts.Outages, struct{ From, To time.Time }{c.facts.Now, c.facts.Now.Add(d)})
	c.wait(d)
}

// whiteWins ends every game at a time.
func (c *cup) whiteWins(at time.Time) Report {
	report := Report{Outcomes: map[string]arranged.Outcome{}}
	for _, game := range c.OpenGames() {
		report.Outcomes[game.ID] = arranged.Outcome{Stage: arranged.Played, Winner: new(chess.White), EndedAt: at}
	}
	return report
}

func (c *cup) sheet() *Sheet {
	c.t.Helper()
	names := Names{}
	for id, person := range c.facts.People {
		names[id] = rooms.Player{ID: id, Name: person.Name}
	}
	return need(c.Sheet(names))(c.t)
}

func (c *cup) view() View { return c.sheet().View(Caller{}, false, &c.facts) }

func TestAnOutageEatsNoneOfAnArenasTime(t *testing.T) {
	c := newCup(t, Settings{Format: pairing.ArenaFormat, DurationMs: 60_000}, 4)
	c.do(c.next())
	c.do(PairArena{"p0": true, "p1": true, "p2": true, "p3": true})
	c.wait(20 * time.Second)
	c.outage(time.Hour)
	same(t, "the time left", *c.view().TimeLeftMs, 40_000)
	c.do(Report{})
	c.wait(30 * time.Second)
	c.outage(time.Minute)
	c.do(Report{})
	same(t, "the time left after another", *c.view().TimeLeftMs, 10_000)

	c.wait(10 * time.Second)
	report := c.whiteWins(c.facts.Now)
	report.Outcomes[c.current()[1].Game] = arranged.Outcome{Stage: arranged.Played, EndedAt: c.facts.Now.Add(time.Millisecond)}
	c.wait(time.Second)
	c.outage(time.Hour) // too late to matter
	c.do(report)
	boards := c.view().Rounds[0].Boards
	same(t, "the status", c.Status(), Finished)
	same(t, "a game that ended in time", boards[0].Result, new(history.WhiteWins))
	same(t, "whether a later one is void", boards[1].Void, true)
}

func TestAnOutageEatsNoneOfAPause(t *testing.T) {
	c := newCup(t, Settings{Format: pairing.SwissFormat, Rounds: 2, PauseMs: 30_000}, 4)
	c.do(c.next())
	c.do(c.whiteWins(c.facts.Now))
	c.outage(time.Hour)
	c.wait(29 * time.Second)
	same(t, "whether the round is due", c.IsRoundDue(&c.facts), false)
	c.wait(time.Second)
	same(t, "whether it is due now", c.IsRoundDue(&c.facts), true)
}

func TestAResultThatAFailoverTookBackIsAwaitedAgain(t *testing.T) {
	c := newCup(t, Settings{Format: pairing.SwissFormat, Rounds: 1}, 4)
	c.do(c.next())
	first, last := c.whiteWins(c.facts.Now), c.whiteWins(c.facts.Now)
	delete(first.Outcomes, c.current()[1].Game)
	delete(last.Outcomes, c.current()[0].Game)
	c.do(first)
	last.Revived = c.CopiedGames()
	c.do(last)
	same(t, "the status", c.Status(), Playing)
	same(t, "the game that is awaited", c.OpenGames()[0].ID, c.current()[0].Game)
}

func TestARoundThatIsPairedAgainFindsItsGames(t *testing.T) {
	c := newCup(t, Settings{Format: pairing.SwissFormat, Rounds: 1}, 4)
	lost := need(c.After(&c.facts, c.next()))(t)
	c.wait(time.Minute)
	c.do(c.next())
	same(t, "the games", c.OpenGames(), lost.OpenGames())
}

func TestALatecomerIsSlottedInAndARenameMovesNobody(t *testing.T) {
	c := newCup(t, Settings{Format: pairing.SwissFormat, Rounds: 3}, 4) // A, H, O and V
	c.facts.People["p3"] = Person{Entrant: history.Entrant{Name: "V", Rating: 1600}}
	c.do(c.next())
	c.do(c.whiteWins(c.facts.Now))
	c.facts.People["p0"] = Person{Entrant: history.Entrant{Name: "Abe"}}
	c.facts.People["p2"] = Person{Entrant: history.Entrant{Name: "Zed"}}
	c.do(Join{Players: []string{c.newPerson()}}) // C
	c.do(c.next())
	same(t, "the start order", c.Order, []int{3, 0, 4, 1, 2})
}

func TestTheComputerPlaysWhoeverHasWaitedLongInAnArena(t *testing.T) {
	c := newCup(t, Settings{Format: pairing.ArenaFormat, DurationMs: 60_000, ComputerLevel: 2}, 2)
	c.do(c.next())
	c.do(PairArena{"p0": true})
	same(t, "the games at first", len(c.OpenGames()), 0)
	c.wait(pairing.ArenaPatience)
	c.do(PairArena{"p0": true})
	same(t, "the opponent", c.OpenGames()[0].Black, arranged.Side{Level: 2})
}

func TestOnlyGamesBetweenPeopleAreRated(t *testing.T) {
	c := newCup(t, Settings{Format: pairing.RoundRobinFormat, Rated: true, ComputerLevel: 1}, 5)
	c.do(c.next())
	c.do(c.whiteWins(c.facts.Now))
	c.do(EnterResult{Place{1, 2}, history.WhiteByForfeit})
	c.do(EnterResult{Place{1, 3}, history.Draw})
	_, h := c.RatedGames()
	same(t, "the rated games", h.Rounds, []history.Round{{c.current()[2].Board.Board}})
}

func TestARestartCallsBackNobodyWhoHasWithdrawn(t *testing.T) {
	c := newCup(t, Settings{Format: pairing.LadderFormat}, 2)
	c.do(c.next())
	c.do(Withdraw("p0"))
	c.refuses(Restart{Place{1, 1}, c.current()[0].Game}, ErrNotAllowed)
}

func TestANeglectedTournamentIsClearedAwayButNotForAnOutage(t *testing.T) {
	c := newCup(t, Settings{Format: pairing.LadderFormat}, 2)
	c.outage(2 * neglectTime)
	c.do(Report{})
	same(t, "whether it is gone", c.IsGone(), false)
	c.facts.Now = c.Deadline()
	c.do(Report{})
	same(t, "whether it is gone now", c.IsGone(), true)
}

func TestTheLargestTournamentFitsADocument(t *testing.T) {
	c := newCup(t, Settings{Format: pairing.LadderFormat}, history.MaxPlayers)
	c.refuses(Join{Players: []string{"one more"}}, ErrFull)
	longest := Board{
		Board: pairing.Board{Board: history.Board{White: 498, Black: 499, Result: history.Draw}, Why: pairing.Why{Meeting: pairing.ToPairEveryone, Higher: 499, Color: pairing.Alternated}},
		Game:  uuid.NewString(), Restarts: 100, Opened: true, Room: strings.Repeat("r", 60), Entered: true,
	}
	full := c.clone()
	for i := range full.Entrants {
		full.Entrants[i] = Entrant{ID: uuid.NewString(), NoDevice: true, Absent: true, Withdrawn: true, FreeAt: c.CreatedAt}
	}
	for range history.MaxRounds {
		full.Rounds = append(full.Rounds, Round{
			Apart:  slices.Repeat(pairing.Apart{{498, 499}}, maxApart+history.MaxPlayers),
			Boards: slices.Repeat([]Board{longest}, MaxBoards/history.MaxRounds),
		})
	}
	if size := len(need(json.Marshal(full))(t)); size > store.MaxDocBytes {
		t.Errorf("it takes %d bytes", size)
	}
	if err := full.checkRoomFor(1); !errors.Is(err, ErrFull) {
		t.Errorf("one more board got %v", err)
	}
}

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "-2": "'-2", "@x": "'@x", "＝1": "'＝1", "a;=1": "a;'=1", `"Bo", 陈`: `"Bo", 陈`, "مريم": "مريم", "Ann-Marie": "Ann-Marie",
	} {
		c := newCup(t, Settings{Format: pairing.LadderFormat}, 1)
		c.facts.People["p0"] = Person{Entrant: history.Entrant{Name: name}}
		rows := need(csv.NewReader(strings.NewReader(string(need(c.sheet().CSV())(t)))).ReadAll())(t)
		same(t, name, rows[1][1], want)
	}
}

func TestABriefViewDoesNotGrowWithTheField(t *testing.T) {
	size := func(players int) int {
		c := newCup(t, Settings{Format: pairing.LadderFormat}, players)
		c.do(c.next())
		return len(need(json.Marshal(c.sheet().View(Caller{Player: "p1"}, !c.IsSmall(), &c.facts)))(t))
	}
	if few, many := size(smallPlayers+2), size(200); many > few*11/10 {
		t.Errorf("a message has %d bytes with few players, and %d with many", few, many)
	}
}
