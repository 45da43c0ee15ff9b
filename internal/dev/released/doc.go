// Package released stops compiling when a release's exported Go API is broken. Each file here uses
// every name, field and method of one release with its exact type, and is never edited. A type may
// move behind an alias, since no program can tell.
//
// To add release N, by way of another folder since pinapi loads this one too:
//
//	go run ./internal/dev/cmd/pinapi . > /tmp/api.go && mv /tmp/api.go internal/dev/released/release-N.go
package released
