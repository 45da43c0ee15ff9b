// Package spreadsheet writes files that people will open in one.
package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"strings"
	"unicode"
)

// ContentType is that of what CSV returns.
const ContentType = "text/csv; charset=utf-8"

// CSV returns rows as a file. The byte-order mark is what makes Excel read UTF-8.
func CSV(rows [][]string) ([]byte, error) {
	out := bytes.NewBufferString("\ufeff")
	w := csv.NewWriter(out)
	w.UseCRLF = true
	err := w.WriteAll(rows)
	return out.Bytes(), err
}

// Text keeps a spreadsheet from taking what someone has typed for a formula, even one that splits
// cells at semicolons, as many do where a comma is the decimal mark.
func Text(typed string) string {
	parts := strings.Split(typed, ";")
	for i, part := range parts {
		start := strings.TrimLeftFunc(part, func(r rune) bool { return r == '"' || unicode.IsSpace(r) })
		if strings.IndexAny(start, "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
