//go:build !unix

package uciengine

import (
	"os"
	"os/exec"
)

func leadGroup(*exec.Cmd) {}

func killGroup(leader *os.Process) {
	_ = leader.Kill() // It fails only if the process has ended.
}
