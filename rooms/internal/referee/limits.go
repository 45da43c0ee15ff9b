package referee

import (
	"time"

	"github.com/chessroom/chessroom/internal/limits"
)

// Waits and bounds. docs/limits.md lists them for hosts.
const (
	second millis = 1000
	minute        = 60 * second
	hour          = 60 * minute
	day           = 24 * hour

	maxLag        = second / 2  // given back for one move, and so waited for at the flag
	comeback      = 10 * second // left out after an outage, until the player is back
	firstMoveWait = 5 * minute  // for each of a timed game's first two plies
	longAbsence   = 7 * day     // the grace while no clock runs
	consentLife   = 15 * minute // for which an absent player keeps their say in who sits down

	emptyRoomLife   = 30 * second // so that whoever left last still sees how the game ended
	publicRoomLife  = day
	privateRoomLife = 7 * day  // longer: nobody else wants its name, and a link may lie unread
	dailyRoomLife   = 30 * day // its players look in only now and then
	runningGameLife = 90 * day

	minInitial    = millis(limits.MinInitial / time.Millisecond)
	maxInitial    = millis(limits.MaxInitial / time.Millisecond)
	maxIncrement  = millis(limits.MaxIncrement / time.Millisecond)
	minNoShowWait = second
	maxNoShowWait = 30 * day
	maxPace       = 10 * second

	maxDaysPerMove = limits.MaxDaysPerMove

	maxPlies       = limits.MaxPlies
	maxOffers      = 200  // by one player in one game
	maxDirections  = 5000 // by an exhibition's director in one game
	maxRequests    = 100  // for a seat, after one game
	maxOwnRequests = 3    // of those, by one player
	maxGameID      = 64   // bytes
	maxTag         = 255  // bytes of an event or a round, as in the PGN standard
	maxCommandID   = 64   // bytes
)
