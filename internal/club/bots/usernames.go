package bots

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
)

// A person's username is their name and a suffix of their own, as in "Ann~3f2a". No bot's may have
// that form, so whatever anyone is renamed to, and whenever, no two are ever the same. A bot whose name
// would break its client is given such a username too, and is found by either.

const (
	suffixMark     = "~"
	suffixLength   = 4 // or more, where another has those digits
	cachedSuffixes = 50_000
)

var suffixPattern = regexp.MustCompile(suffixMark + "([0-9a-f]{4,64})$")

func suffixOf(key string) (suffix string, found bool) {
	if match := suffixPattern.FindStringSubmatch(key); match != nil {
		return match[1], true
	}
	return "", false
}

var (
	accents  = regexp.MustCompile(`\pM`)
	notPlain = regexp.MustCompile(`[^A-Za-z0-9]+`)
)

// madeUp keeps only what of a name is plain ASCII.
func madeUp(name, suffix string) string {
	plain := notPlain.ReplaceAllString(accents.ReplaceAllString(norm.NFKD.String(name), ""), "-")
	return cmp.Or(strings.Trim(plain, "-"), "player") + suffixMark + suffix
}

// suitsClients reports whether lichess-bot can live with a username. It sends its own in a header,
// which Python holds to Latin-1, and pastes those of others into paths and lists as they are.
func suitsClients(username string) bool {
	return !strings.ContainsFunc(username, func(r rune) bool { return r > unicode.MaxLatin1 || strings.ContainsRune(`/\?#%,`, r) })
}

// Account is a player as programs know them. Unlike the Player's, its Username is never empty.
type Account struct {
	store.Player
	Username string
}

// Accounts returns one for each of ids, with a stand-in for whoever is erased or unknown.
func (r *Registry) Accounts(ctx context.Context, ids ...string) (map[string]Account, error) {
	found, err := r.cfg.Players.LookUp(ctx, ids)
	if err != nil {
		return nil, err
	}
	accounts := make(map[string]Account, len(ids))
	for _, id := range ids {
		player, known := found[id]
		if !known || player.Erased {
			player = store.Player{ID: id, Name: names.Former, Erased: true}
		}
		if accounts[id], err = r.account(ctx, player); err != nil {
			return nil, err
		}
	}
	return accounts, nil
}

func (r *Registry) account(ctx context.Context, player store.Player) (Account, error) {
	switch {
	case player.IsBot() && suitsClients(player.Username):
		return Account{player, player.Username}, nil
	case player.Erased: // Nobody else can have the name, and nothing more is stored of them.
		return Account{player, madeUp(player.Name, digest(player.ID)[:2*suffixLength])}, nil
	}
	suffix, err := r.suffixes.of(ctx, player.ID)
	return Account{player, madeUp(cmp.Or(player.Username, player.Name), suffix)}, err
}

func digest(id string) string { return players.TokenHash(id) }

// suffixRecord is stored under a suffix when a program is first told of its person.
type suffixRecord struct {
	Player string `json:"player"`
}

var suffixKind = document.Kind[suffixRecord]{Name: "username", Index: func(s suffixRecord) document.Index {
	return document.Index{Owner: s.Player}
}}

// suffixes gives each person the shortest start of their id's digest that nobody had before them.
type suffixes struct {
	records *document.Collection[suffixRecord]

	mu       sync.Mutex
	byPlayer map[string]string
}

func newSuffixes(s store.Store, log *slog.Logger) *suffixes {
	return &suffixes{records: suffixKind.In(s, log), byPlayer: map[string]string{}}
}

func (s *suffixes) of(ctx context.Context, id string) (suffix string, err error) {
	s.mu.Lock()
	suffix = s.byPlayer[id]
	s.mu.Unlock()
	if suffix != "" {
		return suffix, nil
	}
	if suffix, err = s.take(ctx, id); err != nil {
		return "", err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.byPlayer) >= cachedSuffixes {
		clear(s.byPlayer)
	}
	s.byPlayer[id] = suffix
	return suffix, nil
}

// take looks first for a suffix that the person has, since an erasure may have freed a shorter one.
func (s *suffixes) take(ctx context.Context, id string) (string, error) {
	had, _, err := s.records.List(ctx, document.Query{Tag: store.OwnerTag(id), OldestFirst: true, Limit: 1})
	if err != nil {
		return "", err
	}
	if len(had) > 0 {
		return had[0].ID, nil
	}
	whole := digest(id)
	for length := suffixLength; length < len(whole); length++ {
		held, err := s.records.Create(ctx, whole[:length], suffixRecord{id})
		if held.Player == id || err != nil && !errors.Is(err, store.ErrDamaged) {
			return whole[:length], err
		}
	}
	return whole, nil
}

// holder returns the id of the person with a suffix, or "".
func (s *suffixes) holder(ctx context.Context, suffix string) (string, error) {
	held, err := s.records.Get(ctx, suffix)
	return held.Player, unlessAbsent(err)
}
