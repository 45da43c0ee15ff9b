package web

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"slices"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/words"
)

// answerChunk is in bytes. An answer is kept in pieces, so that a large one is never copied to grow.
const answerChunk = 64 << 10

// Answer is the body of a costly request's 200, as it will go on the wire. It is encoded and
// compressed during the request's turn, by one call of one of its methods.
type Answer struct {
	limit   int64
	mayGzip bool

	header map[string]string
	chunks [][]byte
	size   int64
}

// JSON answers with a value.
func (a *Answer) JSON(value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	a.mayGzip = a.mayGzip && len(data) >= minGzip
	return a.write(jsonType, bytesOf(data))
}

// Line answers with a stream that has one line.
func (a *Answer) Line(line any) error {
	a.mayGzip = false
	return a.write(streamType, func(w io.Writer) error { return json.NewEncoder(w).Encode(line) })
}

// JSONList answers with an object, in which items take the place of a field that is nil. It encodes
// them one at a time, for a list that may be too long to hold twice.
func JSONList[T any](a *Answer, object any, field string, items []T) error {
	data, err := json.Marshal(object)
	if err != nil {
		return err
	}
	before, after, found := strings.Cut(string(data), fmt.Sprintf("%q:null", field))
	if !found {
		return fmt.Errorf("a %T has no nil field %q", object, field)
	}
	return a.write(jsonType, func(w io.Writer) error {
		if _, err := fmt.Fprintf(w, "%s%q:[", before, field); err != nil {
			return err
		}
		separator := ""
		for _, item := range items {
			data, err := json.Marshal(item)
			if err != nil {
				return err
			}
			if _, err := fmt.Fprintf(w, "%s%s", separator, data); err != nil {
				return err
			}
			separator = ","
		}
		_, err := io.WriteString(w, "]"+after)
		return err
	})
}

// PGN answers with games to save.
func (a *Answer) PGN(filename string, pgn []byte) error { return a.File(filename, PGNType, pgn) }

// PGNType is the content type of PGN.
const PGNType = "application/x-chess-pgn; charset=utf-8"

// File answers with a file to save.
func (a *Answer) File(filename, contentType string, data []byte) error {
	a.mayGzip = false
	err := a.write(contentType, bytesOf(data))
	a.header["Content-Disposition"] = mime.FormatMediaType("attachment", map[string]string{"filename": filename})
	return err
}

func bytesOf(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

func (a *Answer) write(contentType string, encode func(io.Writer) error) error {
	a.header = map[string]string{"Content-Type": contentType}
	if !a.mayGzip {
		return encode((*answerWriter)(a))
	}
	a.header["Content-Encoding"], a.header["Vary"] = "gzip", "Accept-Encoding"
	packer := gzipWriters.Get().(*gzip.Writer)
	defer gzipWriters.Put(packer)
	defer packer.Reset(nil)
	packer.Reset((*answerWriter)(a))
	if err := encode(packer); err != nil {
		return err
	}
	return packer.Close()
}

type answerWriter Answer

func (a *answerWriter) Write(p []byte) (int, error) {
	if a.size += int64(len(p)); a.size > a.limit {
		return 0, TooLarge(words.New("request.answerTooLarge", "the answer would be longer than %d bytes", words.Arg("max", a.limit)))
	}
	for piece := range slices.Chunk(p, answerChunk) {
		if last := len(a.chunks) - 1; last >= 0 && len(a.chunks[last])+len(piece) <= answerChunk {
			a.chunks[last] = append(a.chunks[last], piece...)
		} else {
			a.chunks = append(a.chunks, slices.Clone(piece))
		}
	}
	return len(p), nil
}

// send gives up at the first failure, which means that the client has gone or has been dropped.
func (a *Answer) send(c *gin.Context) {
	for name, value := range a.header {
		c.Header(name, value)
	}
	c.Header("Content-Length", strconv.FormatInt(a.size, 10))
	c.Writer.WriteHeaderNow()
	for _, chunk := range a.chunks {
		if _, err := c.Writer.Write(chunk); err != nil {
			return
		}
	}
}
