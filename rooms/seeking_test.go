package rooms

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chessroom/chessroom/internal/store"
)

var rapid = clockOf(15*minute, 10*second)

// seek has a player look for an opponent, and returns the room in which they are to wait.
func (n *testNode) seek(player string, clock *TimeControl) string {
	n.t.Helper()
	room, err := n.Seek(n.t.Context(), player, clock)
	check(n.t, err)
	return room.Name
}

// untilPaired returns the name of the room in which a seeker has been given a game.
func (g *guest) untilPaired() string {
	g.t.Helper()
	g.until("an opponent is found", func() bool { return !g.room.Seeking })
	if g.room.MovedTo != "" {
		return g.room.MovedTo
	}
	return g.room.Name
}

// wantOnlyGame fails unless all that a player has open is one game in room.
func (n *testNode) wantOnlyGame(player, room string, status Status) {
	n.t.Helper()
	games, err := n.Games(n.t.Context(), player, "")
	check(n.t, err)
	if c := games.Current; len(c) != 1 || c[0].Room != room || c[0].Status != status {
		n.t.Fatalf("want one %s game in %q, have %s", status, room, asJSON(n.t, c))
	}
}

func TestTwoWhoWaitApartMeetOnceBothAreOnline(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		ann, bo := a.player("Ann"), b.player("Bo")
		annsRoom := a.seek(ann, rapid)
		a.enter(annsRoom, ann).Close()
		eventually(t, "Ann is away", func() bool { return len(b.waiting()) == 0 })
		boWaits := b.enter(b.seek(bo, rapid), bo)
		check(t, b.matchSeekers(t.Context()))
		b.wantOnlyGame(bo, boWaits.room.Name, Waiting)

		room := a.enter(annsRoom, ann).untilPaired()
		wantEqual(t, "Bo's room", boWaits.untilPaired(), room)
		a.wantOnlyGame(ann, room, Playing)
		b.wantOnlyGame(bo, room, Playing)
		wantEqual(t, "the room that a second tap gives", b.seek(bo, rapid), room)
	})
}

func (n *testNode) waiting() (rooms []string) {
	n.t.Helper()
	hosts, err := n.waitingHosts(n.t.Context())
	check(n.t, err)
	for _, host := range hosts {
		rooms = append(rooms, host.Room)
	}
	return rooms
}

func TestACrowdThatTapsTwiceGetsOneGameEach(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		const crowd = 31
		nodes := [2]*testNode{a, b}
		players, taps := make([]string, crowd), make([][2]string, crowd)
		var race sync.WaitGroup
		for i := range players {
			players[i] = a.player("Sam")
			for tap, n := range nodes {
				race.Go(func() {
					room, err := n.Seek(t.Context(), players[i], rapid)
					if err != nil {
						t.Error(err)
						return
					}
					taps[i][tap] = room.Name
				})
			}
		}
		race.Wait()
		for i, player := range players {
			wantEqual(t, "the room of the second tap", taps[i][1], taps[i][0])
			nodes[i%2].enter(taps[i][0], player)
			race.Go(func() { _ = nodes[i%2].matchSeekers(t.Context()) }) // Rivals to the nodes' own rounds.
		}
		race.Wait()

		var lobby *Lobby
		eventually(t, "all but one are playing", func() bool {
			var err error
			lobby, err = a.Lobby(t.Context(), "", 0)
			check(t, err)
			return len(lobby.Rooms) == crowd/2+1 && lobby.Rooms[1].Status == Playing
		})
		seated := 0
		for _, room := range lobby.Rooms {
			for _, player := range []*Player{room.White, room.Black} {
				if player != nil {
					b.wantOnlyGame(player.ID, room.Name, room.Status)
					seated++
				}
			}
		}
		wantEqual(t, "the players with a seat", seated, crowd)
	})
}

func TestAPlayerHasOneSearch(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		ann := a.player("Ann")
		first := a.seek(ann, rapid)
		check(t, a.backend.Store.DropTicket(t.Context(), "seeking:"+ann, first)) // as time would
		wantEqual(t, "the room for the same clock", b.seek(ann, rapid), first)

		untimed := b.seek(ann, nil)
		a.wantOnlyGame(ann, untimed, Waiting)
		a.enter(untimed, ann).must(leave)
		a.wantOnlyGame(ann, a.seek(ann, nil), Waiting)
	})
}

