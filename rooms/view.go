package rooms

import (
	"fmt"
	"maps"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
)

// namesByID holds people's names by id. Logs and archives hold only the ids.
type namesByID map[string]personName

// personName is what a person is called.
type personName struct {
	Text   string
	Former bool // they were erased, and Text is the server's stand-in
}

func (n namesByID) player(s seat) *Player {
	switch {
	case s.isFree():
		return nil
	case s.Computer == nil:
		return &Player{ID: s.Player, Name: n[s.Player].Text, Former: n[s.Player].Former}
	default:
		return &Player{ID: s.Player, Name: s.Computer.playerName(), Computer: true, Strength: *s.Computer}
	}
}

func (s *Strength) playerName() string {
	if s.Level == 0 {
		return fmt.Sprintf("Computer (depth %d)", s.Depth)
	}
	return fmt.Sprintf("Computer (%s)", ai.LevelName(s.Level))
}

// peopleIn returns the ids of the people in seats.
func peopleIn(seats [2]seat) []string {
	var ids []string
	for _, s := range seats {
		if s.isPerson() {
			ids = append(ids, s.Player)
		}
	}
	return ids
}

// people returns the ids of those whom the room's view names.
func (s *state) people() []string { return append(peopleIn(s.seats), peopleIn(s.game.players)...) }

func (s *state) view(seq int64, names namesByID, f *facts) *Room {
	room := &Room{
		Name: s.settings.Name, Private: s.settings.Private, Seq: seq,
		Spectators: s.attendance(f).spectators, Status: s.game.status(),
		White: s.seatView(chess.White, names, f), Black: s.seatView(chess.Black, names, f),
		Offers: append([]Offer{}, s.offers...), Paused: s.game.paused, Score: map[string]float64{},
		Game:        s.game.view(names, f),
		CustomStart: s.settings.FEN != "", FirstMoveInMs: optional(s.game.untilNoShow(f)),
	}
	maps.Copy(room.Score, s.score)
	if s.isExhibition() {
		room.Exhibition = &Exhibition{Director: s.settings.Director, PaceMs: int64(s.settings.Pace)}
	}
	return room
}

func (s *state) seatView(color chess.Color, names namesByID, f *facts) *Seat {
	seat := s.seats[color]
	if seat.isFree() {
		return nil
	}
	return &Seat{
		Player:          *names.player(seat),
		Online:          seat.Computer != nil || f.online(seat.Player),
		ClaimableInMs:   optional(s.untilClaimable(color, f)),
		ReplaceableInMs: optional(s.untilReplaceable(color, f)),
	}
}

// attendance is the part of a room's presence that watchers see.
type attendance struct {
	online     [2]bool
	spectators int
}

func (s *state) attendance(f *facts) attendance {
	var a attendance
	for _, visitor := range f.presence.Online {
		if color, seated := s.colorOf(visitor); seated {
			a.online[color] = true
		} else {
			a.spectators++
		}
	}
	return a
}

func (g *game) summary(names namesByID) GameSummary {
	position := g.board.Position()
	return GameSummary{
		ID: g.id, Status: g.status(), Variant: position.Variant(),
		White: names.player(g.players[chess.White]), Black: names.player(g.players[chess.Black]),
		TimeControl: gameTime(g.control, g.players),
		StartedAt:   optional(g.startedAt, g.startedAt != 0), EndedAt: optional(g.endedAt, g.result != nil),
		FEN: position.FEN(), Turn: position.Turn(), Plies: g.plies(), Result: g.result,
	}
}

func (g *game) view(names namesByID, f *facts) Game {
	position := g.board.Start()
	view := Game{
		GameSummary: g.summary(names), InitialFEN: position.FEN(), Check: g.board.Position().InCheck(),
		Moves: make([]Move, g.plies()), Legal: g.legal(), Clock: g.clockView(f), Opening: g.opening(),
	}
	for ply := range view.Moves {
		view.Moves[ply] = g.replay(&position, ply)
	}
	return view
}

// moveNews describes the game's last move, which was played from before.
func (g *game) moveNews(seq int64, before chess.Position, f *facts) *MoveNews {
	return &MoveNews{
		Seq: seq, Ply: g.plies(), Move: g.replay(&before, g.plies()-1),
		Legal: g.legal(), Clock: g.clockView(f), Opening: g.opening(),
		FirstMoveInMs: optional(g.untilNoShow(f)),
	}
}

// replay plays one of the game's plies on the position before it, and describes it.
func (g *game) replay(position *chess.Position, ply int) Move {
	move := g.board.Moves()[ply]
	view := Move{UCI: position.UCI(move), SAN: position.SAN(move)}
	position.Apply(move)
	view.FEN, view.Check = position.FEN(), position.InCheck()
	if g.isTimed() {
		view.ClockMs = optional(g.leftAfter[ply], true)
	}
	return view
}

func (g *game) legal() []string {
	if g.result != nil {
		return []string{}
	}
	var buffer [chess.MaxMoves]chess.Move
	position := g.board.Position()
	moves := position.AppendLegalMoves(buffer[:0])
	legal := make([]string, len(moves))
	for i, move := range moves {
		legal[i] = position.UCI(move)
	}
	return legal
}

func (g *game) clockView(f *facts) *Clock {
	if !g.isTimed() {
		return nil
	}
	left := g.clocks(f)
	clock := &Clock{WhiteMs: int64(left[chess.White]), BlackMs: int64(left[chess.Black])}
	if g.clockRuns() {
		clock.Running = new(g.turn())
	}
	return clock
}

func (g *game) opening() *Opening {
	opening, named := ai.OpeningOf(g.board)
	if !named {
		return nil
	}
	return &Opening{ECO: opening.ECO, Name: opening.Name}
}

func gameTime(control *TimeControl, seats [2]seat) *GameTime {
	if control == nil {
		return nil
	}
	return &GameTime{
		TimeControl:    *control,
		WhiteInitialMs: int64(seats[chess.White].Initial), BlackInitialMs: int64(seats[chess.Black].Initial),
	}
}

// optional is a time for the API: nil unless present.
func optional[T millis | instant](t T, present bool) *int64 {
	if !present {
		return nil
	}
	return new(int64(t))
}
