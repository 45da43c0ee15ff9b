package main

import (
	"fmt"

	"github.com/chessroom/chessroom/internal/dev/client"
)

// storedBots is what foundBots left to chance.
type storedBots struct {
	Owner, Bot client.Session
	Game, Room string // of the challenge that the bot accepted
}

// foundBots leaves a pupil's bot in a game, a bot with no owner, and challenges at each stage.
func foundBots(c *club, pages *survey) *storedBots {
	t, b := c.t, &storedBots{Owner: c.player("Quinn")}
	made := need(c.MakeBot(c.ctx, b.Owner, "Pawnstar"))(t)
	b.Bot = client.Session{Token: made.Token, Player: client.Player{ID: made.ID, Name: made.Name}}
	free := need(c.NewBot(c.ctx, "Rover"))(t)

	challenge := func(to client.Session, options string) string {
		body := fmt.Sprintf(`{"player":%q,"clock":{"daysPerMove":2},%s}`, to.Player.ID, options)
		return decode[struct{ ID string }](t, c.send(b.Owner, "POST /api/v1/challenges", body)).ID
	}
	b.Game = challenge(b.Bot, `"color":"black"`)
	b.Room = decode[struct{ Room string }](t, c.send(b.Bot, "POST /api/v1/challenges/"+b.Game+"/accept", "")).Room
	game := need(c.OpenBotGame(c.ctx, b.Bot, b.Game))(t)
	defer game.Close()
	if game.Write([]byte("e2e5")) == nil {
		t.Fatal("an illegal move was played")
	}
	succeed(t, game.Write([]byte("e2e4")))

	// These two lapse by the calendar, so no page of theirs is kept.
	c.send(free, "POST /api/challenge/"+challenge(free, `"variant":"chess960"`)+"/decline", `{"reason":"variant"}`)
	challenge(free, `"fen":"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"`)
	c.send(b.Owner, "PATCH /api/v1/me/challenges", `{"allowed":false}`)

	c.send(b.Owner, "GET /api/account", "") // This settles a person's username.
	pages.add(b.Owner, "/api/account", "/api/v1/me/bots", "/api/v1/me/bots/"+made.ID+"/mishaps", "/api/v1/me/challenges", "/api/v1/rooms/"+b.Room)
	pages.add(free, "/api/account", "/api/user/pawnstar")
	return b
}

// checkBots plays on in the bot's game.
func checkBots(c *club, b *storedBots) {
	owner := c.join(b.Owner, b.Room)
	owner.do(client.MoveCommand("", "e7e5", 1))
	c.send(b.Bot, "POST /api/bot/game/"+b.Game+"/move/g1f3", "")
	owner.await(hasPlies(3))
}
