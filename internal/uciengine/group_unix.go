//go:build unix

package uciengine

import (
	"os"
	"os/exec"
	"syscall"
)

// leadGroup gives the program a process group, since it may be a script that starts the real engine.
func leadGroup(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // It fails only if all have ended.
}
