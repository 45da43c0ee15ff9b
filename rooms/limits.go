package rooms

import "time"

// The service's bounds. docs/limits.md lists them for hosts, with the referee's.
const (
	defaultGrace = time.Minute

	maxGamesOpen     = 50  // waiting or running, for one player
	maxDailyGames    = 30  // of those; they last for weeks, and must leave room for a game today
	maxComputerGames = 200 // being played through one node

	lobbyPageSize    = 50
	maxLobbyPageSize = 200
	gamesPageSize    = 30
)
