package lichess

import (
	"cmp"
	"context"
	"strings"
	"unicode/utf8"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/internal/club/bots"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

// unrated is what everyone is shown as, so that no club rating gets out by this API. lichess-bot's
// matchmaking passes over a bot that has no rating, or no games.
var unrated = perf{Games: 1, Rating: 1500, Deviation: 500, Provisional: true}

// viewer is whom an answer is for.
type viewer struct {
	id   string
	home string // the home page's URL
	// isLichessBot is set for that program, and knownAs to the username that it read at its start, or "?" before.
	isLichessBot bool
	knownAs      string
}

func (a *API) viewerOf(c *gin.Context) viewer {
	v := viewer{id: web.PlayerOf(c), home: a.Front.HomeURL(c)}
	var rest string
	if rest, v.isLichessBot = strings.CutPrefix(c.Request.UserAgent(), "lichess-bot/"); v.isLichessBot {
		_, v.knownAs, _ = strings.Cut(rest, " user:")
	}
	return v
}

// people are accounts by their players' ids.
type people map[string]bots.Account

// named shows lichess-bot to itself by the username that it read at its start, which an upgrade has
// changed if that run made one. It finds its colour by comparing that name with White's.
func (v viewer) named(account bots.Account) bots.Account {
	// A person's username is in ASCII. A bot's may be in Latin-1, which is how the header then comes.
	if account.ID == v.id && v.knownAs != "" && v.knownAs != "?" && utf8.ValidString(v.knownAs) {
		account.Username = v.knownAs
	}
	return account
}

func (a *API) lookUp(ctx context.Context, v viewer, ids ...string) (people, error) {
	found, err := a.Bots.Accounts(ctx, ids...)
	if own, ok := found[v.id]; ok {
		found[v.id] = v.named(own)
	}
	return found, err
}

// playersOf returns the accounts of a game's players.
func (a *API) playersOf(ctx context.Context, v viewer, g *rooms.Game) (people, error) {
	var ids []string
	for _, player := range []*rooms.Player{g.White, g.Black} {
		if player != nil && !player.Computer {
			ids = append(ids, player.ID)
		}
	}
	return a.lookUp(ctx, v, ids...)
}

func lightUserOf(account bots.Account) lightUser {
	u := lightUser{ID: strings.ToLower(account.Username), Name: account.Username}
	if account.IsBot() {
		u.Title = "BOT"
	}
	return u
}

func (p people) rated(id string) ratedUser {
	return ratedUser{lightUser: lightUserOf(p[id]), Rating: unrated.Rating, Provisional: true}
}

func (p people) side(player *rooms.Player) ratedUser {
	if !player.Computer {
		return p.rated(player.ID)
	}
	level := cmp.Or(player.Level, min(player.Depth, ai.MaxLevel))
	return ratedUser{lightUser: lightUser{ID: player.ID, Name: player.Name}, AILevel: level}
}

func (v viewer) userOf(account bots.Account) user {
	light := lightUserOf(account)
	perfs := map[string]perf{correspondence: unrated, chess960.Key: unrated}
	for _, speed := range speeds {
		perfs[speed.name] = unrated
	}
	return user{
		ID: light.ID, Username: light.Name, Title: light.Title, Perfs: perfs,
		CreatedAt: account.Created.UnixMilli(), URL: v.home,
	}
}
