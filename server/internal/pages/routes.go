package pages

// Routes all serve index.html, whose script reads the address.
var Routes = []string{
	"/", "/room/:name", "/game/:id", "/games", "/transfer", "/analysis", "/import", "/think", "/watch",
	"/learn", "/club", "/tools",
	"/lessons", "/lessons/:id",
	"/host", "/host/:section",
	"/puzzles", "/progress", "/progress/:id",
	"/sets", "/sets/:id", "/host/sets/:id", "/host/position",
	"/bots", "/challenge",
	"/cards", "/door",
	"/tournaments", "/tournaments/new", "/tournament/:id",
	"/wall", "/tournament/:id/wall", "/player/:id", "/ratings",
}
