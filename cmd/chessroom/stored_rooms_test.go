package main

import (
	"fmt"
	"net/url"

	"github.com/chessroom/chessroom/internal/dev/client"
)

// storedRooms is what foundRooms left to chance. Its players are in no other game.
type storedRooms struct {
	Jo, Kit, Lu, Blocked client.Session
	Search               string // the room in which Lu waits for an opponent
}

func offer(kind string) client.Command  { return client.Command{Type: "offer", Kind: kind} }
func accept(kind string) client.Command { return client.Command{Type: "accept", Kind: kind} }

var resign = client.Command{Type: "resign"}

// foundRooms makes the sorts of room, and of player, that came with format 2.
func (p place) foundRooms(c *club, pages *survey) *storedRooms {
	r := &storedRooms{Jo: c.player("Jo"), Kit: c.player("Kit"), Lu: c.player("Lu"), Blocked: c.player("Max")}
	open := func(name, options string) *seat {
		c.send(r.Jo, "POST /api/v1/rooms", fmt.Sprintf(`{"name":%q,"color":"white",%s}`, name, options))
		pages.add(r.Jo, "/api/v1/rooms/"+name)
		return c.join(r.Jo, name)
	}
	start := func(black client.Session, name, options string) table {
		seats := table{open(name, options), c.join(black, name)}
		seats[1].do(client.Command{Type: "sit"})
		return seats
	}
	ended := func(s *seat) {
		s.await(func(room client.Room) bool { return room.Game.Result != nil })
		pages.add(r.Jo, "/api/v1/games/"+s.room.Game.ID)
	}

	daily := start(r.Kit, "Daily", `"clock":{"daysPerMove":3},"private":true`)
	daily.play(0, "e2e4")
	daily[0].do(client.Command{Type: "chat", Text: "Your move ♞"})

	odds := start(r.Kit, "Odds", `"odds":"queen","clock":{"initialMs":1800000,"incrementMs":2000,"opponentInitialMs":3600000}`)
	odds.play(0, "e2e4 e7e5 g1f3")
	odds[0].do(offer("draw"))
	odds[1].do(client.Command{Type: "decline", Kind: "draw"})
	for _, kind := range []string{"takeback", "pause", "resume", "pause"} {
		odds[0].do(offer(kind))
		odds[1].do(accept(kind))
	}

	left := start(r.Kit, "Left", `"variant":"chess960","askToSit":true,"pairing":false`)
	left.play(0, "e2e4 e7e5")
	left[1].do(client.Command{Type: "leave"})
	ended(left[0])
	c.join(r.Lu, "Left").do(client.Command{Type: "seat", Kind: "ask"})
	left[0].do(client.Command{Type: "seat", Kind: "refuse", Player: r.Lu.Player.ID})

	tablet := open("Tablet", `"sameDevice":true,"names":{"white":"Mia","black":"Noah"}`)
	table{tablet, tablet}.play(0, "f2f3 e7e5 g2g4 d8h4")
	ended(tablet)
	tablet.do(offer("rematch"))
	tablet.do(client.MoveCommand("", "d2d4", 0))

	open("Ending", `"fen":"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1","computer":{"depth":2}`)

	show := open("Exhibition", `"exhibition":{"white":{"level":1},"black":{"depth":1}},"paceMs":5000`)
	show.do(client.Command{Type: "direct", Kind: "pause"})
	show.do(client.Command{Type: "direct", Kind: "pace", PaceMs: 100})
	plies := len(show.room.Game.Moves)
	show.do(client.Command{Type: "direct", Kind: "step"})
	show.await(hasPlies(plies + 1))

	erased := c.player("Nobody")
	gone := start(erased, "Erased", `"private":true`)
	gone.play(0, "e2e4 e7e5")
	gone[1].do(resign)
	ended(gone[0])
	p.run(c.t, "admin", "erase", erased.Player.ID)
	p.run(c.t, "admin", "block", r.Blocked.Player.ID)

	seek := func(as client.Session, minutes int) string {
		body := fmt.Sprintf(`{"follow":true,"clock":{"initialMs":%d}}`, minutes*60_000)
		return decode[client.Room](c.t, c.send(as, "POST /api/v1/pairings", body)).Name
	}
	r.Search = seek(r.Lu, 45)
	for _, s := range []*seat{c.join(r.Jo, seek(r.Jo, 60)), c.join(r.Kit, seek(r.Kit, 60))} { // One is moved to the other's room.
		s.await(func(room client.Room) bool { return room.Status == "playing" || room.White == nil && room.Black == nil })
	}
	pages.add(r.Lu, "/api/v1/rooms/"+url.PathEscape(r.Search))
	pages.add(r.Jo, "/api/v1/me", "/api/v1/me/games")
	return r
}

// checkRooms plays on in the rooms that foundRooms made.
func checkRooms(c *club, r *storedRooms, hasChat bool) {
	t := c.t
	daily := c.join(r.Kit, "Daily")
	for heard := !hasChat; !heard; {
		heard = daily.next().Text == "Your move ♞"
	}
	daily.do(client.MoveCommand("", "e7e5", 1))

	odds := table{c.join(r.Jo, "Odds"), c.join(r.Kit, "Odds")}
	odds[0].do(offer("resume"))
	odds[1].do(accept("resume"))
	odds.play(2, "b1c3")

	host := c.join(r.Jo, "Left")
	c.join(r.Lu, "Left").do(client.Command{Type: "seat", Kind: "ask"})
	host.do(client.Command{Type: "seat", Kind: "admit", Player: r.Lu.Player.ID})
	same(t, "the room with a newcomer", c.room("Left").Status, "playing")

	c.join(r.Jo, "Tablet").do(client.MoveCommand("", "d7d5", 1))

	ending := c.join(r.Jo, "Ending")
	ending.do(client.MoveCommand("", "e2e4", 0))
	ending.await(hasPlies(2))

	show := c.join(r.Jo, "Exhibition")
	plies := len(show.room.Game.Moves)
	show.do(client.Command{Type: "direct", Kind: "step"})
	show.await(hasPlies(plies + 1))

	mentions(t, string(c.send(r.Lu, "POST /api/v1/pairings", `{"follow":true,"clock":{"initialMs":2700000}}`)), r.Search)
	_, err := c.CurrentGames(c.ctx, r.Blocked)
	same(t, "a blocked player's answer", client.Code(err), "blocked")
}
