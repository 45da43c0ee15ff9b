package server

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// behindNginx returns n as it is seen through an nginx that has no setting but where to pass requests.
func behindNginx(t *testing.T, n *testNode) *testNode {
	program, err := exec.LookPath("nginx")
	if err != nil {
		if program, err = exec.LookPath("/usr/sbin/nginx"); err != nil {
			t.Skip("nginx is not installed")
		}
	}
	dir := t.TempDir()
	socket, config := filepath.Join(dir, "s"), filepath.Join(dir, "nginx.conf")
	must(t, os.WriteFile(config, fmt.Appendf(nil, `daemon off; master_process off; pid pid; events {}
		http {
			access_log off;
			client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
			server { listen unix:%s; location / { proxy_pass http://%s; } }
		}`, socket, n.addr), 0o600))
	nginx := exec.CommandContext(t.Context(), program, "-p", dir, "-c", config, "-e", "stderr")
	nginx.Stderr = t.Output()
	must(t, nginx.Start())
	t.Cleanup(func() { _ = nginx.Wait() }) // The test's end has killed it.
	eventually(t, "nginx listens", func() bool {
		conn, err := net.Dial("unix", socket)
		return err == nil && conn.Close() == nil
	})

	proxied := *n
	proxied.web = &http.Client{Transport: &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	}}}
	return &proxied
}

func TestNginxStreams(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	c := behindNginx(t, n).anonymous()

	// A short line, while the stream goes on, is what a buffer would hold back.
	s := c.stream(http.MethodPost, "/api/v1/review", `{"moves":["e4","e5","Nf3","Nc6","Bb5","a6","Ba4","Nf6","O-O","Be7","Re1","b5","Bb3","d6"]}`)
	s.next().has(`{"type":"progress","total":15}`)
	omits(t, n.logs.take(), "route=/api/v1/review") // A request is logged when it ends.
	s.after("progress").has(`{"type":"review"}`)
	eventually(t, "the request is logged", func() bool { return strings.Contains(n.logs.take(), "route=/api/v1/review") })
}
