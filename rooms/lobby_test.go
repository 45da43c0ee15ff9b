package rooms

import (
	"fmt"
	"strings"
	"testing"
)

// liveRoomNames follows the live lobby's cursors to its end.
func (n *testNode) liveRoomNames(limit int) string {
	n.t.Helper()
	var names []string
	for cursor := ""; ; {
		page, err := n.LiveLobby(n.t.Context(), cursor, limit)
		check(n.t, err)
		for _, room := range page.Rooms {
			names = append(names, room.Name)
		}
		if cursor = page.Next; cursor == "" {
			return strings.Join(names, ", ")
		}
	}
}

func TestTheLiveLobbyHasOnlyWhatIsWorthAVisit(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		game := func(name string) (white, black *guest) {
			white, black = startGame(a, b, Options{Name: &name})
			playOut(white, black, "e4 e5")
			return white, black
		}
		game("running")
		_, loser := game("just ended")
		loser.must(resign)
		_, loser = game("winner stays")
		loser.must(leave)
		a.host("Di", Options{Name: new("host away")}).Close()
		a.seek(a.player("Ed"), nil)
		white, _ := startGame(a, b, Options{Name: new("aborted")})
		white.must(Command{Type: Abort})
		for i := range 6 {
			white, black := game(fmt.Sprint("over ", i))
			if i%2 == 0 {
				black.must(leave)
			}
			white.Close()
			black.Close()
		}

		const want = "winner stays, running, just ended, host away"
		eventually(t, "everyone has gone", func() bool { return b.liveRoomNames(50) == want })
		for limit := 1; limit < 5; limit++ {
			wantEqual(t, fmt.Sprint("the rooms in pages of ", limit), a.liveRoomNames(limit), want)
		}
		live, err := a.LiveLobby(t.Context(), "", 0)
		check(t, err)
		wantEqual(t, "the first result", describe(&live.Rooms[0].Ended.Result), "white abandoned")
		wantEqual(t, "who left", live.Rooms[0].Ended.Black.Name, "Bo")
		wantEqual(t, "the running game's end", live.Rooms[1].Ended, nil)
		wantEqual(t, "the last result", describe(&live.Rooms[2].Ended.Result), "white resignation")

		whole, err := a.Lobby(t.Context(), "", 0)
		check(t, err)
		wantEqual(t, "the rooms that a program sees", len(whole.Rooms), 12)
	})
}

func TestAComputerMatchIsLiveWhileItsDirectorIsThere(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		weak := Strength{Level: 1}
		director := a.host("Ann", Options{Name: new("match"), Exhibition: &Contestants{White: weak, Black: weak}, PaceMs: 10 * second})
		eventually(t, "the match is listed", func() bool { return b.liveRoomNames(0) == "match" })
		director.Close()
		eventually(t, "the match is dropped", func() bool { return b.liveRoomNames(0) == "" })
	})
}
