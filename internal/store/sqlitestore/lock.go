package sqlitestore

import (
	"errors"
	"os"
	"path/filepath"
)

// ErrInUse is Open's refusal to serve a folder that is being served.
var ErrInUse = errors.New("another Chessroom server is using it")

// lockFolder holds dir until the file is closed or the process ends, however it ends.
func lockFolder(dir string) (*os.File, error) {
	file, err := os.OpenFile(filepath.Join(dir, "server.lock"), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	if err := tryLock(file); err != nil {
		_ = file.Close()
		return nil, err
	}
	return file, nil
}
