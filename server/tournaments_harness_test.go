package server

import (
	"fmt"
	"net/http"
	"testing"
)

// testCup is a tournament as its organiser reaches it.
type testCup struct {
	organiser testClient
	id, path  string
	players   map[string]testClient // by id
}

func (c testClient) organise(settings string, players ...testClient) *testCup {
	c.node.t.Helper()
	id := c.post("/api/v1/tournaments", settings).is(http.StatusCreated, `{"status":"open","rounds":[],"standings":[]}`).text("id")
	cup := &testCup{c, id, "/api/v1/tournaments/" + id, map[string]testClient{}}
	cup.enter(players...)
	return cup
}

func (cup *testCup) enter(players ...testClient) {
	for _, p := range players {
		p.node.t.Helper()
		p.post(cup.path+"/players", `{}`).is(http.StatusOK, `{"you":{"entrant":{"id":%q}}}`, p.id)
		cup.players[p.id] = p
	}
}

func (cup *testCup) send(method, path, body string, args ...any) testResponse {
	cup.organiser.node.t.Helper()
	return cup.organiser.request(method, cup.path+path, jsonf(body, args...))
}

func (cup *testCup) put(path, body string, args ...any) doc {
	cup.organiser.node.t.Helper()
	return cup.send(http.MethodPut, path, body, args...).is(http.StatusOK, `{}`)
}

func (cup *testCup) await(pattern string, args ...any) doc {
	cup.organiser.node.t.Helper()
	k := cup.organiser.open(cup.path + "/ws")
	defer k.drop()
	return partOf(k.await(`{"type":"tournament","tournament":`+pattern+`}`, args...), "tournament")
}

// awaitBoard returns a board once it has a room and matches a pattern.
func (cup *testCup) awaitBoard(round, board int, pattern string, args ...any) (found doc) {
	t := cup.organiser.node.t
	t.Helper()
	eventually(t, fmt.Sprintf("board %d.%d to be %s", round, board, pattern), func() bool {
		whole := cup.organiser.get(cup.path).is(http.StatusOK, `{}`)
		if whole.length("rounds") < round || whole.length(fmt.Sprintf("rounds.%d.boards", round-1)) < board {
			return false
		}
		found = partOf(whole, fmt.Sprintf("rounds.%d.boards.%d", round-1, board-1))
		_, hasRoom := found.value.(map[string]any)["room"]
		return hasRoom && found.matches(pattern, args...)
	})
	return found
}

func partOf(d doc, path string) doc { return doc{d.t, d.raw, d.at(path)} }

// sitAt has both players come to a board.
func (cup *testCup) sitAt(board doc) *testGame {
	room := board.text("room")
	return &testGame{white: cup.players[board.text("white.id")].join(room), black: cup.players[board.text("black.id")].join(room)}
}

func (n *testNode) players(names ...string) (all []testClient) {
	for _, name := range names {
		all = append(all, n.player(name))
	}
	return all
}

// onEachCluster runs test with two nodes on Redis, and with one as both on SQLite.
func onEachCluster(t *testing.T, test func(t *testing.T, a, b *testNode)) {
	onEachStore(t, func(t *testing.T, config Config) {
		a := startNode(t, config)
		if config.RedisURL == "" {
			test(t, a, a)
		} else {
			test(t, a, startNode(t, config))
		}
	})
}
