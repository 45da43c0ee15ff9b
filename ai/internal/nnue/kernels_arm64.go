package nnue

// Go runs on no arm64 processor that lacks NEON.
const hasVectors = true
