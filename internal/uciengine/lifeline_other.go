//go:build !linux

package uciengine

import (
	"io"
	"os/exec"
)

// startWithLifeline has none to give here: if the server is killed, the program sees only the end of its input.
func startWithLifeline(leader *exec.Cmd) (lifeline io.Closer, err error) {
	return io.NopCloser(nil), leader.Start()
}
