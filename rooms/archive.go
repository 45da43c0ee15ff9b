package rooms

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/store"
)

// archived is the stored form of a game that has ended. It does not name its room, whose name may
// be a secret.
type archived struct {
	Variant   chess.Variant `json:"variant"`
	FEN       string        `json:"fen"`
	Players   [2]seat       `json:"players"`
	Clock     *TimeControl  `json:"clock,omitempty"`
	Moves     string        `json:"moves"` // UCI, separated by spaces
	LeftAfter []millis      `json:"leftAfter,omitempty"`
	Left      [2]millis     `json:"left"`
	StartedAt instant       `json:"startedAt"`
	EndedAt   instant       `json:"endedAt"`
	Result    Result        `json:"result"`
}

func (g *game) archive() []byte {
	start := g.board.Start()
	position, moves := start, make([]string, g.plies())
	for i, move := range g.board.Moves() {
		moves[i] = position.UCI(move)
		position.Apply(move)
	}
	return mustEncode(archived{
		Variant: start.Variant(), FEN: start.FEN(), Players: g.players, Clock: g.control,
		Moves: strings.Join(moves, " "), LeftAfter: g.leftAfter, Left: g.left,
		StartedAt: g.startedAt, EndedAt: g.endedAt, Result: *g.result,
	})
}

func unarchive(record store.Game) (*game, error) {
	var a archived
	if err := json.Unmarshal(record.Data, &a); err != nil {
		return nil, fmt.Errorf("game %s: %w", record.ID, err)
	}
	board, err := replayUCI(a.FEN, a.Variant, a.Moves)
	if err != nil {
		return nil, fmt.Errorf("game %s is damaged: %v", record.ID, err) //nolint:errorlint // Not the caller's bad input.
	}
	return &game{
		id: record.ID, players: a.Players, control: a.Clock, board: board, result: &a.Result,
		startedAt: a.StartedAt, endedAt: a.EndedAt, left: a.Left, leftAfter: a.LeftAfter,
	}, nil
}

func replayUCI(fen string, variant chess.Variant, moves string) (*chess.Game, error) {
	start, err := chess.ParseFEN(fen, variant)
	if err != nil {
		return nil, err
	}
	board := chess.NewGame(start)
	for uci := range strings.FieldsSeq(moves) {
		move, err := board.Position().ParseUCI(uci)
		if err != nil {
			return nil, err
		}
		board.Play(move)
	}
	return board, nil
}

// record is what the store keeps under the id of the room's game.
func (s *state) record(key string) store.Game {
	record := store.Game{ID: s.game.id, Players: s.owners(), Room: key, At: s.changedAt.time()}
	if s.game.status() == Finished {
		record.Room, record.At, record.Data = "", s.game.endedAt.time(), s.game.archive()
	}
	return record
}

// owners are the people in whose lists the room's game appears.
func (s *state) owners() []string {
	if s.isExhibition() {
		return []string{s.settings.Director}
	}
	return peopleIn(s.game.players)
}

// gameChanges is what going from s, which is nil for a new room, to next does to games' records.
func (s *state) gameChanges(key string, next *state) store.GameChanges {
	var changes store.GameChanges
	sameGame := s != nil && s.game.id == next.game.id
	if sameGame && s.game.status() == next.game.status() && slices.Equal(s.owners(), next.owners()) {
		return changes
	}
	if s != nil && s.game.status() != Finished && (!sameGame || len(next.owners()) < len(s.owners())) {
		changes.Drop = []store.Game{s.record(key)}
	}
	changes.Put = []store.Game{next.record(key)}
	return changes
}

// lastGameChanges is what closing the room does: a game in progress is kept as unfinished.
func (s *state) lastGameChanges(key string, now instant) (store.GameChanges, error) {
	switch s.game.status() {
	case Waiting:
		return store.GameChanges{Drop: []store.Game{s.record(key)}}, nil
	case Playing:
		end := &ended{Result: Result{Reason: Unfinished}, Left: s.game.left}
		last, err := s.after(&entry{At: now, Events: eventList{end}})
		return s.gameChanges(key, last), err
	default:
		return store.GameChanges{}, nil
	}
}
