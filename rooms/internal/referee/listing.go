package referee

import (
	"encoding/json"
	"time"

	"github.com/chessroom/chessroom/chess"
)

// LobbyRoom is a room as the lobby lists it. Its status is Waiting whenever a seat is free.
type LobbyRoom struct {
	Name        string        `json:"name"`
	Status      Status        `json:"status"`
	Open        bool          `json:"open"` // a seat is free and its host is there
	White       *Player       `json:"white"`
	Black       *Player       `json:"black"`
	Variant     chess.Variant `json:"variant"`
	TimeControl *GameTime     `json:"timeControl"`
	CustomStart bool          `json:"customStart"`
}

// listed is the stored form of a room's line in the lobby.
type listed struct {
	Settings settings `json:"settings"`
	Seats    [2]seat  `json:"seats"`
	Deserted bool     `json:"deserted,omitempty"` // about to close, and not shown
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
	if next.settings.Private || s != nil && s.HasSameSeats(next) && s.game.status() == next.game.status() {
		return nil
	}
	status := Finished
	switch {
	case next.hasFreeSeat() && !next.IsDeserted() && !next.isArranged():
		status = Waiting
	case next.game.status() == Playing:
		status = Playing
	}
	return &Listing{
		Status: status, Since: next.changedAt.Time(), Pool: next.pool(),
		Data: mustEncode(listed{Settings: next.settings, Seats: next.seats, Deserted: next.IsDeserted()}),
	}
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
func (l *LobbyLine) People() []string { return peopleIn(l.listed.Seats) }

// View is the line as the lobby shows it. The store knows its status, and whether its host is there.
func (l *LobbyLine) View(status Status, open bool, names Names) LobbyRoom {
	settings, seats := l.listed.Settings, l.listed.Seats
	return LobbyRoom{
		Name: settings.Name, Status: status, Open: open,
		White: names.player(seats[chess.White]), Black: names.player(seats[chess.Black]),
		Variant: settings.Variant, TimeControl: gameTime(settings.Clock, seats), CustomStart: settings.FEN != "",
	}
}
