package director

import (
	"time"

	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/store/document"
)

// RatedTag finds the rated tournaments.
const RatedTag = "rated"

// A tournament mentions nobody, or each result would wake all that its players' own sockets follow.
const (
	listedTag  = "tournament:listed"
	playingTag = "tournament:playing"
	guestsTag  = "tournament:unfinished" // of those that no host made
)

// PlayerTag finds the tournaments that someone has organised or joined.
func PlayerTag(player string) string { return "tournament:of:" + player }

func seatedTag(player string) string     { return "tournament:seated:" + player }
func unfinishedTag(player string) string { return guestsTag + ":" + player }

// Kind is how a tournament is stored.
var Kind = document.Kind[tournament.State]{Name: "tournament", Index: func(s tournament.State) document.Index {
	return document.Index{Tags: tagsOf(&s), At: time.UnixMilli(s.CreatedAt), Due: dueOf(&s)}
}}

func tagsOf(s *tournament.State) (tags []string) {
	if s.Deleted {
		return nil
	}
	counted := !s.ByHost && s.Status() != tournament.Finished
	for tag, applies := range map[string]bool{
		RatedTag: s.Settings.Rated, listedTag: s.Settings.Listed, playingTag: s.Status() == tournament.Playing,
		guestsTag: counted, unfinishedTag(s.Organiser): counted,
	} {
		if applies {
			tags = append(tags, tag)
		}
	}
	for _, player := range s.People() {
		tags = append(tags, PlayerTag(player))
	}
	for _, player := range s.Seated() {
		tags = append(tags, seatedTag(player))
	}
	return tags
}

// dueOf leaves the node that made a change the time to follow it up, before another one takes over.
func dueOf(s *tournament.State) time.Time {
	if s.HasWork() {
		return time.UnixMilli(s.ChangedAt).Add(takeOverAfter)
	}
	return s.Deadline()
}
