package server

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/chessroom/chessroom/internal/store"
)

// latencyBuckets run from a quarter of a millisecond to 8 s.
var latencyBuckets = prometheus.ExponentialBuckets(0.00025, 2, 16)

// metrics has a registry of its own, so that a process can hold several servers. No label holds
// anything that a client chose.
type metrics struct {
	registry       *prometheus.Registry
	requests       *prometheus.CounterVec
	requestSeconds *prometheus.HistogramVec
	refusals       *prometheus.CounterVec
	commandSeconds prometheus.Histogram
	storeSeconds   *prometheus.HistogramVec
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	latency := func(name, help string) prometheus.HistogramOpts {
		return prometheus.HistogramOpts{Name: name, Help: help, Buckets: latencyBuckets}
	}
	m := &metrics{
		registry: registry,
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "chessroom_http_requests_total", Help: "HTTP requests answered.",
		}, []string{"route", "status"}),
		refusals: add.NewCounterVec(prometheus.CounterOpts{
			Name: "chessroom_refusals_total", Help: "Requests and commands refused, by error code.",
		}, []string{"code"}),
		requestSeconds: add.NewHistogramVec(
			latency("chessroom_http_request_seconds", "Time to answer an HTTP request."), []string{"route"}),
		commandSeconds: add.NewHistogram(
			latency("chessroom_command_seconds", "Time from reading a socket's command to answering it.")),
		storeSeconds: add.NewHistogramVec(
			latency("chessroom_store_seconds", "Time that the store takes."), []string{"operation"}),
	}
	// A series that is there from the start can be alerted on.
	m.refusals.WithLabelValues(codeRateLimited)
	m.refusals.WithLabelValues(codeUnavailable)
	return m
}

// observe adds the figures that are read from s at each scrape.
func (m *metrics) observe(s *Server) {
	add := promauto.With(m.registry)
	gauge := func(name, help string, read func() int) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	gauge("chessroom_sockets", "Open WebSockets.", s.sockets.size)
	gauge("chessroom_rooms", "Rooms that this node holds in memory.", func() int { return s.rooms.Stats().Rooms })
	gauge("chessroom_computer_games", "Games against the computer on this node.",
		func() int { return s.rooms.Stats().ComputerGames })
	searches := s.backend.Searches
	gauge("chessroom_engine_queued_games", "Searches for a game's move that wait for a core.",
		func() int { return searches.Stats().QueuedGames })
	gauge("chessroom_engine_queued_analyses", "Other searches that wait for a core.",
		func() int { return searches.Stats().QueuedAnalyses })
	gauge("chessroom_engine_running", "Searches under way.", func() int { return searches.Stats().Running })
	add.NewCounterFunc(prometheus.CounterOpts{Name: "chessroom_moves_total", Help: "Moves stored by this node."},
		func() float64 { return float64(s.rooms.Stats().Moves) })
}

func (m *metrics) countRequest(route string, status int, took time.Duration) {
	route = cmp.Or(route, "none")
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.requestSeconds.WithLabelValues(route).Observe(took.Seconds())
}

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

// timedStore times the operations on which a game waits.
type timedStore struct {
	store.Store
	seconds *prometheus.HistogramVec
}

func (t timedStore) Append(ctx context.Context, change store.Change) error {
	defer t.observe("append", time.Now())
	return t.Store.Append(ctx, change)
}

func (t timedStore) Read(ctx context.Context, room string, seq int64) ([]store.Entry, error) {
	defer t.observe("read", time.Now())
	return t.Store.Read(ctx, room, seq)
}

func (t timedStore) Heartbeat(ctx context.Context, node string) (store.Beat, error) {
	defer t.observe("heartbeat", time.Now())
	return t.Store.Heartbeat(ctx, node)
}

func (t timedStore) observe(operation string, start time.Time) {
	t.seconds.WithLabelValues(operation).Observe(time.Since(start).Seconds())
}
