package referee

// SpectatedGame is the id of the running game that player only watches, and else empty.
func (s *State) SpectatedGame(player string) string {
	if s.game.status() != Playing || s.IsSeated(player) {
		return ""
	}
	return s.game.id
}

// MayHear keeps what spectators say during a game from its players, until it is over. spectated is
// what [State.SpectatedGame] gave for the speaker.
func (s *State) MayHear(player, spectated string) bool {
	return spectated != s.game.id || s.game.status() == Finished || !s.IsSeated(player)
}
