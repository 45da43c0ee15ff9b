// Package classlist finds the names in a class list, as it is pasted from a spreadsheet, a register
// or an e-mail. It accounts for every line that is not empty, and says what it had to guess.
package classlist

import (
	"errors"
	"slices"
	"strings"

	"github.com/chessroom/chessroom/internal/words"
)

// The most that a list may have. Rows count headings too.
const (
	MaxRows    = 2000
	MaxColumns = 200
)

// ErrInvalid is wrapped by every error of this package.
var ErrInvalid = errors.New("invalid class list")

// Layout says where the names are.
type Layout struct {
	// Columns are counted from 0. A row's cells in them are joined in this order.
	Columns []int `json:"columns"`
	// EachCell takes each of those cells for a person of their own instead.
	EachCell bool `json:"eachCell"`
}

// Column helps a person to tell one column from another.
type Column struct {
	Heading string `json:"heading"` // empty without a header
	Example string `json:"example"`
}

// Row is one person, or a line that seems to be nobody.
type Row struct {
	Line    int    `json:"line"` // from 1
	Name    string `json:"name"` // for a row that is skipped, its text
	Skipped Skip   `json:"skipped,omitempty"`
}

// Skip is why a line is not taken for a person.
type Skip string

// The reasons to skip a line.
const (
	Heading  Skip = "heading"
	NotAName Skip = "notAName"
)

// Doubt is something that the text leaves open, and that was guessed.
type Doubt string

// The doubts.
const (
	WhichColumns Doubt = "whichColumns" // several could hold names, and no heading says which
	SurnameFirst Doubt = "surnameFirst" // "Lee, Ann" was read as Ann Lee, and not as two people
	ManyToALine  Doubt = "manyToALine"  // "Ann, Bo" was read as two people, and not as one
	UnevenRows   Doubt = "unevenRows"   // a row has more cells than the header, so they may have shifted
)

// List is what was understood. Its names are as they were written, and may be unfit for a player.
type List struct {
	Rows    []Row    `json:"rows"`
	Columns []Column `json:"columns"`
	Layout  Layout   `json:"layout"`
	Doubts  []Doubt  `json:"doubts"`
}

// Read finds the names in text. With a nil layout it works one out.
func Read(text string, layout *Layout) (List, error) {
	t, err := split(text)
	if err != nil {
		return List{}, err
	}
	list := List{Rows: []Row{}, Doubts: []Doubt{}}
	for _, r := range t.takeHeader() {
		list.Rows = append(list.Rows, Row{r.line, r.text(), Heading})
	}
	t.alignUnnumbered()
	list.Columns = t.describe()
	if layout == nil {
		list.Layout = t.guessLayout(list.doubt)
	} else if list.Layout = *layout; !t.fits(*layout) {
		return List{}, words.Refuse(ErrInvalid, words.New("classlist.noSuchColumn", "the list has no such column"))
	}
	for _, r := range t.rows {
		list.add(r, t)
		if len(list.Rows) > MaxRows {
			return List{}, errManyRows
		}
	}
	return list, nil
}

// Of returns the list that has just these names, one to a line.
func Of(names []string) (List, error) {
	if len(names) > MaxRows {
		return List{}, errManyRows
	}
	list := List{make([]Row, len(names)), []Column{}, Layout{Columns: []int{}}, []Doubt{}}
	for i, name := range names {
		list.Rows[i] = Row{Line: i + 1, Name: name}
	}
	return list, nil
}

func (l *List) doubt(d Doubt) {
	if !slices.Contains(l.Doubts, d) {
		l.Doubts = append(l.Doubts, d)
	}
}

func (l *List) add(r row, t *table) {
	if r.isHeader() || r.isTitle() {
		l.Rows = append(l.Rows, Row{r.line, r.text(), Heading})
		return
	}
	var parts []string
	for _, column := range l.Layout.Columns {
		name := nameIn(r.cell(column))
		if name == "" || t.width > 1 && classCode.MatchString(name) {
			continue
		}
		if turned, ok := forenameFirst(name); ok {
			name = turned
			l.doubt(SurnameFirst)
		}
		parts = append(parts, name)
	}
	switch {
	case len(parts) == 0:
		l.Rows = append(l.Rows, Row{r.line, r.text(), NotAName})
	case l.Layout.EachCell:
		for _, name := range parts {
			l.Rows = append(l.Rows, Row{Line: r.line, Name: name})
		}
	default:
		l.Rows = append(l.Rows, Row{Line: r.line, Name: strings.Join(parts, " ")})
	}
}
