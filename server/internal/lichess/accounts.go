package lichess

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/club/bots"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/server/internal/web"
)

// lichess's bounds on one request.
const (
	maxTokens     = 1000
	maxTokenBytes = 64 * maxTokens
	maxStatuses   = 100
	usualBots     = 100
	maxBots       = 512
)

// scopes are those of every token.
const scopes = "bot:play,board:play,challenge:read,challenge:write"

func (a *API) testTokens(c *gin.Context) error {
	return a.Front.Gate.Upload(c, maxTokenBytes, func(body []byte, answer *web.Answer) error {
		tokens := strings.FieldsFunc(string(body), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
		if len(tokens) > maxTokens {
			return refuse("at most %d tokens can be tested at once", maxTokens)
		}
		ctx, cancel := web.StoreContext(c)
		defer cancel()
		tested := map[string]*tokenInfo{}
		hashes := make([]string, len(tokens))
		for i, token := range tokens {
			tested[token], hashes[i] = nil, players.TokenHash(token)
		}
		live, err := a.Players.Live(ctx, hashes...)
		if err != nil {
			return err
		}
		for i, token := range tokens {
			if found, ok := live[hashes[i]]; ok {
				if tested[token], err = a.describeToken(ctx, found); err != nil {
					return err
				}
			}
		}
		return answer.JSON(tested)
	})
}

// describeToken returns nil if the token's player is barred.
func (a *API) describeToken(ctx context.Context, token store.Token) (*tokenInfo, error) {
	found, err := a.Bots.Accounts(ctx, token.Player)
	account := found[token.Player]
	if err != nil || account.Blocked || account.Erased {
		return nil, err
	}
	info := &tokenInfo{UserID: lightUserOf(account).ID, Scopes: scopes}
	if !token.Ends.IsZero() {
		info.Expires = new(token.Ends.UnixMilli())
	}
	return info, nil
}

func (a *API) getAccount(c *gin.Context) error {
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (user, error) {
		v := a.viewerOf(c)
		found, err := a.lookUp(ctx, v, v.id)
		return v.userOf(found[v.id]), err
	})
}

func (a *API) upgrade(ctx context.Context, c *gin.Context) error {
	if web.SessionOf(c).Token.Limited {
		return players.ErrLimited
	}
	return a.Bots.Upgrade(ctx, web.PlayerOf(c))
}

func (a *API) getUser(c *gin.Context) error {
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (user, error) {
		account, err := a.Bots.Find(ctx, web.SessionOf(c).Asker(), web.PathParam(c, "name"))
		return a.viewerOf(c).userOf(account), err
	})
}

func (a *API) getStatuses(c *gin.Context) error {
	names := strings.FieldsFunc(c.Query("ids"), func(r rune) bool { return r == ',' })
	if len(names) > maxStatuses {
		return refuse("at most %d ids can be asked for at once", maxStatuses)
	}
	return web.Respond(c, http.StatusOK, func(ctx context.Context) ([]userStatus, error) {
		connected, err := a.Bots.Connected(ctx)
		if err != nil {
			return nil, err
		}
		statuses := []userStatus{}
		for _, name := range names {
			account, err := a.Bots.FindUsername(ctx, web.SessionOf(c).Asker(), strings.TrimSpace(name))
			if errors.Is(err, bots.ErrNotFound) {
				continue
			}
			status := userStatus{lightUser: lightUserOf(account), Online: slices.Contains(connected, account.ID)}
			if err == nil && status.Online {
				status.Playing, err = a.isPlaying(ctx, account.ID)
			}
			if err != nil {
				return nil, err
			}
			statuses = append(statuses, status)
		}
		return statuses, nil
	})
}

func (a *API) isPlaying(ctx context.Context, player string) (bool, error) {
	for _, err := range a.running(ctx, player) {
		return err == nil, err
	}
	return false, nil
}

func (a *API) getOnlineBots(c *gin.Context) error {
	most, err := web.QueryCount(c, "nb", usualBots, maxBots)
	if err != nil {
		return err
	}
	return a.Front.Stream(c, func(ctx context.Context, send func(any) error) error {
		ctx, cancel := context.WithTimeout(ctx, store.Timeout)
		defer cancel()
		online, err := a.Bots.Online(ctx)
		if err != nil {
			return err
		}
		c.Header("Content-Type", "application/x-ndjson") // There may be no line.
		v := a.viewerOf(c)
		for _, account := range online[:min(most, len(online))] {
			if err := send(v.userOf(v.named(account))); err != nil {
				return err
			}
		}
		return nil
	})
}
