package server

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
)

const (
	botAPI, boardAPI = "/api/bot/game/", "/api/board/game/"
	fiveMinutes      = "clock.limit=300&clock.increment=2"
)

// upgraded starts a session and makes it a bot's.
func (n *testNode) upgraded(name string) testClient {
	n.t.Helper()
	bot := n.player(name)
	bot.post("/api/bot/account/upgrade", "").succeeds()
	return bot
}

// asLichessBot sends the header by which that program says who it takes itself for.
func (c testClient) asLichessBot(username string) testClient {
	return c.with("User-Agent", "lichess-bot/2026.8.2.1 user:"+username)
}

func (c testClient) username() string {
	c.node.t.Helper()
	return c.get("/api/account").is(http.StatusOK, `{}`).text("username")
}

func (c testClient) postForm(path, form string) testResponse {
	c.node.t.Helper()
	return c.with("Content-Type", "application/x-www-form-urlencoded").request(http.MethodPost, path, form)
}

func (c testClient) challenge(to testClient, form string) testResponse {
	c.node.t.Helper()
	return c.postForm("/api/challenge/"+url.PathEscape(to.username()), form)
}

func (r testResponse) succeeds() { r.t.Helper(); r.is(http.StatusOK, `{"ok":true}`) }

// refuses checks for an error in lichess's form.
func (r testResponse) refuses(status int, mentioning string) {
	r.t.Helper()
	mentions(r.t, r.hasStatus(status).text("error"), mentioning)
}

// liveStream is a stream that has empty lines between the others.
type liveStream struct{ lineStream }

func (c testClient) events() liveStream {
	c.node.t.Helper()
	return liveStream{c.stream(http.MethodGet, "/api/stream/event", "")}
}

// gets checks the next line that is not empty.
func (s liveStream) gets(pattern string, args ...any) doc {
	s.t.Helper()
	for {
		if line := s.next(); line.raw != "" {
			return line.has(pattern, args...)
		}
	}
}

// reaches passes over lines until one matches.
func (s liveStream) reaches(pattern string, args ...any) doc {
	s.t.Helper()
	for {
		if line := s.next(); line.matches(pattern, args...) {
			return line
		}
	}
}

// ends checks that the stream is closed in good order, with no more to say.
func (s liveStream) ends() {
	s.t.Helper()
	for s.lines.Scan() {
		if line := s.lines.Text(); line != "" {
			s.t.Fatalf("the stream went on with %s", line)
		}
	}
	must(s.t, s.lines.Err())
}

// apiSide is one player of a game, by lichess's API.
type apiSide struct {
	testClient
	liveStream
	api, game string
	full      doc
}

func (c testClient) opens(api, game string) *apiSide {
	c.node.t.Helper()
	s := liveStream{c.stream(http.MethodGet, api+"stream/"+game, "")}
	return &apiSide{c, s, api, game, s.next().has(`{"type":"gameFull","id":%q}`, game)}
}

func (s *apiSide) does(command string) testResponse {
	s.t.Helper()
	return s.post(s.api+s.game+"/"+command, "")
}

func (s *apiSide) says(text string) testResponse {
	s.t.Helper()
	return s.postForm(s.api+s.game+"/chat", "room=player&text="+url.QueryEscape(text))
}

// apiGame is a game in which both players have their streams open.
type apiGame struct {
	t            *testing.T
	id           string
	white, black *apiSide
	moves        []string
}

func (n *testNode) startBotGame(form string) *apiGame {
	n.t.Helper()
	return startAPIGame(botAPI, n.upgraded("Alpha"), n.upgraded("Beta"), form)
}

func startAPIGame(api string, white, black testClient, form string) *apiGame {
	white.node.t.Helper()
	return acceptAPIGame(api, white, black, white.challenge(black, "color=white&"+form).is(http.StatusOK, `{}`).text("id"))
}

// startHeardGame is startAPIGame for two bots, one of whose events are being read. Challenges and
// games are followed apart, so it hears of the challenge before there is a game to overtake it.
func startHeardGame(events liveStream, white, black testClient, form string) *apiGame {
	white.node.t.Helper()
	white.challenge(black, "color=white&"+form).hasStatus(http.StatusOK)
	return acceptAPIGame(botAPI, white, black, events.gets(`{"type":"challenge"}`).text("challenge.id"))
}

func acceptAPIGame(api string, white, black testClient, id string) *apiGame {
	white.node.t.Helper()
	black.post("/api/challenge/"+id+"/accept", "").succeeds()
	return &apiGame{t: white.node.t, id: id, white: white.opens(api, id), black: black.opens(api, id)}
}

// play plays moves from a position with White to move. Each must be the next news on both streams.
func (g *apiGame) play(moves string) (state doc) {
	g.t.Helper()
	for uci := range strings.FieldsSeq(moves) {
		[]*apiSide{g.white, g.black}[len(g.moves)%2].does("move/" + uci).succeeds()
		g.moves = append(g.moves, uci)
		state = g.bothGet(`{"type":"gameState","moves":%q}`, strings.Join(g.moves, " "))
	}
	return state
}

// bothGet returns White's line.
func (g *apiGame) bothGet(pattern string, args ...any) doc {
	g.t.Helper()
	g.black.gets(pattern, args...)
	return g.white.gets(pattern, args...)
}

func fenField(fen string) string { return "fen=" + url.QueryEscape(fen) }
