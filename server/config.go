package server

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/chessroom/chessroom/server/internal/web"
)

// DefaultGrace is the Grace of a Config that names none.
const DefaultGrace = time.Minute

// Config says how to run a server. It needs DataDir or RedisURL; the zero value of every other
// field is a good default.
type Config struct {
	DataDir  string // the folder of the embedded store
	RedisURL string // if set, Redis is the store instead

	// BasePath is a prefix for every route, such as "/chess".
	BasePath string
	// PublicURL is where people reach the home page, for invite links. If it has no path,
	// BasePath is added.
	PublicURL string
	// LANURL is the home page at this machine's address on its network. A page that was opened on
	// localhost uses it for invite links.
	LANURL string
	// TrustedProxies are the peers whose X-Forwarded-For, -Host and -Proto headers count.
	TrustedProxies []netip.Prefix

	// Grace is how long a player may be away before the opponent can claim a timed game.
	Grace time.Duration
	// KeepGames is how long ended games are kept. Zero keeps them for ever.
	KeepGames time.Duration
	// AccessCode, if set, is needed for a session, and a session for every room, game and search.
	AccessCode string
	NoChat     bool
	// NoRateLimits lifts every limit of rate or count per address or player, but none of size.
	NoRateLimits bool

	// Engine is the path of a UCI program to use for review and live analysis. It runs with the server's rights.
	Engine string

	Version string       // what /api/v1/config reports
	Log     *slog.Logger // nil logs nothing
}

// A base path goes into routes, a cookie and the page as it is, so it holds nothing to escape.
var basePathPattern = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`)

// Normalize checks c and fills in its defaults, as New does. BasePath comes back with a slash
// before it and none after, and PublicURL with a slash after it.
func (c Config) Normalize() (Config, error) {
	given := c.BasePath
	c.BasePath = strings.TrimSuffix("/"+strings.Trim(given, "/"), "/")
	if !basePathPattern.MatchString(c.BasePath) {
		return c, fmt.Errorf("the base path %q is not like /chess: it may hold letters, digits and - _ . ~", given)
	}
	if c.PublicURL != "" {
		u, err := url.Parse(c.PublicURL)
		if err != nil || !web.IsHomeURL(u) {
			return c, fmt.Errorf("the public URL %q is not like https://chess.example.org", c.PublicURL)
		}
		c.PublicURL = web.OriginOf(u) + cmp.Or(strings.TrimRight(u.EscapedPath(), "/"), c.BasePath) + "/"
	}
	if c.Grace < 0 || c.KeepGames < 0 {
		return c, fmt.Errorf("a time cannot be negative, as %v is", min(c.Grace, c.KeepGames))
	}
	c.Grace = cmp.Or(c.Grace, DefaultGrace)
	if c.AccessCode != "" {
		if c.AccessCode = strings.TrimSpace(c.AccessCode); c.AccessCode == "" {
			return c, errors.New("the access code is blank")
		}
	}
	if c.Log == nil {
		c.Log = slog.New(slog.DiscardHandler)
	}
	return c, nil
}