func TestPairingMovesNoProgramAndFillsNoFriendsRoom(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *testNode) {
		forAFriend := a.host("Ann", Options{Clock: rapid, Pairing: new(false)})
		bo := b.player("Bo")
		boWaits := b.enter(b.seek(bo, rapid), bo)
		program := a.host("Program", Options{Clock: rapid})
		wantEqual(t, "Bo's room", boWaits.untilPaired(), program.room.Name)

		cy := b.player("Cy")
		paired, err := b.Pair(t.Context(), cy, rapid)
		check(t, err)
		wantEqual(t, "the status of Cy's room", paired.Status, Waiting)
		b.enter(paired.Name, cy)
		a.host("Another program", Options{Clock: rapid})
		eventually(t, "both are listed", func() bool { return len(a.waiting()) == 2 })
		check(t, a.matchSeekers(t.Context()))
		wantEqual(t, "the programs that wait", len(a.waiting()), 2)

		b.enter(forAFriend.room.Name, b.player("Friend")).must(sit)
	})
}

// mortal is a store through which a node dies just after it has stored some event.
type mortal struct {
	store.Store
	lastEvent string
	dead      *atomic.Bool
}

func (m mortal) Append(ctx context.Context, change store.Change) error {
	if m.dead.Load() {
		return errors.New("the node is dead")
	}
	err := m.Store.Append(ctx, change)
	if err == nil && strings.Contains(string(change.Entry.Data), `{"`+m.lastEvent+`":`) {
		m.dead.Store(true)
	}
	return err
}

func TestATransferOutlivesItsNode(t *testing.T) {
	t.Parallel()
	for storeName, at := range map[string]func(*testing.T) Location{"sqlite": onSQLite, "redis": onRedis} {
		for _, lastEvent := range []string{"transferBegan", "seated"} {
			t.Run(storeName+" after "+lastEvent, func(t *testing.T) {
				t.Parallel()
				where, dead := at(t), new(atomic.Bool)
				dying := startNode(t, where, func(s store.Store) store.Store { return mortal{s, lastEvent, dead} })
				host, seeker := interruptTransfer(dying, dead)
				check(t, dying.Close())

				next := startNode(t, where, nil)
				eventually(t, "the transfer ends", func() bool { return next.room(seeker.room.Name).MovedTo != "" })
				next.wantOnlyGame(seeker.player, host.room.Name, Playing)
				next.wantOnlyGame(host.player, host.room.Name, Playing)
			})
		}
	}
}

// interruptTransfer has Bo set out for Ann's room through a mortal node.
func interruptTransfer(n *testNode, dead *atomic.Bool) (host, seeker *guest) {
	n.t.Helper()
	host, bo := n.host("Ann", Options{Clock: rapid}), n.player("Bo")
	seeker = n.enter(n.seek(bo, rapid), bo)
	eventually(n.t, "the node dies", dead.Load)
	return host, seeker
}

// detained is a store in which no seeker arrives, though a person can still sit down by a command.
type detained struct{ store.Store }

func (d detained) Append(ctx context.Context, change store.Change) error {
	if entry := string(change.Entry.Data); strings.Contains(entry, `"seated"`) && !strings.Contains(entry, `"receipt"`) {
		return errors.New("the room is out of reach")
	}
	return d.Store.Append(ctx, change)
}

func TestASeekerWhoIsBeatenToTheSeatWaitsOn(t *testing.T) {
	t.Parallel()
	n := startNode(t, onSQLite(t), func(s store.Store) store.Store { return detained{s} })
	n.host("Ann", Options{Name: new("club"), Clock: rapid})
	bo := n.player("Bo")
	seeker := n.enter(n.seek(bo, rapid), bo)
	seeker.until("the transfer begins", func() bool { return seeker.room.Seq > 1 })

	wantError(t, seeker.do(leave), ErrNotAllowed)
	wantError(t, n.enter(seeker.room.Name, n.player("Di")).do(sit), ErrRoomFull)
	n.enter("club", n.player("Cy")).must(sit)
	eventually(t, "Bo is back in the pool", func() bool { return len(n.waiting()) == 1 })
	n.wantOnlyGame(bo, seeker.room.Name, Waiting)
	seeker.must(leave)
}
