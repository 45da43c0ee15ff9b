package referee

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/chessroom/chessroom/chess"
)

// archived is the stored form of a game that has ended. It does not name its room, whose name may
// be a secret.
type archived struct {
	Variant   chess.Variant `json:"variant"`
	FEN       string        `json:"fen"`
	Players   [2]seat       `json:"players"`
	Clock     *TimeControl  `json:"clock,omitempty"`
	Terms     *Terms        `json:"terms,omitempty"`
	Moves     string        `json:"moves"` // UCI, separated by spaces
	LeftAfter []millis      `json:"leftAfter,omitempty"`
	Left      [2]millis     `json:"left"`
	StartedAt Instant       `json:"startedAt"`
	EndedAt   Instant       `json:"endedAt"`
	Result    Result        `json:"result"`
}

func (g *game) archive() []byte {
	start := *g.board.start
	position, moves := start, make([]string, g.plies())
	for i, move := range g.board.moves.all() {
		moves[i] = position.UCI(move)
		position.Apply(move)
	}
	return mustEncode(archived{
		Variant: start.Variant(), FEN: start.FEN(), Players: g.players, Clock: g.control, Terms: g.terms,
		Moves: strings.Join(moves, " "), LeftAfter: g.leftAfter.all(), Left: g.left,
		StartedAt: g.startedAt, EndedAt: g.endedAt, Result: *g.result,
	})
}

func unarchive(record Record) (*game, error) {
	var a archived
	if err := json.Unmarshal(record.Data, &a); err != nil {
		return nil, err
	}
	board, err := parseBoard(a.FEN, a.Variant, a.Moves)
	if err != nil {
		return nil, err
	}
	if plies := board.moves.length; a.Clock != nil && len(a.LeftAfter) != plies {
		return nil, fmt.Errorf("%d plies have %d clock readings", plies, len(a.LeftAfter))
	}
	return &game{
		fixture: &fixture{id: record.ID, players: a.Players, control: a.Clock, terms: a.Terms},
		board:   board, result: &a.Result, startedAt: a.StartedAt, endedAt: a.EndedAt, left: a.Left, leftAfter: trailOf(a.LeftAfter),
	}, nil
}

// EndedGame is a game that was read back from its record.
type EndedGame struct{ game *game }

// ReadRecord decodes the record of a game that has ended.
func ReadRecord(record Record) (EndedGame, error) {
	g, err := unarchive(record)
	return EndedGame{g}, err
}

// People returns the keys of the names that the game needs.
func (e EndedGame) People() []string { return namedIn(e.game.players) }

// Summary is the game without its moves.
func (e EndedGame) Summary(names Names) GameSummary { return e.game.summary(names) }

// View is the whole game.
func (e EndedGame) View(names Names) Game { return e.game.view(names, new(Facts)) }

// Record is what the store keeps under a game's id.
type Record struct {
	ID      string
	Players []string // the people in whose lists it appears
	Room    string   // the room's key, until the game ends
	At      time.Time
	Data    []byte // the game itself, once it has ended
}

// RecordChanges are applied in order: Drop, then Put.
type RecordChanges struct{ Drop, Put []Record }

// record is what the store keeps under the id of the room's game.
func (s *State) record(key string) Record {
	record := Record{ID: s.game.id, Players: s.owners(), Room: key, At: s.changedAt.Time()}
	if s.game.status() == Finished {
		record.Room, record.At, record.Data = "", s.game.endedAt.Time(), s.game.archive()
	}
	return record
}

// owners are the people in whose lists the room's game appears.
func (s *State) owners() []string {
	if s.isExhibition() {
		return []string{s.settings.Director}
	}
	return peopleIn(s.game.players)
}

// RecordChanges is what going from s, which is nil for a new room, to next does to games' records.
func (s *State) RecordChanges(key string, next *State) RecordChanges {
	var changes RecordChanges
	sameGame := s != nil && s.game.id == next.game.id
	// A daily game's record is written again at each turn, which tells its players wherever they are.
	sameTurn := sameGame && (!next.game.isDaily() || s.game.waitsForSameMove(&next.game))
	if sameTurn && s.game.status() == next.game.status() && s.game.players == next.game.players {
		return changes
	}
	if s != nil && s.game.status() != Finished && (!sameGame || len(next.owners()) < len(s.owners())) {
		changes.Drop = []Record{s.record(key)}
	}
	changes.Put = []Record{next.record(key)}
	return changes
}

// LastRecordChanges is what closing the room does: a game in progress is kept as unfinished.
func (s *State) LastRecordChanges(key string, now Instant) (RecordChanges, error) {
	switch s.game.status() {
	case Waiting:
		return RecordChanges{Drop: []Record{s.record(key)}}, nil
	case Playing:
		end := &ended{Result: Result{Reason: Unfinished}, Left: s.game.left}
		last, err := s.After(&Entry{At: now, Events: eventList{end}})
		if err != nil {
			return RecordChanges{}, err
		}
		return s.RecordChanges(key, last), nil
	default:
		return RecordChanges{}, nil
	}
}
