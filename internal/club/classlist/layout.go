package classlist

import (
	"slices"
	"strings"
	"unicode"
)

// guessLayout goes by the header if it can, and else by what the cells look like.
func (t *table) guessLayout(doubt func(Doubt)) Layout {
	overflows := func(r row) bool { return len(r.cells) > len(t.header) }
	shifted := t.header != nil && t.prose && most(t.rows, overflows)
	if t.header != nil && !shifted {
		if slices.ContainsFunc(t.rows, overflows) {
			doubt(UnevenRows)
		}
		if columns := t.headedColumns(); len(columns) > 0 {
			return Layout{Columns: columns}
		}
	}

	var candidates []int
	for _, test := range []func(string) bool{isWords, isNamed, hasLetter} {
		for i := range t.width {
			if most(t.column(i), test) && (shifted || headingOf(row{cells: t.header}.cell(i)) != other) {
				candidates = append(candidates, i)
			}
		}
		if len(candidates) > 0 {
			break
		}
	}
	if len(candidates) <= 1 {
		return Layout{Columns: append([]int{}, candidates...)}
	}
	varied := slices.DeleteFunc(slices.Clone(candidates), t.repeats)
	switch {
	case len(varied) == 0:
		varied = candidates[:1]
	case len(t.rows) == 1 && t.header == nil && len(varied) == t.width, t.prose && len(varied) > 2:
		doubt(ManyToALine)
		return Layout{Columns: candidates, EachCell: true}
	case t.prose && len(varied) == 2:
		doubt(SurnameFirst)
		return Layout{Columns: []int{varied[1], varied[0]}}
	}
	doubt(WhichColumns)
	isWhole := most(t.column(varied[0]), func(cell string) bool { return strings.Contains(nameIn(cell), " ") })
	if isWhole || len(varied) == 1 || varied[1] != varied[0]+1 {
		return Layout{Columns: varied[:1]}
	}
	return Layout{Columns: varied[:2]}
}

// headedColumns returns the columns that the header gives to names. A bare "Name" is the whole of
// one, or else the part that the heading beside it leaves.
func (t *table) headedColumns() []int {
	find := func(kind holds) []int {
		for i, cell := range t.header {
			if headingOf(cell) == kind && most(t.column(i), isNamed) {
				return []int{i}
			}
		}
		return nil
	}
	first, whole, last := find(firstPart), find(wholeName), find(lastPart)
	parts := slices.Concat(first, last)
	switch {
	case whole == nil || len(parts) == 2:
		return parts
	case len(parts) == 1 && most(t.rows, func(r row) bool { return strings.Contains(r.cell(whole[0]), r.cell(parts[0])) }):
		return whole
	}
	return slices.Concat(first, whole, last)
}

func isNamed(cell string) bool {
	return nameIn(cell) != "" && !isData(cell) && !title.MatchString(cell)
}

// isWords leaves out numbers, and a single Latin letter such as M or F.
func isWords(cell string) bool {
	name := nameIn(cell)
	return isNamed(cell) && !strings.ContainsFunc(name, unicode.IsDigit) && len(name) > 1
}

// repeats finds a column of houses, teachers or the like, in which a few values come again and again.
func (t *table) repeats(i int) bool {
	cells := t.column(i)
	count := len(cells)
	slices.Sort(cells)
	return 2*len(slices.Compact(cells)) <= count
}
