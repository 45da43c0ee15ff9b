package web

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// latencyBuckets run from a quarter of a millisecond to 8 s.
var latencyBuckets = prometheus.ExponentialBuckets(0.00025, 2, 16)

// Metrics has a registry of its own, so that a process can hold several servers. No label holds
// anything that a client chose.
type Metrics struct {
	Registry       *prometheus.Registry
	requests       *prometheus.CounterVec
	requestSeconds *prometheus.HistogramVec
	refusals       *prometheus.CounterVec
	commandSeconds prometheus.Histogram
}

// Latency describes a histogram of seconds.
func Latency(name, help string) prometheus.HistogramOpts {
	return prometheus.HistogramOpts{Name: name, Help: help, Buckets: latencyBuckets}
}

// NewMetrics returns the figures that a Front keeps.
func NewMetrics() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	m := &Metrics{
		Registry: registry,
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "chessroom_http_requests_total", Help: "HTTP requests answered.",
		}, []string{"route", "status"}),
		refusals: add.NewCounterVec(prometheus.CounterOpts{
			Name: "chessroom_refusals_total", Help: "Requests and commands refused, by error code.",
		}, []string{"code"}),
		requestSeconds: add.NewHistogramVec(
			Latency("chessroom_http_request_seconds", "Time to answer an HTTP request."), []string{"route"}),
		commandSeconds: add.NewHistogram(
			Latency("chessroom_command_seconds", "Time from reading a socket's command to answering it.")),
	}
	// A series that is there from the start can be alerted on.
	m.refusals.WithLabelValues(CodeRateLimited)
	m.refusals.WithLabelValues(CodeUnavailable)
	return m
}

// Gauge adds a figure that is read at each scrape.
func (m *Metrics) Gauge(name, help string, read func() int) {
	promauto.With(m.Registry).NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
}

func (m *Metrics) countRequest(route string, status int, took time.Duration) {
	route = cmp.Or(route, "none")
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.requestSeconds.WithLabelValues(route).Observe(took.Seconds())
}

func (m *Metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.Registry, promhttp.HandlerOpts{})
}
