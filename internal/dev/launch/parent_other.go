//go:build !linux

package launch

import "os/exec"

func dieWithParent(*exec.Cmd) {}
