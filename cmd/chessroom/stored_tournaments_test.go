package main

import (
	"encoding/json"
	"io"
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
}

type cupView struct {
	ID, Status string
	OpenBoards int
	Rounds     []struct {
		Boards []struct {
			White        client.Player
			Room, Result string
		}
	}
}

func (c *club) askTournaments(as client.Session, method, path, body string) (view cupView) {
	c.t.Helper()
	request := need(http.NewRequestWithContext(c.ctx, method, c.url+"/api/v1/tournaments"+path, strings.NewReader(body)))(c.t)
	request.Header.Set("Authorization", "Bearer "+as.Token)
	response, err := http.DefaultClient.Do(request)
	succeed(c.t, err)
	defer response.Body.Close()
	data := need(io.ReadAll(response.Body))(c.t)
	if response.StatusCode >= http.StatusBadRequest {
		c.t.Fatalf("%s %s: %s", method, path, data)
	}
	succeed(c.t, json.Unmarshal(data, &view))
	return view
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

// foundTournaments leaves a round robin that was played on a real set, and a Swiss with a game running.
func (p place) foundTournaments(c *club) *storedCups {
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
	return cups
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
}
