package gametree

import (
	"io"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/chessroom/chessroom/chess/pgn"
	"github.com/chessroom/chessroom/internal/letters"
	"github.com/chessroom/chessroom/internal/words"
)

// Spelling is how a person says that a file is written. Its zero value is what [pgn.NewReader] reads.
type Spelling struct {
	Encoding string // by any name that browsers know
	Letters  string // of the pieces, as for [letters.Parse]
}

// NewReader reads PGN that is spelled so.
func NewReader(file io.Reader, spelling Spelling) (*pgn.Reader, error) {
	set, err := letters.Parse(spelling.Letters)
	if err != nil {
		return nil, words.Refuse(ErrBadPGN, words.Of(err))
	}
	if spelling.Encoding != "" {
		named, err := htmlindex.Get(spelling.Encoding)
		if err != nil {
			return nil, words.Refuse(ErrBadPGN, words.New("pgn.unknownEncoding",
				"the encoding %.40q is unknown; use a name such as utf-8, windows-1251 or gbk", words.Arg("encoding", spelling.Encoding)))
		}
		file = named.NewDecoder().Reader(file)
	}
	return pgn.NewReader(letters.Text{Reader: file, Letters: set}), nil
}
