package match

import (
	"fmt"
	"os"
	"strings"

	"github.com/chessroom/chessroom/chess"
)

// Record is a line of an EPD file.
type Record struct {
	Position   chess.Position
	Operations map[string]string // Such as "bm": "Qg6". Quotes are removed.
}

// ReadEPD reads a file with a position on each line: a FEN, or four fields of one and then
// operations that each end in a semicolon.
func ReadEPD(name string) ([]Record, error) {
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var records []Record
	for i, line := range strings.Split(string(text), "\n") {
		fields, record := strings.Fields(line), Record{Operations: map[string]string{}}
		if len(fields) == 0 {
			continue
		}
		if len(fields) > 4 && strings.Contains(line, ";") {
			for operation := range strings.SplitSeq(strings.Join(fields[4:], " "), ";") {
				code, operand, _ := strings.Cut(strings.TrimSpace(operation), " ")
				record.Operations[code] = strings.Trim(operand, `"`)
			}
			fields = fields[:4]
		}
		if record.Position, err = chess.ParseFEN(strings.Join(fields, " "), chess.Standard); err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", name, i+1, err)
		}
		records = append(records, record)
	}
	return records, nil
}
