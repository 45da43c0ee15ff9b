package nnue

import "golang.org/x/sys/cpu"

var hasVectors = cpu.ARM64.HasASIMD
