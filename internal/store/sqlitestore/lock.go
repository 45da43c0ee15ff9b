package sqlitestore

import (
	"errors"
	"os"
	"path/filepath"
)

const lockName = "server.lock"

// ErrInUse is Open's refusal to serve a folder that is being served.
var ErrInUse = errors.New("another Chessroom server is using it")

// wasServed reports whether a server has ever used a folder.
func wasServed(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, lockName))
	return err == nil
}

func (s *Store) lockIfServing(dir string) (err error) {
	if s.serving && s.lock == nil {
		s.lock, err = lockFolder(dir)
	}
	return err
}

// lockFolder holds dir until the file is closed or the process ends, however it ends.
func lockFolder(dir string) (*os.File, error) {
	file, err := os.OpenFile(filepath.Join(dir, lockName), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	if err := tryLock(file); err != nil {
		_ = file.Close()
		return nil, err
	}
	return file, nil
}
