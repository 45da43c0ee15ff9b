package referee

import "github.com/chessroom/chessroom/chess"

// Glimpse is a room as a host sees it in a list.
type Glimpse struct {
	Name    string  `json:"name"`
	Private bool    `json:"private"`
	Status  Status  `json:"status"`
	White   *Player `json:"white"` // nil if the seat is free
	Black   *Player `json:"black"`
	Plies   int     `json:"plies"`
	// Damaged marks a room whose log cannot be read. Only its name is known.
	Damaged bool `json:"damaged,omitempty"`
	// Visitors are the ids of the players who are there, and an id for each visit without a session.
	Visitors []string `json:"-"`
}

// Glimpse costs the same however long the game is.
func (s *State) Glimpse(names Names, visitors []string) Glimpse {
	return Glimpse{
		Name: s.settings.Name, Private: s.settings.Private, Status: s.game.status(), Plies: s.game.plies(),
		White: names.player(s.seats[chess.White]), Black: names.player(s.seats[chess.Black]), Visitors: visitors,
	}
}
