// Package released stops compiling when a release's exported Go API is broken. Each file here uses
// every name, field and method of one release with its exact type, and is never edited. A type may
// move behind an alias, since no program can tell.
//
// To add a release, with a separate checkout of it in DIR:
//
//	go run ./internal/dev/cmd/pinapi DIR > internal/dev/released/COMMIT.go
package released
