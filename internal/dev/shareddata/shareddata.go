// Package shareddata gives tests the public chess suites, which are read in place and are no
// part of the project. A test that needs an absent suite is skipped, or with CI=true fails.
package shareddata

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Path returns the named file or folder of the suites: under CHESSROOM_TESTDATA, or else under
// ../shared/data. A relative folder counts from the project's root.
func Path(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("CHESSROOM_TESTDATA")
	if dir == "" {
		dir = filepath.Join("..", "shared", "data")
	}
	if !filepath.IsAbs(dir) {
		_, thisFile, _, _ := runtime.Caller(0)
		dir = filepath.Join(filepath.Dir(thisFile), "..", "..", "..", dir)
	}
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); err != nil {
		giveUp := t.Skipf
		if os.Getenv("CI") == "true" {
			giveUp = t.Fatalf
		}
		giveUp("public test data is absent (set CHESSROOM_TESTDATA to its folder): %v", err)
	}
	return path
}

// Lines returns the lines of the named file, without the empty ones.
func Lines(t testing.TB, name string) []string {
	t.Helper()
	text, err := os.ReadFile(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
}

// Rows returns the fields of each row of a tab-separated file, without its header.
func Rows(t testing.TB, name string) [][]string {
	t.Helper()
	var rows [][]string
	for _, line := range Lines(t, name)[1:] {
		rows = append(rows, strings.Split(line, "\t"))
	}
	return rows
}
