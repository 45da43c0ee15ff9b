package redistest

import (
	"fmt"
	"net/url"
	"testing"
)

// Cluster is three masters that share the slots evenly.
type Cluster struct{ Masters []*Server }

// StartCluster returns once every master serves.
func StartCluster(t testing.TB, options ...Option) *Cluster {
	t.Helper()
	const masters, slots = 3, 16384
	s := newSettings(t, options)
	cluster := &Cluster{}
	for i := range masters {
		var busPort int
		master := startData(t, s, func() []string {
			busPort = freePort(t)
			lines := []string{"cluster-enabled yes", fmt.Sprint("cluster-port ", busPort)}
			if s.useTLS {
				lines = append(lines, "tls-cluster yes")
			}
			return lines
		})
		master.MustDo("cluster", "set-config-epoch", i+1)
		master.MustDo("cluster", "addslotsrange", i*slots/masters, (i+1)*slots/masters-1)
		for _, earlier := range cluster.Masters {
			earlier.MustDo("cluster", "meet", "127.0.0.1", master.port, busPort)
		}
		cluster.Masters = append(cluster.Masters, master)
	}
	for _, master := range cluster.Masters {
		master.awaitReply("cluster_state:ok", "cluster", "info")
	}
	return cluster
}

// URL returns the Cluster's addresses as --redis-url takes them.
func (c *Cluster) URL() string { return c.Masters[0].settings.url(c.Masters, url.Values{}) }
