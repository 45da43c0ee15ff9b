package referee

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/chessroom/chessroom/chess"
)

// LobbyRoom is a room as the lobby lists it. Its status is Waiting whenever a seat is free.
type LobbyRoom struct {
	Name        string        `json:"name"`
	Status      Status        `json:"status"`
	Open        bool          `json:"open"` // a seat is free, and its host is there or has days to come back
	White       *Player       `json:"white"`
	Black       *Player       `json:"black"`
	Variant     chess.Variant `json:"variant"`
	TimeControl *GameTime     `json:"timeControl"`
	CustomStart bool          `json:"customStart"`
	Seeking     bool          `json:"seeking,omitempty"` // as in Room
	Ended       *LobbyGame    `json:"ended,omitempty"`   // the room's game, if it is over
}

// LobbyGame is a game that has ended. Its players may have left their seats since.
type LobbyGame struct {
	White  *Player `json:"white"`
	Black  *Player `json:"black"`
	Result Result  `json:"result"`
}

// listed is the stored form of a room's line in the lobby.
type listed struct {
	Settings settings    `json:"settings"`
	Seats    [2]seat     `json:"seats"`
	Deserted bool        `json:"deserted,omitempty"` // about to close, and not shown
	Seeking  bool        `json:"seeking,omitempty"`
	Ended    *listedGame `json:"ended,omitempty"`
}

type listedGame struct {
	Players [2]seat `json:"players"`
	Result  Result  `json:"result"`
}

// Listing is a public room's line in the lobby, as the store keeps it.
type Listing struct {
	Status Status // Waiting whenever a seat can be taken
	Since  time.Time
	Pool   string // empty unless quick pairing may fill the room
	Data   []byte
}

// ListingChange is next's line in the lobby, or nil if it is the same as that of s, which is nil
// for a new room.
func (s *State) ListingChange(next *State) *Listing {
	if next.settings.Private || s != nil && s.HasSameSeats(next) && s.game.status() == next.game.status() && s.pool() == next.pool() {
		return nil
	}
	status := Finished
	switch {
	case next.hasFreeSeat() && !next.IsDeserted() && !next.isArranged():
		status = Waiting
	case next.game.status() == Playing:
		status = Playing
	}
	line := listed{Settings: next.settings, Seats: next.seats, Deserted: next.IsDeserted(), Seeking: next.isSeeking()}
	if result := next.game.result; result != nil {
		line.Ended = &listedGame{Players: next.game.players, Result: *result}
	}
	since := next.changedAt
	if line.Seeking {
		since = next.seeking.since // A transfer that fails does not cost a place in the queue.
	}
	return &Listing{Status: status, Since: since.Time(), Pool: next.pool(), Data: mustEncode(line)}
}

// Attends reports whether the lobby counts the room as attended while player is in it.
func (s *State) Attends(player string) bool {
	return s.IsSeated(player) || s.isExhibition() && player == s.settings.Director
}

// LobbyLine is a listing's Data, read back.
type LobbyLine struct{ listed listed }

// ReadListing decodes a listing's Data. It returns nil for a room that is not to be shown.
func ReadListing(data []byte) (*LobbyLine, error) {
	var line LobbyLine
	if err := json.Unmarshal(data, &line.listed); err != nil || line.listed.Deserted {
		return nil, err
	}
	return &line, nil
}

// People returns the ids of those whom the line names.
func (l *LobbyLine) People() []string {
	people := peopleIn(l.listed.Seats)
	if ended := l.listed.Ended; ended != nil {
		people = append(people, peopleIn(ended.Players)...)
	}
	return people
}

// Waiter is the host of a line that is in a pool.
func (l *LobbyLine) Waiter(pool string) Waiter {
	seats := l.listed.Seats
	host := cmp.Or(seats[chess.White].Player, seats[chess.Black].Player)
	return Waiter{Room: l.listed.Settings.Name, Player: host, Pool: pool, Seeking: l.listed.Seeking}
}

// IsInvitation reports whether a waiting room was set up for a game that is yet to be played, and so
// is worth finding while its host is away.
func (l *LobbyLine) IsInvitation() bool { return l.listed.Ended == nil && !l.listed.Seeking }

// WasCalledOff reports whether the room's game ended without a result.
func (l *LobbyLine) WasCalledOff() bool {
	return l.listed.Ended != nil && !l.listed.Ended.Result.counts()
}

// View is the line as the lobby shows it. The store knows its status, and whether its host is there.
func (l *LobbyLine) View(status Status, open bool, names Names) LobbyRoom {
	settings, seats := l.listed.Settings, l.listed.Seats
	open = open || status == Waiting && settings.Clock.isDaily() && l.IsInvitation()
	room := LobbyRoom{
		Name: settings.Name, Status: status, Open: open,
		White: names.player(seats[chess.White]), Black: names.player(seats[chess.Black]),
		Variant: settings.Variant, TimeControl: gameTime(settings.Clock, seats), CustomStart: settings.hasCustomStart(seats),
		Seeking: l.listed.Seeking,
	}
	if g := l.listed.Ended; g != nil {
		room.Ended = &LobbyGame{White: names.player(g.Players[chess.White]), Black: names.player(g.Players[chess.Black]), Result: g.Result}
	}
	return room
}
