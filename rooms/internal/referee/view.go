package referee

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
)

// Names holds people's names by id or [AliasID]. Logs and archives hold only the ids.
type Names map[string]Name

// Name is what a person is called.
type Name struct {
	Text   string
	Former bool // they were erased, and Text is the server's stand-in
	Bot    bool
	Barred bool // they were blocked or erased, and cannot come back
}

func (n Names) player(s seat) *Player {
	switch {
	case s.isFree():
		return nil
	case s.Computer == nil:
		name := n[s.Player]
		if s.Sharer.Alias != 0 {
			name = cmp.Or(n[AliasID(s.Player, s.Sharer.Alias)], name)
		}
		return &Player{ID: s.Player, Name: name.Text, Former: name.Former, Bot: name.Bot}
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
	return slices.Compact(ids)
}

// namedIn is peopleIn, with the aliases of those who share a device.
func namedIn(seats [2]seat) []string {
	ids := peopleIn(seats)
	for _, s := range seats {
		if s.Sharer.Alias != 0 {
			ids = append(ids, AliasID(s.Player, s.Sharer.Alias))
		}
	}
	return ids
}

// People returns the keys of the names that the room's view needs.
func (s *State) People() []string {
	return slices.Concat(peopleIn(s.seats), namedIn(s.game.players), s.requests.standing)
}

// View is the room as its watchers see it.
func (s *State) View(seq int64, names Names, f *Facts) *Room {
	room := &Room{
		Name: s.settings.Name, Private: s.settings.Private, Seq: seq,
		Spectators: s.Attendance(f).Spectators, Status: s.game.status(),
		White: s.seatView(chess.White, names, f), Black: s.seatView(chess.Black, names, f),
		Offers: append([]Offer{}, s.offers...), Paused: s.game.paused, Score: map[string]float64{},
		Game: s.game.view(names, f), Consent: s.consentView(names, f),
		Terms: s.settings.Terms, CustomStart: s.settings.hasCustomStart(s.seats), FirstMoveInMs: s.game.firstMoveIn(f),
	}
	if !s.game.isSameDevice() {
		maps.Copy(room.Score, s.score)
	}
	room.Seeking, room.MovedTo = s.isSeeking(), s.movedTo()
	if s.isExhibition() {
		room.Exhibition = &Exhibition{Director: s.settings.Director, PaceMs: int64(s.settings.Pace)}
	}
	return room
}

func (s *State) seatView(color chess.Color, names Names, f *Facts) *Seat {
	seat := s.seats[color]
	if seat.isFree() {
		return nil
	}
	online := seat.Computer != nil || f.online(seat.Player)
	view := &Seat{
		Player:          *names.player(seat),
		Online:          online,
		Expected:        !online && f.lastCameOrWent(seat.Player) == 0,
		ClaimableInMs:   s.claimableIn(color, f),
		ReplaceableInMs: s.replaceableIn(color, f),
	}
	if view.ClaimableInMs != nil || view.ReplaceableInMs != nil {
		view.HeldMs = int64(f.excuseLeft(seat.Player))
	}
	if seat.isShared() {
		view.Points = s.score[seat.scoreKey()]
	}
	if s.isRemoved(color, names) {
		view.Removed, view.ClaimableInMs = true, new(int64)
	}
	return view
}

// Attendance is the part of a room's presence that watchers see.
type Attendance struct {
	Online     [2]bool // by colour
	Spectators int
	Asking     int // for a seat
}

// Attendance counts who is there.
func (s *State) Attendance(f *Facts) Attendance {
	a := Attendance{Asking: len(s.asking(f))}
	for _, visitor := range f.Presence.Online {
		if color, seated := s.colorOf(visitor); seated {
			a.Online[color] = true // On one device, White's stands for both.
		} else {
			a.Spectators++
		}
	}
	return a
}

func (g *game) summary(names Names) GameSummary {
	position := &g.board.position
	summary := GameSummary{
		ID: g.id, Status: g.status(), Variant: position.Variant(),
		White: names.player(g.players[chess.White]), Black: names.player(g.players[chess.Black]),
		TimeControl: gameTime(g.control, g.players),
		StartedAt:   optional(g.startedAt, g.startedAt != 0), EndedAt: optional(g.endedAt, g.result != nil),
		FEN: position.FEN(), Turn: position.Turn(), Plies: g.plies(), Result: g.result, SameDevice: g.isSameDevice(),
	}
	if g.terms != nil {
		summary.Event, summary.Round = g.terms.Event, g.terms.Round
	}
	return summary
}

func (g *game) view(names Names, f *Facts) Game {
	position := *g.board.start
	view := Game{
		GameSummary: g.summary(names), InitialFEN: position.FEN(), Check: g.board.position.InCheck(),
		Moves: make([]Move, g.plies()), Legal: g.appendLegal(nil), Clock: g.clockView(f), Opening: g.board.opening,
	}
	for ply := range view.Moves {
		view.Moves[ply] = g.replay(&position, ply)
	}
	return view
}

// MoveTellsAll reports whether the move that e begins with, which led from before to s, is all that
// watchers need to hear.
func (s *State) MoveTellsAll(before *State, e *Entry, f *Facts) bool {
	clockStarted := s.game.clockRuns() && !before.game.clockRuns()
	graceBegan := clockStarted && (s.claimableIn(chess.White, f) != nil || s.claimableIn(chess.Black, f) != nil)
	return len(e.Events) == 1 && len(s.offers) == len(before.offers) && !graceBegan
}

// DescribeMove fills in the news of the move that has led from before to s. It reuses the list of
// legal moves that news has.
func (s *State) DescribeMove(news *MoveNews, seq int64, before *State, f *Facts) {
	g, position := &s.game, before.game.board.position
	*news = MoveNews{
		Seq: seq, Ply: g.plies(), Move: g.replay(&position, g.plies()-1),
		Legal: g.appendLegal(news.Legal[:0]), Clock: g.clockView(f), Opening: g.board.opening,
		FirstMoveInMs: g.firstMoveIn(f),
	}
}

// replay plays one of the game's plies on the position before it, and describes it.
func (g *game) replay(position *chess.Position, ply int) Move {
	move := g.board.moves.all()[ply]
	view := Move{UCI: position.UCI(move), SAN: position.SAN(move)}
	position.Apply(move)
	view.FEN, view.Check = position.FEN(), position.InCheck()
	if g.isTimed() {
		view.ClockMs = optional(g.leftAfter.all()[ply], true)
	}
	return view
}

// appendLegal adds the legal moves, in UCI. It never returns nil, which would be sent as null.
func (g *game) appendLegal(legal []string) []string {
	if g.result != nil {
		return []string{}
	}
	var buffer [chess.MaxMoves]chess.Move
	position := &g.board.position
	moves := position.AppendLegalMoves(buffer[:0])
	legal = slices.Grow(legal, max(1, len(moves)))
	for _, move := range moves {
		legal = append(legal, position.UCI(move))
	}
	return legal
}

func (g *game) clockView(f *Facts) *Clock {
	if !g.isTimed() {
		return nil
	}
	left := g.clocks(f)
	clock := &Clock{WhiteMs: int64(left[chess.White]), BlackMs: int64(left[chess.Black])}
	if g.clockRuns() {
		clock.Running, clock.HeldMs = new(g.turn()), int64(f.excuseLeft(g.mover().Player))
	}
	return clock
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
func optional[T millis | Instant](t T, present bool) *int64 {
	if !present {
		return nil
	}
	return new(int64(t))
}
