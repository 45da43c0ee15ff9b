package server

import (
	"fmt"
	"net/http"
	"testing"
)

func TestATournamentsWallFromJoiningToThePodium(t *testing.T) {
	onEachCluster(t, func(t *testing.T, a, b *testNode) {
		cup := a.player("Coach").organise(`{"name":"Cup","format":"swiss","rounds":1,"clock":{"initialMs":600000,"incrementMs":0}}`)
		wall := b.anonymous().open(cup.path + "/wall/ws")
		wall.await(`{"type":"wall","panel":{"tournament":{"name":"Cup","status":"open"}},"order":[]}`)
		cup.enter(a.players("Ann", "Bo", "Cy", "Dee", "Eve")...)
		wall.await(`{"panel":{"joined":[{"name":"Ann"},{"name":"Bo"},{"name":"Cy"},{"name":"Dee"},{"name":"Eve"}]}}`)

		cup.put("/rounds/1", `{}`)
		wall.await(`{"panel":{"byes":[{"name":"Eve"}]},"order":["1.1","1.2"],"boards":[{"number":1},{"number":2}]}`)
		first := cup.awaitBoard(1, 1, `{}`)
		cup.awaitBoard(1, 2, `{}`)
		cup.send(http.MethodPatch, "/rounds/1/boards/2", `{"overTheBoard":true}`).hasStatus(http.StatusOK)
		eventually(t, "the wall has the real set", func() bool { return wall.shown("1.2").matches(`{"overTheBoard":true}`) })

		game := cup.sitAt(first)
		game.play("f2f3 e7e5")
		eventually(t, "the wall has the moves", func() bool {
			return wall.shown("1.1").matches(`{"diagram":{"lastMove":"e7e5","clock":{"running":"white"}}}`)
		})
		a.anonymous().get(roomPath(first.text("room"))).is(http.StatusOK, `{"spectators":0}`)
		game.play("g2g4 d8h4")
		wall.await(`{"panel":{"results":[{"id":"1.1","result":"0-1"}]}}`)
		cup.put("/rounds/1/boards/1", `{"result":"1/2-1/2"}`)
		wall.await(`{"panel":{"results":[{"id":"1.1","result":"1/2-1/2"}]}}`)

		// A wall that is opened after the room has gone still has the last position.
		a.host("Host").request(http.MethodDelete, "/api/v1/host/rooms/"+first.text("room"), "").hasStatus(http.StatusNoContent)
		if a != b {
			a.anonymous().open(cup.path + "/wall/ws").await(`{"boards":[{"result":"1/2-1/2","diagram":` +
				`{"fen":"rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3"}},{"overTheBoard":true}]}`)
		}

		cup.put("/rounds/1/boards/2", `{"result":"1-0"}`)
		end := wall.await(`{"panel":{"tournament":{"status":"finished"},"results":[{"id":"1.2"},{"id":"1.1"}]},"order":[]}`)
		partOf(end, "panel.standings.0").has(`{"rank":1,"points":1}`)
		omits(t, wall.transcript(), first.text("room"), first.text("game"))

		cup.send(http.MethodDelete, "", "").hasStatus(http.StatusNoContent)
		wall.awaitClose(closeRoomGone)
		b.anonymous().get(cup.path+"/wall").fails(http.StatusNotFound, "tournament_not_found")
	})
}

// shown returns the latest that a wall has said of a board.
func (k *testSocket) shown(id string) doc {
	board := doc{t: k.t}
	for _, m := range k.history() {
		boards, _ := m.at("boards").([]any)
		for i := range boards {
			if one := partOf(m, fmt.Sprint("boards.", i)); one.at("id") == id {
				board = one
			}
		}
	}
	return board
}

func TestWatchingTheWallIsNotBeingThereToPlay(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	all := n.players("Ann", "Bo", "Cy")
	cup := n.player("Coach").organise(`{"name":"Blitz","format":"arena","durationMs":600000}`, all...)
	wall := all[0].open(cup.path + "/wall/ws")
	all[1].open("/api/v1/me/ws")
	all[2].open("/api/v1/me/ws")
	cup.put("/rounds/1", `{}`)

	omits(t, fmt.Sprint(wall.await(`{"order":["1.1"]}`).at("boards")), "Ann")
	cup.organiser.get(cup.path).is(http.StatusOK, `{"away":[%q]}`, all[0].id)
	mentions(t, wall.transcript(), `"timeLeftMs"`)
}
