package server

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/rooms"
)

var oddNames = []string{
	"5+3", "a/b", "x/ws", "why?", "100%", "%2F", "a+b/c", "#1", "a b", "...", "../up", "/", `back\slash`, "{p7}:*",
	"<script>", `"quoted"`, "Шахматы", "将棋", "شطرنج", "👨‍👩‍👧", "ws",
}

func TestOddNamesMakeGoodRooms(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		config.BasePath = "/club"
		n := startNode(t, config)
		for _, name := range oddNames {
			host := n.player(name)
			host.create(`{"name":%q,"color":"white"}`, name)
			const pattern = `{"name":%q,"white":{"name":%[1]q}}`
			host.get(roomPath(name)).is(http.StatusOK, pattern, name)
			host.get("/api/v1/rooms/"+strings.ReplaceAll(url.QueryEscape(name), "+", "%20")).is(http.StatusOK, pattern, name)
			host.join(name).awaitRoom(pattern, name)
			host.get("/room/" + url.PathEscape(name)).hasStatus(http.StatusOK)
		}
	})
}

func TestRoomNamesIgnoreCaseSpacesAndNormalForm(t *testing.T) {
	t.Parallel()
	ann := startNode(t, Config{}).player("Ann")
	ann.create(`{"name":" Café "}`).has(`{"name":"Café"}`)
	for _, same := range []string{"CAFÉ", "cafe\u0301", "  café"} {
		ann.post("/api/v1/rooms", `{"name":%q}`, same).fails(http.StatusConflict, "room_exists")
		ann.get(roomPath(same)).is(http.StatusOK, `{"name":"Café"}`)
	}
	for _, missing := range []string{"cafe", "\x00", "\xff", " ", strings.Repeat("x", 5000)} {
		ann.get(roomPath(missing)).fails(http.StatusNotFound, "room_not_found")
		ann.refusedSocket(roomPath(missing)+"/ws").fails(http.StatusNotFound, "room_not_found")
	}
}

func TestABadRoomIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{NoRateLimits: true})
	ann := n.player("Ann")
	for _, c := range []struct{ body, code, cause string }{
		{`{"name":""}`, "bad_request", "empty"},
		{`{"name":".."}`, "bad_request", `".."`},
		{`{"name":"a\u0000b"}`, "bad_request", "control"},
		{`{"name":"a\u202eb"}`, "bad_request", "direction"},
		{`{"name":"` + strings.Repeat("x", 61) + `"}`, "bad_request", "longer"},
		{`{"name":5}`, "bad_request", `"name" must be a string`},
		{`{"name":`, "bad_request", "malformed JSON"},
		{`{} {}`, "bad_request", "malformed JSON"},
		{`[]`, "bad_request", "JSON object"},
		{`{"color":"green"}`, "bad_request", "color"},
		{`{"variant":"atomic"}`, "bad_request", "variant"},
		{`{"variant":1}`, "bad_request", `"variant" must be a string`},
		{`{"private":"yes"}`, "bad_request", "true or false"},
		{`{"clock":{"initialMs":999}}`, "bad_request", "initialMs"},
		{`{"clock":{"initialMs":1e30}}`, "bad_request", "whole number"},
		{`{"clock":{"initialMs":60000,"incrementMs":-1}}`, "bad_request", "incrementMs"},
		{`{"computer":{"level":9}}`, "bad_request", "level"},
		{`{"computer":{"depth":31}}`, "bad_request", "depth"},
		{`{"fen":"QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w"}`, "bad_position", "16"},
		{`{"fen":"8/8/8/8/8/8/8/K7 w"}`, "bad_position", "king"},
		{`{"fen":"7k/5Q2/6K1/8/8/8/8/8 b"}`, "bad_position", "over"},
	} {
		mentions(t, ann.post("/api/v1/rooms", c.body).fails(http.StatusBadRequest, c.code), c.cause)
	}
	n.anonymous().post("/api/v1/rooms", `{}`).fails(http.StatusUnauthorized, "unauthorized")
	ann.get("/api/v1/me/games").is(http.StatusOK, `{"current":[],"ended":[]}`)
	ann.post("/api/v1/rooms", "").is(http.StatusCreated, `{"game":{"clock":null}}`)
}

