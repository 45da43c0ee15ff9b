package rooms

import "testing"

func TestTheComputerMovesFirstFromAFEN(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, _ *testNode) {
		host := a.host("Ann", Options{Color: "black", FEN: "8/5K1k/8/8/8/8/8/6Q1 w", Computer: &Strength{Depth: 1}})
		wantEqual(t, "private", host.room.Private, true)
		host.untilResult("white checkmate")
	})
}

func TestTheComputerMovesAfterARestartWithNobodyConnected(t *testing.T) {
	t.Parallel()
	where := onSQLite(t)
	first := startNode(t, where, nil)
	host := first.host("Ann", Options{Name: new("club"), Computer: &Strength{Level: 2}, PaceMs: 1500})
	host.must(move("e4"))
	check(t, first.Close())

	second := startNode(t, where, nil)
	eventually(t, "the computer has replied", func() bool { return second.room("club").Game.Plies == 2 })
}

func TestASearchStopsWhenItsMoveIsTakenBack(t *testing.T) {
	t.Parallel()
	n := startNode(t, onSQLite(t), nil)
	host := n.host("Ann", Options{FEN: "r1bqkb1r/1ppp1pp1/2n2n1p/p3p3/P3P3/2N2N1P/1PPP1PP1/R1BQKB1R w", Computer: &Strength{Depth: 30}})
	host.must(move("Rg1"))
	eventually(t, "it thinks", func() bool { return n.backend.Searches.Stats().Running == 1 })
	host.must(offer(Takeback))
	eventually(t, "it stops", func() bool { return n.backend.Searches.Stats().Running == 0 })
	wantEqual(t, "the plies", n.room(host.room.Name).Game.Plies, 0)
}

func TestAnExhibitionIsPlayedOnlyWhileWatched(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		director := a.host("Ann", Options{Exhibition: &Contestants{White: Strength{Level: 1}, Black: Strength{Level: 1}}, PaceMs: 200})
		name := director.room.Name
		director.untilPly(2)
		director.must(direct(Pause))
		plies := b.room(name).Game.Plies
		director.must(direct(Step))
		director.untilPly(plies + 1)
		director.must(direct(Resume))

		director.Close()
		eventually(t, "no node has the room in memory", func() bool { return a.Stats().Rooms+b.Stats().Rooms == 0 })
		plies = b.room(name).Game.Plies
		b.enter(name, "").untilPly(plies + 2)
	})
}

func TestPastTheLimitANewComputerGameIsRefused(t *testing.T) {
	t.Parallel()
	n := startNode(t, onSQLite(t), nil)
	opts := Options{Color: "white", Computer: &Strength{Level: 1}}
	var last *guest
	for range maxComputerGames {
		last = n.host("Ann", opts)
	}
	_, err := n.Create(t.Context(), last.player, opts)
	wantError(t, err, ErrUnavailable)
	last.must(resign)
	n.host("Bo", opts)
}
