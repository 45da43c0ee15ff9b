package redistest

import (
	"fmt"
	"net/url"
	"testing"
)

// Cluster is three masters that share the slots evenly.
type Cluster struct {
	Masters  []*Server
	t        testing.TB
	settings settings
}

// StartCluster returns once every master serves.
func StartCluster(t testing.TB, options ...Option) *Cluster {
	t.Helper()
	const masters, slots = 3, 16384
	c := &Cluster{t: t, settings: newSettings(t, options)}
	for i := range masters {
		c.Masters = append(c.Masters, c.addNode(func(node *Server) {
			node.MustDo("cluster", "set-config-epoch", i+1)
			node.MustDo("cluster", "addslotsrange", i*slots/masters, (i+1)*slots/masters-1)
		}))
	}
	for _, master := range c.Masters {
		master.awaitReply("cluster_state:ok", "cluster", "info")
	}
	return c
}

// addNode starts a node, lets prepare have it, and introduces it to the masters.
func (c *Cluster) addNode(prepare func(*Server)) *Server {
	c.t.Helper()
	var busPort int
	node := startData(c.t, c.settings, func() []string {
		busPort = freePort(c.t)
		lines := []string{"cluster-enabled yes", fmt.Sprint("cluster-port ", busPort)}
		if c.settings.useTLS {
			lines = append(lines, "tls-cluster yes")
		}
		return lines
	})
	prepare(node)
	for _, master := range c.Masters {
		master.MustDo("cluster", "meet", "127.0.0.1", node.port, busPort)
	}
	return node
}

// Failover gives master i a replica, kills the master once that has all its data, and has the
// replica take its place.
func (c *Cluster) Failover(i int) {
	c.t.Helper()
	master, replica := c.Masters[i], c.addNode(func(*Server) {})
	id := master.MustDo("cluster", "myid")
	await(c.t, "the replica to know its master", func() error {
		_, err := replica.Do("cluster", "replicate", id)
		return err
	})
	replica.awaitReply("master_link_status:up", "info", "replication")
	replica.awaitReply("cluster_state:ok", "cluster", "info")
	for _, other := range c.Masters {
		other.awaitReply(fmt.Sprint("slave ", id), "cluster", "nodes")
	}
	master.Kill()
	replica.MustDo("cluster", "failover", "takeover")
	c.Masters[i] = replica
	for _, other := range c.Masters {
		other.awaitReply("cluster_state:ok", "cluster", "info")
	}
}

// URL returns the Cluster's addresses as --redis-url takes them.
func (c *Cluster) URL() string { return c.settings.url(c.Masters, url.Values{}) }
