package classlist

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/chessroom/chessroom/internal/words"
)

var (
	errManyRows    = words.Refuse(ErrInvalid, words.New("classlist.manyRows", "the list has more than %d rows", words.Arg("max", MaxRows)))
	errManyColumns = words.Refuse(ErrInvalid, words.New("classlist.manyColumns", "a line has more than %d cells; put each name on a line of its own", words.Arg("max", MaxColumns)))
)

// row is a line that is not empty. Its cells are trimmed, and the last is not empty.
type row struct {
	line  int
	cells []string
}

func (r row) cell(column int) string {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

func (r row) text() string { return squeeze(strings.Join(r.cells, " ")) }

type table struct {
	header []string // nil for none
	rows   []row
	width  int // of the widest row
	// prose says that the cells are parted as in a sentence, by a comma or semicolon and a space.
	prose bool
}

var (
	plainMarks = strings.NewReplacer(
		"\r\n", "\n", "\r", "\n", "\v", "\n", "\f", "\n", "\u2028", "\n", "\u2029", "\n",
		"\ufeff", "", "\u200b", "", "\x1a", "", "\u00a0", " ",
		"，", ", ", "、", ", ", "،", ", ", "；", "; ", "؛", "; ",
	)
	excelHint = regexp.MustCompile(`^"?sep=.?"?\n`)
	quoted    = regexp.MustCompile(`"[^"]*"`)
	wideGap   = regexp.MustCompile(`(\S) {2,}`)
)

func split(text string) (*table, error) {
	text = excelHint.ReplaceAllString(plainMarks.Replace(text), "\n")
	bare := quoted.ReplaceAllString(text, "q")
	separator, found := separatorOf(bare)
	if !found && 2*linesWith(bare, "  ") > linesWith(bare, "") { // Columns are lined up with spaces, as in a PDF.
		text = wideGap.ReplaceAllString(text, "$1\t")
	}
	rows, err := readCSV(text, separator, false)
	if err != nil {
		// A stray quotation mark must not swallow the lines after it.
		rows = nil
		for i, line := range strings.Split(text, "\n") {
			if strings.Count(line, `"`)%2 == 1 {
				line = strings.ReplaceAll(line, `"`, "")
			}
			if len(rows) <= MaxRows && line != "" {
				read, _ := readCSV(line, separator, true) // A lenient reader refuses nothing.
				for _, r := range read {
					rows = append(rows, row{i + 1, r.cells})
				}
			}
		}
	}
	t := &table{rows: rows, prose: separator != '\t' && 2*strings.Count(bare, string(separator)+" ") > strings.Count(bare, string(separator))}
	switch t.measure(); {
	case len(rows) > MaxRows:
		return nil, errManyRows
	case t.width > MaxColumns && (len(rows) > 1 || t.width > MaxRows):
		return nil, errManyColumns
	}
	return t, nil
}

func (t *table) measure() {
	t.width = 0
	for _, r := range t.rows {
		t.width = max(t.width, len(r.cells))
	}
}

// separatorOf prefers the mark that is least likely to be part of a name, unless it is on few of
// the lines that another is on, as in a title.
func separatorOf(text string) (separator rune, found bool) {
	separator, lines := '\t', 0
	for _, mark := range "\t;|," {
		if count := linesWith(text, string(mark)); count > 2*lines {
			separator, lines = mark, count
		}
	}
	return separator, lines > 0
}

// linesWith counts the lines that have mark after their indentation.
func linesWith(text, mark string) (count int) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && strings.Contains(line, mark) {
			count++
		}
	}
	return count
}

// readCSV stops once it has more than MaxRows.
func readCSV(text string, separator rune, lenient bool) (rows []row, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = separator, lenient, -1
	reader.TrimLeadingSpace = separator != '\t' // It would take empty cells for space.
	for len(rows) <= MaxRows {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		last := -1
		for i := range cells {
			if cells[i] = squeeze(cells[i]); cells[i] != "" {
				last = i
			}
		}
		if line, _ := reader.FieldPos(0); last >= 0 {
			rows = append(rows, row{line, cells[:last+1]})
		}
	}
	return rows, nil
}

func squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }

// alignUnnumbered gives an empty number to a name that was typed under a numbered list.
func (t *table) alignUnnumbered() {
	if !most(t.column(0), func(cell string) bool { return !hasLetter(cell) }) {
		return
	}
	for i, r := range t.rows {
		if len(r.cells) < t.width && hasLetter(r.cells[0]) {
			t.rows[i].cells = slices.Insert(r.cells, 0, "")
		}
	}
}

// column returns the cells of a column that are neither empty nor in a heading.
func (t *table) column(i int) (cells []string) {
	for _, r := range t.rows {
		if r.cell(i) != "" && !r.isTitle() {
			cells = append(cells, r.cells[i])
		}
	}
	return cells
}

func (t *table) describe() []Column {
	columns := make([]Column, t.width)
	for i := range columns {
		columns[i].Heading = row{cells: t.header}.cell(i)
		if cells := t.column(i); len(cells) > 0 {
			columns[i].Example = cells[0]
		}
	}
	return columns
}

func (t *table) fits(layout Layout) bool {
	return len(layout.Columns) <= t.width &&
		!slices.ContainsFunc(layout.Columns, func(i int) bool { return i < 0 || i >= t.width })
}

// most reports whether more than half of items pass test.
func most[T any](items []T, test func(T) bool) bool {
	passed := 0
	for _, item := range items {
		if test(item) {
			passed++
		}
	}
	return 2*passed > len(items)
}
