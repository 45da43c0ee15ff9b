package rooms

import (
	"strings"
	"testing"
)

func TestNamesOnOneDeviceAreKeptUntilTheirPlayerIsErased(t *testing.T) {
	inEachStore(t, func(t *testing.T, newStore func(*testing.T) Location) {
		n := startNode(t, newStore(t), nil)
		_, err := n.Create(t.Context(), n.player("Cy"), Options{SameDevice: true, Names: &SideNames{Black: "a\nb"}})
		wantError(t, err, ErrBadRequest)

		both := n.host("Ann", Options{SameDevice: true, Names: &SideNames{Black: " Little Mia "}})
		playOut(both, both, "f3 e5 g4 Qh4")
		both.untilResult("black checkmate")
		first := both.room.Game.ID
		both.must(offer(Rematch))
		both.until("Mia has White", func() bool { return both.room.White.Name == "Little Mia" && both.room.Black.Name == "Ann" })

		n = startNode(t, n.restoredInto(newStore(t)), nil)
		list, err := n.Games(t.Context(), both.player, "")
		check(t, err)
		wantEqual(t, "the games listed", [2]int{len(list.Current), len(list.Ended)}, [2]int{1, 1})
		hasTags := func(tags string) bool {
			game, err := n.Game(t.Context(), first)
			check(t, err)
			return strings.Contains(string(game.PGN()), tags)
		}
		wantEqual(t, "both names in the PGN", hasTags("[White \"Ann\"]\n[Black \"Little Mia\"]"), true)

		check(t, n.backend.Store.ErasePlayer(t.Context(), both.player))
		eventually(t, "neither is named", func() bool { return hasTags("[White \"Former player\"]\n[Black \"Former player\"]") })
		left, err := n.backend.Aliases.Names(t.Context(), both.player)
		check(t, err)
		wantEqual(t, "the names still stored", len(left), 0)
	})
}
