package uciengine

import (
	"io"
	"os"
	"os/exec"

	"golang.org/x/sys/unix"
)

// startWithLifeline starts the leader of a process group, which the kernel kills once the lifeline is
// closed, as it is however the server ends. A program that hangs would not notice the end of its input, and
// Pdeathsig would reach only the script that started it.
func startWithLifeline(leader *exec.Cmd) (lifeline io.Closer, err error) {
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	leader.ExtraFiles = []*os.File{theirs}
	if err := leader.Start(); err != nil {
		ours.Close()
		return nil, err
	}
	// Nothing is ever written, so the pipe's only event is its end.
	for _, set := range [][2]int{{unix.F_SETOWN, -leader.Process.Pid}, {unix.F_SETSIG, int(unix.SIGKILL)}, {unix.F_SETFL, unix.O_ASYNC}} {
		if _, err := unix.FcntlInt(theirs.Fd(), set[0], set[1]); err != nil {
			break // A sandbox may refuse. The program is of use all the same.
		}
	}
	return ours, nil
}
