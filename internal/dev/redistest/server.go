// Package redistest runs real Redis servers on loopback for tests: standalone, behind Sentinel and
// as a Cluster. They keep every write on disk, as a deployed one does, and end with their test.
package redistest

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

// patience bounds every wait; it is long for the sake of overloaded machines.
const patience = 90 * time.Second

func init() { logging.Disable() } // Waiting for a server means failed dials, which go-redis prints.

// Option adjusts the servers that are started.
type Option func(*settings)

type settings struct {
	password string
	useTLS   bool
	caFile   string
	tls      *tls.Config
	config   []string
	seed     string
}

// Password makes the servers require a password.
func Password(password string) Option { return func(s *settings) { s.password = password } }

// TLS makes the servers speak only TLS, under a certificate from a private authority.
func TLS() Option { return func(s *settings) { s.useTLS = true } }

// Config adds lines to the data servers' redis.conf, such as "appendfsync no".
func Config(lines ...string) Option {
	return func(s *settings) { s.config = append(s.config, lines...) }
}

// Seed starts a server on a copy of the files in a folder.
func Seed(dir string) Option { return func(s *settings) { s.seed = dir } }

func newSettings(t testing.TB, options []Option) settings {
	t.Helper()
	var s settings
	for _, option := range options {
		option(&s)
	}
	if s.useTLS {
		s.caFile, s.tls = issueCertificates(t)
	}
	return s
}

// url names servers to redisstore.Open.
func (s settings) url(servers []*Server, query url.Values) string {
	u := url.URL{Scheme: "redis", Host: servers[0].Addr()}
	for _, server := range servers[1:] {
		query.Add("addr", server.Addr())
	}
	if s.password != "" {
		u.User = url.UserPassword("", s.password)
	}
	if s.useTLS {
		u.Scheme = "rediss"
		query.Set("ca", s.caFile)
	}
	u.RawQuery = query.Encode()
	return u.String()
}

// Server is one redis-server process. Its methods are for one goroutine at a time.
type Server struct {
	t        testing.TB
	settings settings
	dir      string
	port     int
	flags    []string
	process  *os.Process   // nil while it is down
	exited   chan struct{} // closed once process has ended
}

// Start runs a standalone server, and returns once it answers.
func Start(t testing.TB, options ...Option) *Server {
	t.Helper()
	return startData(t, newSettings(t, options), func() []string { return nil })
}

func startData(t testing.TB, s settings, role func() []string) *Server {
	t.Helper()
	return start(t, s, func() []string {
		lines := []string{`save ""`, "appendonly yes", "appendfsync always", "repl-diskless-sync-delay 0"}
		if s.password != "" {
			lines = append(lines, "masterauth "+strconv.Quote(s.password))
		}
		return append(append(lines, role()...), s.config...)
	})
}

// start runs a server with the configuration that role returns. It asks again for each attempt,
// because another process can take a port between its choice and its use.
func start(t testing.TB, s settings, role func() []string, flags ...string) *Server {
	t.Helper()
	const attempts = 5
	var err error
	for range attempts {
		server := &Server{t: t, settings: s, dir: t.TempDir(), port: freePort(t), flags: flags}
		t.Cleanup(server.Kill)
		if s.seed != "" {
			must(t, os.CopyFS(server.dir, os.DirFS(s.seed)))
		}
		config := strings.Join(append(server.commonConfig(), role()...), "\n") + "\n"
		must(t, os.WriteFile(filepath.Join(server.dir, "redis.conf"), []byte(config), 0o600))
		if err = server.launch(); err == nil {
			return server
		}
	}
	t.Fatal(err)
	return nil
}

func (s *Server) commonConfig() []string {
	lines := []string{"bind 127.0.0.1", "dir " + strconv.Quote(s.dir), "logfile redis.log"}
	if s.settings.password != "" {
		lines = append(lines, "requirepass "+strconv.Quote(s.settings.password))
	}
	if !s.settings.useTLS {
		return append(lines, fmt.Sprint("port ", s.port))
	}
	file := func(name string) string { return strconv.Quote(filepath.Join(filepath.Dir(s.settings.caFile), name)) }
	return append(lines, "port 0", fmt.Sprint("tls-port ", s.port), "tls-auth-clients no", "tls-replication yes",
		"tls-ca-cert-file "+file(caFile), "tls-cert-file "+file(certFile), "tls-key-file "+file(keyFile))
}

func (s *Server) launch() error {
	cmd := exec.CommandContext(context.Background(), "redis-server", append([]string{filepath.Join(s.dir, "redis.conf")}, s.flags...)...)
	dieWithParent(cmd)
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("%w (make test installs it)", err)
	}
	exited := make(chan struct{})
	s.process, s.exited = cmd.Process, exited
	go func() {
		defer close(exited)
		_ = cmd.Wait()
	}()

	// The log, and not the port, says that it is up: another test's server might be on the port.
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		if log := s.readLog(); strings.Contains(log, "eady to accept connections") || strings.Contains(log, "+monitor") {
			return nil
		}
		select {
		case <-exited:
			deadline = time.Time{}
		case <-time.After(5 * time.Millisecond):
		}
	}
	log := s.readLog()
	s.Kill()
	return fmt.Errorf("redis-server did not start:\n%s", log)
}

func (s *Server) readLog() string {
	log, _ := os.ReadFile(filepath.Join(s.dir, "redis.log"))
	return string(log)
}

// Addr returns the server's host and port.
func (s *Server) Addr() string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(s.port)) }

// URL returns the server's address as --redis-url takes it.
func (s *Server) URL() string { return s.settings.url([]*Server{s}, url.Values{}) }

// Dir returns the folder that holds the server's files.
func (s *Server) Dir() string { return s.dir }

// Do runs one command on a connection of its own, and returns its reply.
func (s *Server) Do(args ...any) (any, error) {
	client := redis.NewClient(&redis.Options{
		Addr: s.Addr(), Password: s.settings.password, TLSConfig: s.settings.tls, Protocol: 2, ReadTimeout: patience,
	})
	defer func() { _ = client.Close() }()
	return client.Do(context.Background(), args...).Result()
}

// MustDo is Do for a command that has to succeed.
func (s *Server) MustDo(args ...any) any {
	s.t.Helper()
	reply, err := s.Do(args...)
	if err != nil {
		s.t.Fatalf("redis %v: %v", args, err)
	}
	return reply
}

// Kill ends the server as a crash would, if it is running.
func (s *Server) Kill() {
	if s.process == nil {
		return
	}
	_ = s.process.Kill()
	<-s.exited
	s.process = nil
}

// Restart kills the server, and starts it again on the same port and files.
func (s *Server) Restart() {
	s.t.Helper()
	s.Kill()
	// The port may be in brief use, as the near end of someone's connection.
	await(s.t, "the restart", func() error {
		_ = os.Remove(filepath.Join(s.dir, "redis.log"))
		return s.launch()
	})
}

// awaitReply waits until the server's reply to a command holds a text.
func (s *Server) awaitReply(text string, args ...any) {
	s.t.Helper()
	await(s.t, fmt.Sprintf("%q from %v", text, args), func() error {
		reply, err := s.Do(args...)
		if err == nil && !strings.Contains(fmt.Sprint(reply), text) {
			err = fmt.Errorf("got %v", reply)
		}
		return err
	})
}

func await(t testing.TB, what string, try func() error) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for err := try(); err != nil; err = try() {
		if time.Now().After(deadline) {
			t.Fatalf("waiting for %s: %v", what, err)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func freePort(t testing.TB) int {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	must(t, err)
	must(t, listener.Close())
	return listener.Addr().(*net.TCPAddr).Port
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
