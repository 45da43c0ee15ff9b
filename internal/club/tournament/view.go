package tournament

import (
	"fmt"
	"slices"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/club/standings"
	"github.com/chessroom/chessroom/rooms"
)

// A tournament is small while it has no more than these, and else has a brief form of its own.
const (
	smallPlayers = 40
	smallBoards  = 150
	briefLeaders = 10
)

// Names holds each of [State.People] by id.
type Names map[string]rooms.Player

// Sheet is a state with its names and standings. It is made once for a whole audience, and never changes.
type Sheet struct {
	state     *State
	organiser rooms.Player
	players   []rooms.Player // as in State.Entrants

	entrants  []EntrantView
	rounds    []RoundView
	tieBreaks []standings.Measure
	standings []Standing
	parts     map[string]*You
}

// Sheet works out all that people see of the state.
func (s *State) Sheet(names Names) (*Sheet, error) {
	n := s.numbering()
	table, err := s.table(n, s.history(n))
	if err != nil {
		return nil, err
	}
	sh := &Sheet{
		state: s, organiser: names[s.Organiser], tieBreaks: table.TieBreaks, parts: map[string]*You{},
		players: make([]rooms.Player, len(s.Entrants)), entrants: make([]EntrantView, len(s.Entrants)),
		rounds: make([]RoundView, len(s.Rounds)), standings: make([]Standing, len(table.Rows)),
	}
	for index, who := range n.entrant {
		e := s.Entrants[who]
		sh.players[who] = s.player(e, names)
		sh.entrants[index] = EntrantView{
			Player: sh.players[who], Named: e.ID == s.NamedID(sh.players[who].Name, 0),
			NoDevice: e.NoDevice, Absent: e.Absent, Withdrawn: e.Withdrawn, Bye: e.Bye,
		}
		if index < len(s.Order) {
			sh.entrants[index].Number = index + 1
		}
		sh.parts[e.ID] = &You{Entrant: &sh.entrants[index], Boards: []BoardView{}}
	}
	for r := range s.Rounds {
		sh.addRound(r)
	}
	for i, row := range table.Rows {
		sh.standings[i] = sh.standing(row)
		sh.parts[sh.standings[i].Player.ID].Standing = &sh.standings[i]
	}
	return sh, nil
}

func (s *State) player(e Entrant, names Names) rooms.Player {
	if !e.isComputer() {
		return names[e.ID]
	}
	level := s.computerLevel()
	return rooms.Player{ID: Computer, Name: fmt.Sprintf("Computer (%s)", ai.LevelName(level)), Computer: true, Strength: rooms.Strength{Level: level}}
}

func (sh *Sheet) addRound(r int) {
	s, round := sh.state, sh.state.Rounds[r]
	sh.rounds[r] = RoundView{Number: r + 1, StartedAt: round.StartedAt, Boards: make([]BoardView, len(round.Boards))}
	for i, b := range round.Boards {
		view := BoardView{
			Round: r + 1, Board: i + 1, White: sh.players[b.White], Why: Why{b.Why.Meeting, s.idOf(b.Why.Higher), b.Why.Color},
			Entered: b.Entered, Stopped: b.Stopped, Void: s.isVoid(b),
		}
		if !b.isBye() {
			view.Black = &sh.players[b.Black]
			view.OverTheBoard = b.Game == "" && (b.Result == history.Pending || b.Entered)
		}
		if b.Opened {
			view.Room, view.Game = b.Room, b.Game
		}
		if s.isOnScreen(b) {
			view.NoShowMs = b.NoShowMs
		}
		if b.Result != history.Pending {
			view.Result = &round.Boards[i].Result
		}
		sh.rounds[r].Boards[i] = view
		for _, who := range []int{b.White, b.Black} {
			if who != history.Nobody {
				part := sh.parts[s.idOf(who)]
				part.Boards = append(part.Boards, view)
			}
		}
	}
}

func (sh *Sheet) standing(row standings.Row) Standing {
	gap := func(g *standings.Gap) *Gap {
		if g == nil {
			return nil
		}
		return &Gap{sh.entrants[g.Neighbor].Player, g.By, g.Mine, g.Theirs}
	}
	e := sh.entrants[row.Player]
	line := Standing{
		Rank: row.Rank, Player: e.Player, Points: row.Points, TieBreaks: row.TieBreaks, Value: row.Value,
		Withdrawn: e.Withdrawn, Above: gap(row.Above), Below: gap(row.Below), Cells: make([]Cell, len(row.Cells)),
	}
	for i, cell := range row.Cells {
		line.Cells[i] = Cell{Outcome: cell.Outcome, Points: cell.Points}
		if cell.Opponent != history.Nobody {
			line.Cells[i].Opponent, line.Cells[i].Color = sh.entrants[cell.Opponent].ID, &row.Cells[i].Color
		}
	}
	return line
}

