package pgn

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// narrowed returns r in an encoding in which ASCII is itself: UTF-16 and UTF-32 become UTF-8.
func narrowed(r io.Reader) (io.Reader, error) {
	head := make([]byte, 4)
	n, err := io.ReadFull(r, head)
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return bytes.NewReader(head[:n]), nil
	case err != nil:
		return nil, err
	}
	r = io.MultiReader(bytes.NewReader(head), r)
	if wide := wideEncoding(string(head)); wide != nil {
		return wide.NewDecoder().Reader(r), nil
	}
	return r, nil
}

// wideEncoding goes by the byte order mark, or without one by where the zero bytes fall.
func wideEncoding(head string) encoding.Encoding {
	switch {
	case head == "\xff\xfe\x00\x00":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case head == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case head[:2] == "\xff\xfe" || head[0] != 0 && head[1] == 0 && head[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case head[:2] == "\xfe\xff" || head[0] == 0 && head[1] != 0 && head[2] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// decode reads text as UTF-8 if it can be, and else as Windows-1252, which extends Latin-1. Each tag
// and comment is judged alone, since collections are often pasted together from several sources.
func decode(text []byte) string {
	if utf8.Valid(text) {
		return string(text)
	}
	var decoded strings.Builder
	for _, c := range text {
		decoded.WriteRune(charmap.Windows1252.DecodeByte(c))
	}
	return decoded.String()
}
