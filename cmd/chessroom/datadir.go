package main

import (
	"os"
	"path/filepath"

	"github.com/chessroom/chessroom/internal/store/sqlitestore"
)

// defaultDataDir is where a system keeps a user's application data, or else a folder in the
// working directory.
func defaultDataDir(system string) string {
	if dir := applicationData(system); filepath.IsAbs(dir) {
		return filepath.Join(dir, "chessroom")
	}
	return "chessroom-data"
}

func applicationData(system string) string {
	switch system {
	case "windows":
		// A school's roaming folder is copied at each log-on, or lies on a network share, where
		// SQLite is not safe. A club that is there already stays there.
		roaming := os.Getenv("AppData")
		if _, err := os.Stat(filepath.Join(roaming, "chessroom", sqlitestore.FileName)); err == nil {
			return roaming
		}
		return os.Getenv("LocalAppData")
	case "darwin":
		dir, _ := os.UserConfigDir()
		return dir
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir
	}
	home, _ := os.UserHomeDir()
	return filepath.Join(home, ".local", "share")
}
