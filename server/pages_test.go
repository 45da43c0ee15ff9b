package server

import (
	"compress/gzip"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/server/internal/pages"
)

func TestEverythingIsUnderTheBasePath(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{BasePath: "games/chess/", PublicURL: "https://club.test"})
	browser := n.anonymous()
	for _, route := range pages.Routes {
		page := browser.get(route).hasStatus(http.StatusOK)
		mentions(t, page.raw, `<base href="/games/chess/"`)
		mentions(t, page.header.Get("Content-Security-Policy"), "default-src 'self'", "frame-ancestors 'none'")
		omits(t, page.header.Get("Content-Security-Policy"), "unsafe")
	}
	if to := browser.get("").hasStatus(http.StatusFound).header.Get("Location"); to != "/games/chess/" {
		t.Errorf("redirected to %q", to)
	}
	if path := browser.post("/api/v1/sessions", `{"name":"Ann"}`).cookie().Path; path != "/games/chess" {
		t.Errorf("the cookie's path is %q", path)
	}
	browser.get("/api/v1/config").is(http.StatusOK, `{"publicUrl":"https://club.test/games/chess/"}`)

	outside := *n
	outside.url = "http://" + n.addr
	for _, path := range []string{"/", "/healthz", "/readyz", "/metrics", "/api/v1/lobby"} {
		browser.get(path).hasStatus(http.StatusOK)
		outside.anonymous().get(path).fails(http.StatusNotFound, "not_found")
	}
}

func TestHashedAssetsAreCachedForGoodAndThePageIsNot(t *testing.T) {
	t.Parallel()
	browser := startNode(t, Config{}).anonymous()
	page := browser.get("/")
	mentions(t, page.header.Get("Cache-Control"), "no-cache")
	browser.with("If-None-Match", page.header.Get("ETag")).get("/").hasStatus(http.StatusNotModified)
	browser.request(http.MethodHead, "/", "").hasStatus(http.StatusOK)

	script := browser.get("/" + regexp.MustCompile(`assets/[^"]+\.js`).FindString(page.raw))
	mentions(t, script.header.Get("Cache-Control"), "immutable", "max-age=31536000")
	mentions(t, script.header.Get("Content-Type"), "text/javascript")
	mentions(t, browser.get("/manifest.webmanifest").header.Get("Content-Type"), "application/manifest+json")

	missing := browser.get("/assets/from-an-older-release.js")
	missing.fails(http.StatusNotFound, "not_found")
	mentions(t, missing.header.Get("Cache-Control"), "no-store")
}

func TestLargeAnswersAreCompressedForThoseWhoAsk(t *testing.T) {
	t.Parallel()
	g := startNode(t, Config{}).startGame("")
	g.play("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7")
	styles := "/" + regexp.MustCompile(`assets/[^"]+\.css`).FindString(g.ann.get("/").raw)
	for _, path := range []string{styles, "/api/v1/games/" + g.id} {
		plain := g.ann.with("Accept-Encoding", "gzip;q=0, br").get(path)
		packed := g.ann.with("Accept-Encoding", "br, gzip").get(path)
		r, err := gzip.NewReader(strings.NewReader(packed.raw))
		must(t, err)
		unpacked, err := io.ReadAll(r)
		must(t, err)
		if string(unpacked) != plain.raw || packed.header.Get("Content-Encoding") != "gzip" {
			t.Errorf("%s differs when it is compressed", path)
		}
	}
}

func TestUnknownAddresses(t *testing.T) {
	t.Parallel()
	program := startNode(t, Config{}).anonymous()
	browser := program.with("Accept", "text/html")
	mentions(t, browser.get("/nowhere").hasStatus(http.StatusNotFound).raw, "<base href")
	browser.get("/api/v1/nowhere").fails(http.StatusNotFound, "not_found")
	program.request(http.MethodPut, "/api/v1/rooms", "").fails(http.StatusMethodNotAllowed, "method_not_allowed")
	mentions(t, program.get("/api/v1/lobby/ws").fails(http.StatusBadRequest, "bad_request"), "WebSocket")
	program.with("Upgrade", "websocket").get("/api/v1/lobby/ws").fails(http.StatusBadRequest, "bad_request")
}

func TestNormalizeRefusesWhatCannotWork(t *testing.T) {
	for _, config := range []Config{
		{BasePath: "/a b"}, {BasePath: "/a/../b"}, {BasePath: `/"><script>`}, {BasePath: "/:id"}, {BasePath: "/a//b"},
		{PublicURL: "club.test"}, {PublicURL: "ftp://club.test"}, {PublicURL: "https://club.test/?a=b"},
		{Grace: -1}, {KeepGames: -1}, {AccessCode: "  "},
	} {
		if _, err := config.Normalize(); err == nil {
			t.Errorf("%+v was accepted", config)
		}
	}
}