// Summary is the tournament as a list shows it.
func (s *State) Summary(organiser rooms.Player, f *Facts) Summary {
	sum := Summary{
		ID: s.ID, Name: s.Settings.Name, Format: s.Settings.Format, Status: s.Status(), Seq: s.Seq,
		Settings: s.Settings, Organiser: organiser, CreatedAt: s.CreatedAt, FinishedAt: s.FinishedAt,
		Round: len(s.Rounds), PlannedRounds: s.plannedRounds(), Stuck: s.Stuck,
	}
	if len(s.Rounds) > 0 {
		sum.StartedAt = s.Rounds[0].StartedAt
	}
	for _, e := range s.Entrants {
		if !e.Withdrawn && !e.isComputer() {
			sum.PlayerCount++
		}
	}
	for _, b := range s.current() {
		if s.isOpen(b) {
			sum.OpenBoards++
		}
	}
	if s.Timer.Runs() && s.isArena() {
		sum.TimeLeftMs = new(s.Timer.leftMs(f))
	} else if s.Timer.Runs() {
		sum.NextRoundInMs = new(s.Timer.leftMs(f))
	}
	return sum
}

// Caller is who is asking. The zero value has no session.
type Caller struct {
	Player string
	Host   bool
}

// IsOrganiser reports whether the caller may run the tournament.
func (s *State) IsOrganiser(c Caller) bool { return c.Host || c.Player == s.Organiser }

// IsSmall reports whether the whole view can be sent to everyone at every change.
func (s *State) IsSmall() bool {
	return len(s.Entrants) <= smallPlayers && s.boardCount() <= smallBoards
}

// State is what the sheet was made from. It must not be changed.
func (sh *Sheet) State() *State { return sh.state }

// View is the tournament as a caller sees it. It shares the sheet's lists.
func (sh *Sheet) View(c Caller, brief bool, f *Facts) View {
	s := sh.state
	v := View{
		Summary: s.Summary(sh.organiser, f), Brief: brief, You: You{Boards: []BoardView{}},
		Players: sh.entrants, Rounds: sh.rounds, TieBreaks: sh.tieBreaks, Standings: sh.standings,
	}
	if brief {
		v.Players, v.Rounds, v.Standings = v.Players[:0], v.Rounds[:0], v.Standings[:min(len(v.Standings), briefLeaders)]
	}
	if s.Settings.Format == pairing.SwissFormat && v.PlayerCount > 1 {
		v.Fit = FitOf(v.PlayerCount, s.Settings.Rounds)
	}
	if part := sh.parts[c.Player]; part != nil {
		v.You = *part
	}
	if v.You.Organiser = s.IsOrganiser(c); v.You.Organiser {
		for _, pair := range s.Apart {
			v.Apart = append(v.Apart, pair[:])
		}
	}
	return v
}

// FitOf judges a Swiss's number of rounds.
func FitOf(players, rounds int) *RoundsFit {
	verdict, most := pairing.SwissFit(players, rounds)
	return &RoundsFit{verdict, most}
}

// Call is where a player is wanted, or false if they have no part in a running tournament.
func (sh *Sheet) Call(player string) (Call, bool) {
	s, part := sh.state, sh.parts[player]
	if part == nil || s.Status() != Playing {
		return Call{}, false
	}
	call := Call{ID: s.ID, Name: s.Settings.Name, Format: s.Settings.Format, Absent: part.Entrant.Absent}
	if n := len(part.Boards); n > 0 && part.Boards[n-1].Round == len(s.Rounds) {
		call.Board = &part.Boards[n-1]
	}
	return call, !part.Entrant.Withdrawn || call.Board != nil && call.Board.Result == nil
}

// Preview shows the latest round of a state that is not to be stored.
func (sh *Sheet) Preview() Preview {
	s, last := sh.state, len(sh.rounds)-1
	boards, apart := slices.Clone(sh.rounds[last].Boards), s.keptApart()
	for i, b := range s.current() {
		if b.Why.Meeting != pairing.ByOrganiser || b.isBye() || s.isRoundRobin() {
			continue
		}
		boards[i].KeptApart = slices.Contains(apart, [2]int{b.White, b.Black}) || slices.Contains(apart, [2]int{b.Black, b.White})
		boards[i].Rematch = slices.ContainsFunc(sh.parts[s.idOf(b.White)].Standing.Cells, func(c Cell) bool {
			return c.Opponent == s.idOf(b.Black) && c.Outcome.Played()
		})
	}
	return Preview{Number: last + 1, Boards: boards, Digest: s.digest()}
}
