package history

// Points counts half-points.
type Points int

// What a round can earn.
const (
	HalfPoint Points = 1
	FullPoint Points = 2
)

// Float returns the points as people count them.
func (p Points) Float() float64 { return float64(p) / float64(FullPoint) }

// Result is how a board ended, as the API spells it.
type Result string

// The results of a board with two players.
const (
	Pending        Result = ""
	WhiteWins      Result = "1-0"
	BlackWins      Result = "0-1"
	Draw           Result = "1/2-1/2"
	WhiteByForfeit Result = "+-"
	BlackByForfeit Result = "-+"
	BothForfeit    Result = "--"
)

// The results of a board with one player.
const (
	Bye     Result = "bye"     // left over by the pairing, for a full point
	FullBye Result = "fullBye" // given by the organiser
	HalfBye Result = "halfBye"
	ZeroBye Result = "zeroBye" // the same as being on no board; also a round robin's rest
)

// Outcome is what a result means to one player.
type Outcome string

// The outcomes. The last four have no opponent.
const (
	Playing       Outcome = "playing"
	Won           Outcome = "won"
	Drew          Outcome = "drew"
	Lost          Outcome = "lost"
	WonByForfeit  Outcome = "wonByForfeit"
	LostByForfeit Outcome = "lostByForfeit"
	LeftOver      Outcome = "bye"
	GivenFull     Outcome = "fullBye"
	GivenHalf     Outcome = "halfBye"
	Absent        Outcome = "absent"
)

var (
	gameOutcomes = map[Result][2]Outcome{ // White's, then Black's
		Pending:        {Playing, Playing},
		WhiteWins:      {Won, Lost},
		BlackWins:      {Lost, Won},
		Draw:           {Drew, Drew},
		WhiteByForfeit: {WonByForfeit, LostByForfeit},
		BlackByForfeit: {LostByForfeit, WonByForfeit},
		BothForfeit:    {LostByForfeit, LostByForfeit},
	}
	byeOutcomes = map[Result]Outcome{Bye: LeftOver, FullBye: GivenFull, HalfBye: GivenHalf, ZeroBye: Absent}
)

// GameResult returns the result with these outcomes, or false if they do not fit together.
func GameResult(white, black Outcome) (Result, bool) {
	return keyOf(gameOutcomes, [2]Outcome{white, black})
}

// ByeResult returns the result with this outcome, or false if the outcome needs an opponent.
func ByeResult(outcome Outcome) (Result, bool) { return keyOf(byeOutcomes, outcome) }

func keyOf[V comparable](outcomes map[Result]V, want V) (Result, bool) {
	for result, v := range outcomes {
		if v == want {
			return result, true
		}
	}
	return Pending, false
}

// Points returns what the outcome earns.
func (o Outcome) Points() Points {
	switch o {
	case Won, WonByForfeit, LeftOver, GivenFull:
		return FullPoint
	case Drew, GivenHalf:
		return HalfPoint
	}
	return 0
}

// Played reports whether a game was played to its end. Only such a game gives a colour, counts as a
// meeting, or moves a rating.
func (o Outcome) Played() bool { return o == Won || o == Drew || o == Lost }
