package gametree

import (
	"io"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/chessroom/chessroom/chess/pgn"
	"github.com/chessroom/chessroom/internal/words"
)

// NewReader reads PGN in the encoding that a person has named, by any name that browsers know. With
// "" it reads what [pgn.NewReader] does.
func NewReader(file io.Reader, encoding string) (*pgn.Reader, error) {
	if encoding == "" {
		return pgn.NewReader(file), nil
	}
	named, err := htmlindex.Get(encoding)
	if err != nil {
		return nil, words.Refuse(ErrBadPGN, words.New("pgn.unknownEncoding",
			"the encoding %.40q is unknown; use a name such as utf-8, windows-1251 or gbk", words.Arg("encoding", encoding)))
	}
	return pgn.NewReader(named.NewDecoder().Reader(file)), nil
}
