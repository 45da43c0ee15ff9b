package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/chessroom/chessroom/internal/store"
)

// WriteFile backs a store up to a file that only its owner can read. An earlier file at path stays
// as it is until the new one is whole and on disk.
func WriteFile(ctx context.Context, path string, from store.Dumps) (Summary, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return Summary{}, fmt.Errorf("%s is not a regular file", path)
	}
	dir := filepath.Dir(path)
	draft, err := os.CreateTemp(dir, "."+filepath.Base(path)+".*")
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return Summary{}, fmt.Errorf("cannot write %s: %w", path, failure.Err) // not by the draft's name
	} else if err != nil {
		return Summary{}, err
	}
	defer os.Remove(draft.Name())

	summary, err := Write(ctx, draft, from)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return Summary{}, err
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return Summary{}, err
	}
	syncFolder(dir)
	return summary, nil
}

// syncFolder makes a rename durable, where the system allows it: Windows does not.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
