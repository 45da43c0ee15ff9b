//go:build !linux

package redistest

import "os/exec"

// dieWithParent needs a signal that only Linux has.
func dieWithParent(*exec.Cmd) {}
