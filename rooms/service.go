package rooms

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/deadline"
	"github.com/chessroom/chessroom/internal/node"
	"github.com/chessroom/chessroom/internal/store"
)

// Config is a host's choices. Its zero value is ready to use.
type Config struct {
	// Grace is how long a player may be away from a running clock before the opponent can claim
	// the game. Zero means one minute.
	Grace time.Duration
	// KeepGames is how long finished games are kept. Zero means for ever.
	KeepGames time.Duration
	NoChat    bool
	// Unlimited lifts the limits on how many games one player may have open, and on offers in a game.
	Unlimited bool
	Log       *slog.Logger // nil means slog's default
}

// Location names a store: Redis if RedisURL is set, and else the embedded one in DataDir.
type Location struct {
	DataDir  string
	RedisURL string
}

// Service is one node's way into the rooms of a store. It is safe for concurrent use.
type Service struct {
	cfg     Config
	backend *backend.Backend
	node    *node.Node
	census  *census
	lobby   lobbyWatchers

	deadlines *deadline.Shared

	judgeAfter time.Time // no claimed deadline is acted on before it; only that job uses it

	moves         atomic.Uint64
	computerGames atomic.Int64
	damaged       sync.Map // the records that the log has named

	mu   sync.Mutex
	live map[string]*liveRoom // by key

	closed  atomic.Bool
	cleanUp func() error // the last step of Close
}

// backstage has the methods that only Chessroom's own server may call. Package internal/backstage lists them.
type backstage struct{ *Service }

// Open starts a service on the store at where. The caller must Close it.
func Open(ctx context.Context, where Location, cfg Config) (*Service, error) {
	b, err := backend.Open(ctx, backend.Config{DataDir: where.DataDir, RedisURL: where.RedisURL, Serving: true, Log: cfg.Log})
	if err != nil {
		return nil, err
	}
	s, err := New(ctx, b, cfg)
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	s.cleanUp = b.Close
	return s, nil
}

// New is [Open] for Chessroom's own server, which shares the backend and closes it itself. Other
// programs cannot make a backend.
func New(ctx context.Context, b *backend.Backend, cfg Config) (*Service, error) {
	cfg.Grace, cfg.Log = cmp.Or(cfg.Grace, defaultGrace), cmp.Or(cfg.Log, slog.Default())
	n, err := node.Start(ctx, b.Store, cfg.Log)
	if err != nil {
		return nil, err
	}
	s := &Service{
		cfg: cfg, backend: b, node: n, census: newCensus(b.Store, n.ID()),
		live: map[string]*liveRoom{}, cleanUp: func() error { return nil },
		deadlines: deadline.NewShared(context.Background(), store.Timeout),
	}
	s.lobby.all = map[*lobbyWatcher]struct{}{}
	context.AfterFunc(n.Context(), b.Players.OnChange(s.playerChanged))
	b.Node, b.Arranger, b.NewGallery, b.NewSurvey, b.Backstage = n, arranger{s}, s.newGallery, s.newSurvey, backstage{s}
	s.startUpkeep()
	return s, nil
}

// Close stops all work and takes this node's visitors offline. Games go on through other nodes, or
// when a service next opens the store.
func (s *Service) Close() error {
	if s.closed.Swap(true) {
		return nil
	}
	s.node.Close()
	for _, r := range s.liveRooms() {
		r.unsubscribe()
	}
	return s.cleanUp()
}

// Ready returns ErrUnavailable unless games can be played now.
func (s *Service) Ready(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	if err := s.backend.Store.Ping(ctx); err != nil {
		return unavailable(err)
	}
	return unavailable(s.node.Confirm(ctx))
}

// CutOff reports, without waiting, whether the store has been out of reach for so long that other
// nodes count this one as dead. Games may be going on through them, unheard by its watchers.
func (s *Service) CutOff() bool { return s.node.CutOff() }

// announce sends a hint, and so neither waits for it nor sends it again.
func (s *Service) announce(topic, text string) {
	s.node.Go(func() {
		ctx, cancel := context.WithTimeout(s.node.Context(), store.Timeout)
		defer cancel()
		_ = s.backend.Store.Announce(ctx, topic, text)
	})
}

// Stats counts one node's work.
type Stats struct {
	Rooms         int    // in memory now
	ComputerGames int    // of those, being played by the computer
	Moves         uint64 // stored since the start
}

// Stats returns this node's counts.
func (s *Service) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	return Stats{Rooms: len(s.live), ComputerGames: int(s.computerGames.Load()), Moves: s.moves.Load()}
}

// AddPlayer makes a new player. Whoever holds the id can act as that player, so the caller must
// check who is asking before it passes one to any other method.
func (s *Service) AddPlayer(ctx context.Context, name string) (*Player, error) {
	player, _, err := s.backend.Players.Create(ctx, name)
	if err != nil {
		return nil, nameError(err)
	}
	return &Player{ID: player.ID, Name: player.Name}, nil
}