func TestTheLobby(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		ann := n.player("Ann")
		lobby := ann.open("/api/v1/lobby/ws")
		lobby.await(`{"type":"lobby","players":1,"rooms":[]}`)
		lobby.do(`{"type":"ping"}`)
		lobby.gets("bad_request", `{"type":"sit"}`)

		ann.create(`{"name":"open"}`)
		lobby.await(`{"rooms":[{"name":"open","status":"waiting","open":false}]}`)
		host := ann.join("open")
		ann.create(`{"name":"unattended"}`)
		secret := ann.create(`{"private":true}`)
		ann.join(secret.text("name"))
		startGameOf(ann, n.player("Bo"), `,"name":"busy"`)
		const all = `{"players":2,"rooms":[{"name":"open","open":true},{"name":"unattended","open":false},
			{"name":"busy","status":"playing","white":{"name":"Ann"},"black":{"name":"Bo"}}]}`
		lobby.await(all)
		n.anonymous().get("/api/v1/lobby").is(http.StatusOK, all)

		first := ann.get("/api/v1/lobby?limit=2").is(http.StatusOK, `{"rooms":[{"name":"open"},{}]}`)
		ann.get("/api/v1/lobby?limit=2&cursor="+url.QueryEscape(first.text("next"))).is(http.StatusOK, `{"rooms":[{"name":"busy"}]}`)
		for _, bad := range []string{"limit=0", "limit=many", "cursor=made-up"} {
			ann.get("/api/v1/lobby?"+bad).fails(http.StatusBadRequest, "bad_request")
		}

		host.drop()
		lobby.await(`{"rooms":[{"open":false},{"open":false},{}]}`)
		game := "/api/v1/games/" + secret.text("game.id")
		omits(t, ann.get(game).hasStatus(http.StatusOK).raw+ann.get(game+"/pgn").hasStatus(http.StatusOK).raw, secret.text("name"))
	})
}

func TestQuickPairingMatchesTheClock(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		const blitz = `{"clock":{"initialMs":180000,"incrementMs":2000}}`
		ann := n.player("Ann")
		room := ann.post("/api/v1/pairings", blitz).is(http.StatusOK, `{"status":"waiting"}`).text("name")
		ann.join(room)
		n.player("Cy").post("/api/v1/pairings", `{}`).is(http.StatusOK, `{"status":"waiting"}`)
		n.player("Bo").post("/api/v1/pairings", blitz).is(http.StatusOK, `{"status":"playing","name":%q}`, room)
	})
}

func TestARoomThatTheHostClosesTellsItsSockets(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		g := n.startGame("")
		g.play("e2e4 e7e5 g1f3")
		must(t, rooms.NewAdmin(n.beside()).CloseRoom(t.Context(), g.room))
		g.white.await(`{"type":"closed"}`)
		g.white.awaitClose(closeRoomGone)
		g.ann.get(roomPath(g.room)).fails(http.StatusNotFound, "room_not_found")
		g.ann.get("/api/v1/games/"+g.id).is(http.StatusOK, `{"plies":3,"result":{"winner":null,"reason":"unfinished"}}`)
	})
}

func TestPGNExtractReadsDownloadsWhateverTheNames(t *testing.T) {
	t.Parallel()
	tool, err := exec.LookPath("pgn-extract")
	if err != nil {
		tool, err = exec.LookPath("/usr/games/pgn-extract")
	}
	if errors.Is(err, os.ErrNotExist) {
		t.Skip("pgn-extract is not installed")
	}

	n := startNode(t, Config{})
	var file bytes.Buffer
	download := func(g *testGame) string {
		response := g.ann.get("/api/v1/games/" + g.id + "/pgn").hasStatus(http.StatusOK)
		mentions(t, response.header.Get("Content-Disposition"), "attachment", ".pgn")
		fmt.Fprintln(&file, response.raw)
		return response.raw
	}
	names := append([]string{`\`, `a\"]`, `"] [Result "1-0`, "{;%", strings.Repeat("😀", 32)}, oddNames...)
	for _, name := range names {
		g := startGameOf(n.player(name), n.player(name), jsonf(`,"name":%q`, name)+blitzClock)
		g.play(foolsMate)
		mentions(t, download(g), "[Event ", "[Site ", "[Date ", "[Round ", "[White ", "[Black ", `[Result "0-1"]`,
			`[TimeControl "300+3"]`, "[Termination ", "[%clk ", "Qh4#")
	}
	g := n.startGame(`,"variant":"chess960","fen":"4k3/8/8/8/8/8/8/RK6 w Q - 0 9"`)
	g.play("b1a1")
	mentions(t, download(g), `[Variant "Chess960"]`, `[SetUp "1"]`, "[FEN ", `[Result "*"]`, "9. O-O-O")

	var complaints bytes.Buffer
	extract := exec.CommandContext(t.Context(), tool, "-s", "--quiet")
	extract.Stdin, extract.Stderr = &file, &complaints
	out, err := extract.Output()
	must(t, err)
	if games := bytes.Count(out, []byte("[Event ")); games != len(names)+1 || complaints.Len() > 0 {
		t.Errorf("pgn-extract read %d games of %d, and said: %s", games, len(names)+1, &complaints)
	}
}
