package main

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		fastKernels = kernels{gatherAVX2, activateAVX2, propagateAVX2, descendAVX2}
	}
}

func gatherAVX2(dst *strip, table []strip, rows []uint16)
func activateAVX2(sums, weights *strip) int32
func propagateAVX2(sums, weights, gradient *strip, slope int16)
func descendAVX2(rounded *strip, l *learner, gradient *strip, step *adam)
