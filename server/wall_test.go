package server

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
)

const (
	clubWall   = "/api/v1/host/wall/ws"
	wallBoards = 250 // the most that a wall has
)

func (k *testSocket) transcript() string {
	var all strings.Builder
	for _, m := range k.history() {
		all.WriteString(m.raw)
	}
	return all.String()
}

func TestTheClubsWallFollowsAnUnlistedGameUnseen(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		projector := n
		if config.RedisURL != "" {
			projector = startNode(t, config)
		}
		coach := projector.host("Coach")
		wall := coach.open(clubWall)
		wall.await(`{"type":"wall","panel":{},"order":[],"boards":[]}`)

		cy := n.player("Cy")
		cy.join(cy.create(`{}`).text("name")) // Nobody has sat down with her.
		g := n.startGame(`,"private":true,"clock":{"initialMs":600000,"incrementMs":0}`)
		wall.await(`{"order":[%q],"boards":[{"white":{"name":"Ann"},"black":{"name":"Bo"}}]}`, g.id)
		g.black.do(`{"type":"chat","text":"a secret"}`)
		g.play("f2f3 e7e5 g2g4")
		moved := wall.await(`{"boards":[{"id":%q,"diagram":{"lastMove":"g2g4","clock":{"running":"black"}}}]}`, g.id)
		if moved.at("order") != nil || moved.at("panel") != nil || moved.number("boards.0.diagram.readAt") > moved.number("now") {
			t.Errorf("a move came as %s", moved.raw)
		}
		coach.open(clubWall).await(`{"panel":{},"order":[%q],"boards":[{"diagram":{"lastMove":"g2g4"}}]}`, g.id)
		g.state().has(`{"spectators":0}`)

		g.play("d8h4")
		wall.await(`{"panel":{"results":[{"black":{"name":"Bo"},"result":"0-1"}]},"boards":[{"result":"0-1"}]}`)
		omits(t, wall.transcript(), g.room, "a secret", "Cy")
		omits(t, coach.get("/api/v1/host/here").is(http.StatusOK, `{}`).raw, "Coach")

		coach.request(http.MethodDelete, "/api/v1/host/players/"+g.bo.id, "").hasStatus(http.StatusNoContent)
		wall.await(`{"panel":{"results":[{"black":{"former":true}}]}}`)
	})
}

func TestTheClubsWallIsForHostsWhileTheyAreHosts(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	n.anonymous().refusedSocket(clubWall).fails(http.StatusUnauthorized, "unauthorized")
	n.player("Ann").refusedSocket(clubWall).fails(http.StatusForbidden, "not_host")

	coach, helper := n.host("Coach"), n.host("Helper")
	helper.get("/api/v1/host/wall").hasStatus(http.StatusNoContent)
	wall := helper.open(clubWall)
	wall.await(`{"type":"wall"}`)
	coach.request(http.MethodDelete, "/api/v1/host/hosts/"+helper.id, "").hasStatus(http.StatusNoContent)
	wall.awaitClose(closeBarred)
	helper.get("/api/v1/host/wall").fails(http.StatusForbidden, "not_host")
}

func TestACrowdedWallIsBoundedAndLetsGoOfItsRooms(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{NoRateLimits: true})
	ann, bo := n.player("Ann"), n.player("Bo")
	var games []*testGame
	for i := range wallBoards + 2 {
		games = append(games, startGameOf(ann, bo, fmt.Sprintf(`,"name":"Table %d"`, i)))
	}
	wall := n.host("Coach").open(clubWall)
	whole := wall.await(`{"type":"wall","panel":{"unshown":2}}`)
	if whole.length("order") != wallBoards || len(whole.raw) > 128<<10 {
		t.Errorf("the wall has %d boards in %d bytes", whole.length("order"), len(whole.raw))
	}
	shown := games[slices.IndexFunc(games, func(g *testGame) bool { return g.id == whole.text("order.0") })]
	shown.play("e2e4")
	wall.await(`{"boards":[{"id":%q,"diagram":{"lastMove":"e2e4"}}]}`, shown.id)

	wall.drop()
	for _, g := range games {
		g.white.drop()
		g.black.drop()
	}
	eventually(t, "the rooms have left memory", func() bool { return n.rooms.Stats().Rooms == 0 })
}
