package rooms

import "time"

// Waits and bounds. docs/limits.md lists them for hosts.
const (
	second millis = 1000
	minute        = 60 * second
	hour          = 60 * minute
	day           = 24 * hour

	defaultGrace = time.Minute

	maxLag        = second / 2  // given back for one move, and so waited for at the flag
	comeback      = 10 * second // left out after an outage, until the player is back
	firstMoveWait = 5 * minute  // for each of a timed game's first two plies
	longAbsence   = 7 * day     // the grace while no clock runs

	emptyRoomLife   = 30 * second // so that whoever left last still sees how the game ended
	publicRoomLife  = day
	privateRoomLife = 7 * day // longer: nobody else wants its name, and a link may lie unread
	runningGameLife = 90 * day

	minInitial   = second
	maxInitial   = day
	maxIncrement = hour
	maxPace      = 10 * second

	maxPlies         = 2000
	maxOffers        = 200  // by one player in one game
	maxDirections    = 5000 // by an exhibition's director in one game
	maxCommandID     = 64   // bytes
	maxGamesOpen     = 50   // waiting or running, for one player
	maxComputerGames = 200  // being played through one node

	lobbyPageSize    = 50
	maxLobbyPageSize = 200
	gamesPageSize    = 30
)
