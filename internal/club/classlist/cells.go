package classlist

import (
	"regexp"
	"strings"
	"unicode"
)

const (
	months     = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`
	groupWords = `class|year|yr|grade|form|group|room|page|term|total|klasse|classe|clase|klasa|klas|groep|curso|turma|класс|клас`
)

var (
	// marker is what a list puts before a name: bullets, a box to tick, "12.", "(3)", "b)".
	marker = regexp.MustCompile(`^(?:[-–—*+>•·‣⁃∙▪■□●○◦☐☑✓✔➢\p{Co}]\s*|\[[ xX]?\]\s*|[(#]?\p{Nd}+(?:\s*[-–—.):．）]+\s*|\s+)|\(?[a-z]\)\s*)+`)
	// private is an e-mail address, a date or a telephone number, which may share a name's cell.
	private = regexp.MustCompile(`(?i)[<(]?(?:\S+@\S+|\d{1,4}[-./]\d{1,2}[-./]\d{1,4}|\d{1,2}(?:st|nd|rd|th)?[- ]` + months + `[- ]\d{2,4}|\b` + months + ` \d{1,2},? \d{4}|\+?\d[\d -]{7,}\d)[>)]?`)
	// classCode is like "3B" or "10 a".
	classCode = regexp.MustCompile(`^\d{1,2}(?:[ ./-]?[\p{Lu}\p{Ll}]|\p{Lu}{2,3})$`)
	// title is like "Year 4", "Total: 24", "Boys:" or "# exported today".
	title  = regexp.MustCompile(`(?i)^(?:` + groupWords + `)[ :]+\d|:$|^# \pL`)
	suffix = regexp.MustCompile(`(?i)^(?:jr|sr|ii|iii|iv)\.?$`)
)

func hasLetter(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

// nameIn returns a cell less all that is no part of a name, or "" if that leaves no letter.
func nameIn(cell string) string {
	name := squeeze(private.ReplaceAllString(cell, " "))
	if !classCode.MatchString(name) {
		name = marker.ReplaceAllString(name, "")
	}
	if name = strings.Trim(name, " ,;-–—"); !hasLetter(name) {
		return ""
	}
	return name
}

// forenameFirst turns "Lee, Ann" round.
func forenameFirst(name string) (turned string, ok bool) {
	surname, forename, found := strings.Cut(name, ",")
	forename = strings.TrimSpace(forename)
	if !found || strings.Contains(forename, ",") || suffix.MatchString(forename) {
		return name, false
	}
	return squeeze(forename + " " + surname), true
}

func (r row) isTitle() bool {
	return len(r.cells) == 1 && title.MatchString(r.cells[0]) || strings.EqualFold(strings.TrimSuffix(r.cells[0], ":"), "total")
}
