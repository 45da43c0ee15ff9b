//go:build linux

package systemtest

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience bounds every wait. It is generous, because a wait ends as soon as its event comes.
const patience = 60 * time.Second

var slow = os.Getenv("CHESSROOM_SLOW") == "1"

// scratch holds the installed binary, and is the working directory of every process.
var scratch string

func TestMain(m *testing.M) {
	// These tests mostly wait for clocks and leases, so more can run at once than there are cores.
	must(flag.Set("test.parallel", "8"))
	var err error
	scratch, err = os.MkdirTemp("", "chessroom-systemtest-")
	must(err)
	defer os.RemoveAll(scratch)
	must(os.Chmod(scratch, 0o755)) // One test runs the binary as another user.
	m.Run()
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func binary(t *testing.T) string {
	t.Helper()
	path, err := install()
	check(t, err)
	return path
}

// install does as a user would: go install from a clone, which is then deleted. Reading the
// sources here also tells the test cache that the results depend on them.
var install = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("CHESSROOM_BINARY"); path != "" {
		return path, nil
	}
	clone := filepath.Join(scratch, "clone")
	defer os.RemoveAll(clone)
	if err := copySources(clone, os.DirFS("../../..")); err != nil {
		return "", err
	}
	cmd := exec.Command("go", "install", "./cmd/chessroom")
	cmd.Dir, cmd.Env = clone, append(os.Environ(), "GOBIN="+scratch)
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go install: %w\n%s", err, output)
	}
	return filepath.Join(scratch, "chessroom"), nil
})

func copySources(to string, project fs.FS) error {
	return fs.WalkDir(project, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "node_modules" || path != "." && strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case entry.IsDir():
			return os.Mkdir(filepath.Join(to, path), 0o755)
		}
		content, err := fs.ReadFile(project, path)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(to, path), content, 0o644)
	})
}

// eventually polls until attempt succeeds.
func eventually(t *testing.T, what string, attempt func() error) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		err := attempt()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("waiting for %s: %v", what, err)
		}
	}
}
