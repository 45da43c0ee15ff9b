package server

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/server/internal/web"
)

// observe adds the figures that are read from the rooms and the engine at each scrape.
func (s *Server) observe(m *web.Metrics) {
	m.Gauge("chessroom_rooms", "Rooms that this node holds in memory.", func() int { return s.rooms.Stats().Rooms })
	m.Gauge("chessroom_computer_games", "Games against the computer on this node.",
		func() int { return s.rooms.Stats().ComputerGames })
	searches := s.backend.Searches
	m.Gauge("chessroom_engine_queued_games", "Searches for a game's move that wait for a core.",
		func() int { return searches.Stats().QueuedGames })
	m.Gauge("chessroom_engine_queued_analyses", "Other searches that wait for a core.",
		func() int { return searches.Stats().QueuedAnalyses })
	m.Gauge("chessroom_engine_running", "Searches under way.", func() int { return searches.Stats().Running })
	m.Gauge("chessroom_reviews_queued", "Reviews that wait for a core.", func() int { return s.reviews.Stats().Queued })
	m.Gauge("chessroom_reviews_running", "Reviews under way.", func() int { return s.reviews.Stats().Running })
	promauto.With(m.Registry).NewCounterFunc(prometheus.CounterOpts{Name: "chessroom_moves_total", Help: "Moves stored by this node."},
		func() float64 { return float64(s.rooms.Stats().Moves) })
}

// timedStore times the operations on which a game waits.
type timedStore struct {
	store.Store
	seconds *prometheus.HistogramVec
}

func newTimedStore(s store.Store, m *web.Metrics) timedStore {
	opts := web.Latency("chessroom_store_seconds", "Time that the store takes.")
	return timedStore{s, promauto.With(m.Registry).NewHistogramVec(opts, []string{"operation"})}
}

func (t timedStore) Append(ctx context.Context, change store.Change) error {
	defer t.observe("append", time.Now())
	return t.Store.Append(ctx, change)
}

func (t timedStore) Read(ctx context.Context, room string, seq int64) ([]store.Entry, error) {
	defer t.observe("read", time.Now())
	return t.Store.Read(ctx, room, seq)
}

func (t timedStore) Heartbeat(ctx context.Context, node string, durability store.Durability) (store.Beat, error) {
	defer t.observe("heartbeat", time.Now())
	return t.Store.Heartbeat(ctx, node, durability)
}

func (t timedStore) observe(operation string, start time.Time) {
	t.seconds.WithLabelValues(operation).Observe(time.Since(start).Seconds())
}
