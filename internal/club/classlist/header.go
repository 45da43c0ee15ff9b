package classlist

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// holds is what a heading says of its column.
type holds int

const (
	unknown holds = iota
	firstPart
	lastPart
	wholeName
	other
)

// headings are written as headingKey leaves them. Chinese, Japanese and Korean put the family first.
var headings = func() map[string]holds {
	byKey := map[string]holds{}
	for kind, keys := range map[holds]string{
		firstPart: `first firstname firstnames forename forenames givenname givennames christianname preferredname
			vorname prénom prenom voornaam förnamn fornavn etunimi imię jméno keresztnév prenume имя імя όνομα 姓 성`,
		lastPart: `last lastname surname surnames familyname secondname nachname familienname nomdefamille apellido apellidos
			cognome sobrenome apelido achternaam efternamn etternavn efternavn sukunimi nazwisko příjmení vezetéknév
			soyad soyadı фамилия прізвище επώνυμο 名`,
		wholeName: `name names fullname displayname nickname student students pupil pupils child children learner player players
			member members classlist surnameforename forenamesurname lastfirst lastnamefirstname firstnamelastname firstandlastname
			schüler schülerin nom élève élèves nomprénom nombre nombres alumno alumnos nombrecompleto nombreyapellidos nome aluno alunno
			naam leerling namn navn nimi elev uczeń imięinazwisko név nume adı adsoyad adısoyadı фио піб ученик ονοματεπώνυμο
			الاسم اسم نام שם नाम ชื่อ họvàtên họtên 姓名 名字 学生 氏名 名前 이름 성명`,
		other: `no nr num number id class form year yeargroup grade group reg house room teacher tutor parent guardian school
			age dob dateofbirth birthdate birthday born gender sex email emailaddress mail phone telephone address notes note
			comments rating level middlename klasse classe clase curso klasa geburtsdatum datedenaissance класс 班级`,
	} {
		for key := range strings.FieldsSeq(keys) {
			byKey[key] = kind
		}
	}
	return byKey
}()

var (
	aside = regexp.MustCompile(`\(.*\)`)
	whose = regexp.MustCompile(`^(?:student|pupil|child|learner|player|member|legal|preferred)s?`)
)

func headingKey(cell string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.M, unicode.N) {
			return unicode.ToLower(r)
		}
		return -1
	}, aside.ReplaceAllString(cell, ""))
}

func headingOf(cell string) holds {
	key := headingKey(cell)
	if kind, ok := headings[key]; ok {
		return kind
	}
	return headings[whose.ReplaceAllString(key, "")]
}

// isHeader wants most of a row's words to be headings, or a name's heading above no data: a child
// may be called Child, and a column may say "Student" all the way down.
func (r row) isHeader() bool {
	var ofNames, known, filled int
	for _, cell := range r.cells {
		switch kind := headingOf(cell); {
		case kind == other:
			known++
		case kind != unknown:
			known++
			ofNames++
		}
		if hasLetter(cell) {
			filled++
		}
	}
	return known >= 2 && 2*known >= filled && (ofNames > 0 || known == filled) || ofNames == 1 && filled == 1
}

// titleRows is how many lines may stand above a header.
const titleRows = 6

// takeHeader removes and returns the header, with the titles above it.
func (t *table) takeHeader() []row {
	top := t.rows[:min(len(t.rows), titleRows+1)]
	at := slices.IndexFunc(top, row.isHeader)
	if at < 0 {
		at = slices.IndexFunc(top, func(r row) bool { return 2*len(r.cells) > t.width && !r.isTitle() })
		if at < 0 || !t.looksLikeHeader(at) {
			return nil
		}
	}
	// "Class list" may stand above the real header.
	if next := slices.IndexFunc(top[at+1:], row.isHeader); next >= 0 && len(top[at+1+next].cells) > len(top[at].cells) {
		at += 1 + next
	}
	taken := t.rows[:at+1]
	t.header, t.rows = t.rows[at].cells, t.rows[at+1:]
	t.measure()
	return taken
}

// looksLikeHeader finds a header whose words are mostly not known: it has one that is, which its
// column does not repeat, or a word at the top of a column of numbers, dates or e-mail addresses.
func (t *table) looksLikeHeader(at int) bool {
	below := t.rows[at+1:]
	if len(below) == 0 || len(t.rows[at].cells) < 2 || slices.ContainsFunc(t.rows[at].cells, isData) {
		return false
	}
	for i, cell := range t.rows[at].cells {
		kind := headingOf(cell)
		if kind != unknown && kind != other && headingOf(below[0].cell(i)) == unknown ||
			hasLetter(cell) && len(t.rows[at].cells) >= len(below[0].cells) && most(below, func(r row) bool { return isData(r.cell(i)) }) {
			return true
		}
	}
	return false
}

// isData reports whether a cell is a number, a date, an e-mail address or a class, and no more.
func isData(cell string) bool {
	return classCode.MatchString(cell) || nameIn(cell) == "" && (strings.ContainsFunc(cell, unicode.IsDigit) || strings.Contains(cell, "@"))
}
