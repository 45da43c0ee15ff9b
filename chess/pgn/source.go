package pgn

import (
	"bytes"
	"io"
)

// lookahead is the most of a line that is examined at once, and so the longest tag.
const lookahead = 8 << 10

// source is a window on the input that counts lines, whether they end in LF, CRLF or CR.
type source struct {
	input  io.Reader
	buffer []byte
	window []byte // the part of buffer that has been read and not consumed
	read   int64
	err    error // why no more can be read

	line      int
	lineStart int64 // the offset at which the current line begins
}

func (s *source) offset() int64 { return s.read - int64(len(s.window)) }

// has reports whether n more bytes exist, and brings them into the window.
func (s *source) has(n int) bool { return len(s.window) >= n || s.fill(n) }

func (s *source) fill(n int) bool {
	if s.buffer == nil {
		s.buffer = make([]byte, 8*lookahead)
		s.input, s.err = narrowed(s.input)
	}
	if s.err != nil {
		return false
	}
	end := copy(s.buffer, s.window)
	for end < n && s.err == nil {
		var more int
		more, s.err = s.input.Read(s.buffer[end:])
		end, s.read = end+more, s.read+int64(more)
	}
	s.window = s.buffer[:end]
	return end >= n
}

func (s *source) startsWith(text string) bool {
	return s.has(len(text)) && string(s.window[:len(text)]) == text
}

// skip consumes n bytes of the window that hold no line end.
func (s *source) skip(n int) { s.window = s.window[n:] }

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// skipLineEnd consumes the line end with which the window begins.
func (s *source) skipLineEnd() {
	if s.startsWith("\r\n") {
		s.skip(1)
	}
	s.skip(1)
	s.line, s.lineStart = s.line+1, s.offset()
}

// restOfLine returns, without consuming it, up to lookahead bytes of the current line.
func (s *source) restOfLine() []byte {
	s.has(lookahead)
	line := s.window[:min(lookahead, len(s.window))]
	if end := bytes.IndexByte(line, '\n'); end >= 0 {
		line = line[:end]
	}
	if end := bytes.IndexByte(line, '\r'); end >= 0 {
		line = line[:end]
	}
	return line
}

func (s *source) skipRestOfLine() {
	for s.has(1) && !isLineEnd(s.window[0]) {
		s.skip(1)
	}
}
