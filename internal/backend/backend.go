// Package backend opens what the parts of one process share: the store, the directory of players
// and the pool of engines.
package backend

import (
	"context"
	"errors"
	"log/slog"

	"github.com/chessroom/chessroom/internal/alias"
	"github.com/chessroom/chessroom/internal/arranged"
	"github.com/chessroom/chessroom/internal/chat"
	"github.com/chessroom/chessroom/internal/node"
	"github.com/chessroom/chessroom/internal/onlooker"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/searchpool"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/redisstore"
	"github.com/chessroom/chessroom/internal/store/sqlitestore"
)

// Config names a store: Redis if RedisURL is set, and else SQLite in DataDir.
type Config struct {
	DataDir  string
	RedisURL string
	// Serving is false for a tool that works beside a running server.
	Serving bool
	// Existing refuses to create a store, with [store.ErrNoStore].
	Existing bool
	Log      *slog.Logger // nil for slog's default
}

// Backend is an open store, with the services that stand directly on it.
type Backend struct {
	Store    store.Store
	Players  *players.Directory
	Aliases  *alias.Book
	Searches *searchpool.Pool
	// ChatRule returns what a player may say now. It allows everything until a server replaces it.
	ChatRule func(ctx context.Context, player string) (chat.Rule, error)
	// BeforePruning, if set before the rooms' service starts, copies what is still needed of the games
	// that have ended. If it fails, none is deleted.
	BeforePruning func(context.Context) error

	// The rooms' service sets these when it starts, for the process's other services. They close with it.
	Node       *node.Node
	Arranger   arranged.Arranger
	NewGallery func() onlooker.Gallery
	NewSurvey  func() onlooker.Survey
	Backstage  any // for backstage.Of: its methods have types of package rooms, which imports this one
}

// Open opens the store that cfg names.
func Open(ctx context.Context, cfg Config) (*Backend, error) {
	if cfg.Log == nil {
		cfg.Log = slog.Default()
	}
	st, err := openStore(ctx, cfg)
	if err != nil {
		return nil, err
	}
	directory, err := players.New(ctx, st)
	if err != nil {
		return nil, errors.Join(err, st.Close())
	}
	return &Backend{
		Store: st, Players: directory, Aliases: alias.NewBook(st, cfg.Log), Searches: searchpool.New(searchpool.Config{}), ChatRule: freeChat,
	}, nil
}

func freeChat(context.Context, string) (chat.Rule, error) { return chat.Rule{Mode: chat.Free}, nil }

func openStore(ctx context.Context, cfg Config) (store.Store, error) {
	switch {
	case cfg.RedisURL != "":
		return redisstore.Open(ctx, cfg.RedisURL, redisstore.Options{Serving: cfg.Serving, Existing: cfg.Existing, Log: cfg.Log})
	case cfg.DataDir != "":
		return sqlitestore.Open(ctx, cfg.DataDir, sqlitestore.Options{Serving: cfg.Serving, Existing: cfg.Existing, Log: cfg.Log})
	default:
		return nil, errors.New("no store is named: give a data folder or a Redis URL")
	}
}

// Close stops the searches and closes the store.
func (b *Backend) Close() error {
	b.Searches.Close()
	b.Players.Close()
	return b.Store.Close()
}
