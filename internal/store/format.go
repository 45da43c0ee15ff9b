package store

import (
	"errors"
	"fmt"
)

// FormatVersion numbers the stored form of everything, Data included. A store that holds a higher
// one refuses to open. One that holds a lower one is upgraded when it is opened for serving, and
// only then, so that a backup never changes the data that it protects.
const FormatVersion = 2

// DocsFormat is the first format with documents. In an older store there are none to be found.
const DocsFormat = 2

// The refusals of data in another format.
var (
	ErrNewerFormat = errors.New("the data was written by a newer version of Chessroom")
	ErrOlderFormat = errors.New("the store has the format of an older version of Chessroom: " +
		"start this version's server on it once, which upgrades it")
)

// NewerFormat returns ErrNewerFormat for data of a format that is past FormatVersion.
func NewerFormat(version int) error {
	return fmt.Errorf("%w (format %d; this one reads up to %d)", ErrNewerFormat, version, FormatVersion)
}
