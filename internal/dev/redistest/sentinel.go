package redistest

import (
	"fmt"
	"net/url"
	"strconv"
	"testing"
)

const masterName = "chessroom"

// Sentinel is a master and its replica, watched by one Sentinel.
type Sentinel struct {
	Master, Replica *Server
	watcher         *Server
}

// StartSentinel returns once the replica could take over.
func StartSentinel(t testing.TB, options ...Option) *Sentinel {
	t.Helper()
	s := newSettings(t, options)
	master := startData(t, s, func() []string { return nil })
	replica := startData(t, s, func() []string { return []string{fmt.Sprint("replicaof 127.0.0.1 ", master.port)} })
	replica.awaitReply("master_link_status:up", "info", "replication")
	watcher := start(t, s, func() []string {
		lines := []string{
			fmt.Sprintf("sentinel monitor %s 127.0.0.1 %d 1", masterName, master.port),
			fmt.Sprintf("sentinel down-after-milliseconds %s 2000", masterName),
			fmt.Sprintf("sentinel failover-timeout %s 5000", masterName),
		}
		if s.password != "" {
			lines = append(lines, fmt.Sprintf("sentinel auth-pass %s %s", masterName, strconv.Quote(s.password)))
		}
		return lines
	}, "--sentinel")
	watcher.awaitReply("master-link-status ok", "sentinel", "replicas", masterName)
	return &Sentinel{Master: master, Replica: replica, watcher: watcher}
}

// URL returns the Sentinel's address as --redis-url takes it.
func (s *Sentinel) URL() string {
	query := url.Values{"master_name": {masterName}}
	if password := s.watcher.settings.password; password != "" {
		query.Set("sentinel_password", password)
	}
	return s.watcher.settings.url([]*Server{s.watcher}, query)
}

// AwaitReplication returns once the replica has all that the master had when it was called.
func (s *Sentinel) AwaitReplication() {
	s.watcher.t.Helper()
	mark := fmt.Sprint("mark ", s.Master.MustDo("incr", "redistest:marks"), ".")
	s.Master.MustDo("set", "redistest:mark", mark)
	s.Replica.awaitReply(mark, "get", "redistest:mark")
}

// Failover kills the master, and returns once the Sentinel names the replica in its place. Master
// and Replica are then swapped.
func (s *Sentinel) Failover() {
	s.watcher.t.Helper()
	s.Master.Kill()
	s.watcher.awaitReply(fmt.Sprintf(" %d]", s.Replica.port), "sentinel", "get-master-addr-by-name", masterName)
	s.Master, s.Replica = s.Replica, s.Master
}
