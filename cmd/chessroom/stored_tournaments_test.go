package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/chessroom/chessroom/internal/dev/client"
)

// storedCups is what foundTournaments left to chance. Its players are in no other game.
type storedCups struct {
	Coach             client.Session
	Players           map[string]client.Session // by id
	Running, Finished string
	Ladder, Arena     string
}

type cupView struct {
	ID, Status string
	OpenBoards int
	Rounds     []struct {
		Boards []struct {
			White, Black client.Player
			Room, Result string
		}
	}
}

func (c *club) askTournaments(as client.Session, method, path, body string) cupView {
	c.t.Helper()
	return decode[cupView](c.t, c.send(as, method+" /api/v1/tournaments"+path, body))
}

func (c *club) awaitTournament(as client.Session, id string, done func(cupView) bool) cupView {
	c.t.Helper()
	for { // c.ctx bounds the wait.
		if view := c.askTournaments(as, http.MethodGet, "/"+id, ""); done(view) {
			return view
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// foundTournaments leaves one of each format: a round robin that was played on a real set, a Swiss with
// a game running, a ladder between two weeks, and an arena that has had a game.
func (p place) foundTournaments(c *club, pages *survey) *storedCups {
	code := strings.TrimSpace(p.run(c.t, "admin", "host-link"))
	code = code[strings.LastIndex(code, "=")+1:]
	cups := &storedCups{Players: map[string]client.Session{}}
	succeed(c.t, json.Unmarshal(need(c.Post(c.ctx, "/api/v1/sessions", []byte(`{"name":"Coach","hostCode":"`+code+`"}`)))(c.t), &cups.Coach))
	ask := func(method, path, body string) cupView { return c.askTournaments(cups.Coach, method, path, body) }

	cups.Finished = ask(http.MethodPost, "", `{"name":"Spring ♞","format":"roundRobin","rated":true}`).ID
	ask(http.MethodPost, "/"+cups.Finished+"/players", `{"names":["Eve","Femi"]}`)
	ask(http.MethodPut, "/"+cups.Finished+"/rounds/1", `{}`)
	ask(http.MethodPut, "/"+cups.Finished+"/rounds/1/boards/1", `{"result":"0-1"}`)

	cups.Running = ask(http.MethodPost, "", `{"name":"Autumn","format":"swiss","rounds":2,"clock":{"initialMs":1800000}}`).ID
	for _, name := range []string{"Gus", "Hana", "Ivo"} {
		player := c.player(name)
		cups.Players[player.Player.ID] = player
		c.askTournaments(player, http.MethodPost, "/"+cups.Running+"/players", `{}`)
	}
	ask(http.MethodPut, "/"+cups.Running+"/rounds/1", `{}`)
	board := c.awaitTournament(cups.Coach, cups.Running, func(v cupView) bool { return v.Rounds[0].Boards[0].Room != "" }).Rounds[0].Boards[0]
	c.join(cups.Players[board.White.ID], board.Room).do(client.MoveCommand("", "e2e4", 0))
	ask(http.MethodPatch, "/"+cups.Running+"/rounds/1/boards/1", `{"noShowMs":600000}`)

	cups.Ladder = foundLadder(ask)
	cups.Arena = foundArena(c, cups.Coach)
	for _, id := range []string{cups.Finished, cups.Running, cups.Ladder, cups.Arena} {
		pages.add(cups.Coach, "/api/v1/tournaments/"+id)
	}
	femi := ask(http.MethodGet, "/"+cups.Finished, "").Rounds[0].Boards[0].Black.ID
	pages.add(cups.Coach, "/api/v1/tournaments?show=all", "/api/v1/ratings", "/api/v1/players/"+femi+"/rating", "/api/v1/players/"+femi+"/results")
	return cups
}

func foundLadder(ask func(method, path, body string) cupView) (id string) {
	id = ask(http.MethodPost, "", `{"name":"Fridays","format":"ladder","overTheBoard":true,"listed":true,"closed":true}`).ID
	ask(http.MethodPost, "/"+id+"/players", `{"names":["Ria","Sam","Tom","Uma","Vik"]}`)
	boards := ask(http.MethodPut, "/"+id+"/rounds/1", `{}`).Rounds[0].Boards
	ask(http.MethodPut, "/"+id+"/rounds/1/boards/1", `{"result":"1/2-1/2"}`)
	ask(http.MethodPut, "/"+id+"/rounds/1/boards/2", `{"result":"+-"}`)
	ask(http.MethodPut, fmt.Sprintf("/%s/apart/%s/%s", id, boards[0].White.ID, boards[0].Black.ID), "")
	ask(http.MethodPut, "/"+id+"/rounds/2/byes/"+boards[0].White.ID, `{"result":"halfBye"}`)
	ask(http.MethodPatch, "/"+id+"/players/"+boards[1].White.ID, `{"absent":true}`)
	ask(http.MethodDelete, "/"+id+"/players/"+boards[1].Black.ID, "")
	return id
}

func foundArena(c *club, coach client.Session) (id string) {
	const settings = `{"name":"Blitz","format":"arena","durationMs":43200000,"streaks":true,"clock":{"initialMs":1800000}}`
	id = c.askTournaments(coach, http.MethodPost, "", settings).ID
	players := map[string]client.Session{}
	for _, name := range []string{"Wen", "Xia"} {
		player := c.player(name)
		players[player.Player.ID] = player
		c.askTournaments(player, http.MethodPost, "/"+id+"/players", `{}`)
		socket := need(c.Desk(player, id).Watch(c.ctx))(c.t) // An arena pairs those who are there.
		defer socket.Close()
	}
	c.askTournaments(coach, http.MethodPut, "/"+id+"/rounds/1", `{}`)
	c.awaitPage(coach, "/api/v1/tournaments/"+id, `"room"`)
	board := c.askTournaments(coach, http.MethodGet, "/"+id, "").Rounds[0].Boards[0]
	seats := table{c.join(players[board.White.ID], board.Room), c.join(players[board.Black.ID], board.Room)}
	seats.play(0, scholarsMate)
	for _, s := range seats {
		s.socket.Close()
	}
	c.awaitPage(coach, "/api/v1/tournaments/"+id, `"result":"1-0"`)
	return id
}

// checkTournaments finds all that foundTournaments made, and plays on.
func checkTournaments(c *club, cups *storedCups) {
	same(c.t, "the round robin", c.askTournaments(cups.Coach, http.MethodGet, "/"+cups.Finished, "").Status, "finished")
	mentions(c.t, c.page("/api/v1/tournaments/"+cups.Finished+"/csv"), "1,Femi,1,", "2,Eve,0,")
	mentions(c.t, c.pageAs(cups.Coach, "/api/v1/ratings"),
		`"name":"Femi","rating":{"value":1662,"games":1`, `"name":"Eve","rating":{"value":1338,"games":1`)

	board := c.askTournaments(cups.Coach, http.MethodGet, "/"+cups.Running, "").Rounds[0].Boards[0]
	white := c.join(cups.Players[board.White.ID], board.Room)
	same(c.t, "the tournament's game", white.room.Game.UCI(), []string{"e2e4"})
	white.do(client.Command{Type: "resign"})
	closed := c.awaitTournament(cups.Coach, cups.Running, func(v cupView) bool { return v.OpenBoards == 0 })
	same(c.t, "its result", closed.Rounds[0].Boards[0].Result, "0-1")
	same(c.t, "the next round's games", c.askTournaments(cups.Coach, http.MethodPut, "/"+cups.Running+"/rounds/2", `{}`).OpenBoards, 1)

	same(c.t, "the ladder's next games", c.askTournaments(cups.Coach, http.MethodPut, "/"+cups.Ladder+"/rounds/2", `{}`).OpenBoards, 1)
	same(c.t, "the arena", c.askTournaments(cups.Coach, http.MethodPost, "/"+cups.Arena+"/finish", "").Status, "finished")
}
