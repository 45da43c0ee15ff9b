package classlist

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

var lists = []struct {
	name, text, want string
	doubts           []Doubt
}{
	{"plain", "Ann\nBo\nCy", "Ann|Bo|Cy", nil},
	{"nothing", " \n\t\n,,\n", "", nil},
	{"two of one name", "Sam\nSam\nSam\nSam", "Sam|Sam|Sam|Sam", nil},
	{"Windows, with empty rows", "\ufeffAnn Lee\r\n\r\n  Bo\u00a0 Chen \r\n\t\r\n", "Ann Lee|Bo Chen", nil},
	{"numbered", "1. Ann\n2) Bo\n3 Cy\n(4) Di\n5.Ed\n6 - Flo\n#7 Gus\n٨. هدى", "Ann|Bo|Cy|Di|Ed|Flo|Gus|هدى", nil},
	{"bullets", "• Ann\n- Bo\n* Cy\n\uf0b7\tDi\n[ ] Ed\nb) Flo", "Ann|Bo|Cy|Di|Ed|Flo", []Doubt{WhichColumns}},
	{"names that look like markers", "A. Smith\nO'Neil\nAnne-Marie\nPlayer 1\nSam (3B)", "A. Smith|O'Neil|Anne-Marie|Player 1|Sam (3B)", nil},
	{"numbers in a column", "1\tAnn\n2\tBo\nCy", "Ann|Bo|Cy", nil},
	{"a header", "Name\nAnn\nBo", "Ann|Bo", nil},
	{"a header on each page", "No.\tName\n1\tAnn\nNo.\tName\n2\tBo", "Ann|Bo", nil},
	{"titles and a total", "Chess club\nAutumn term\n\nPupil's name;Class\nAnn;3B\nBo;4A\nTotal;2", "Ann|Bo", nil},
	{"a title that is a heading too", "Class list\nFirst name,Surname\nAnn,Lee", "Ann Lee", nil},
	{"groups", "Year 3\nAnn\nBoys:\nBo", "Ann|Bo", nil},
	{"separate columns", "Surname,Forename,Class,E-mail,DOB\nLee,Ann,Oak,a@example.org,01/02/2018\nChen,Bo,Elm,,2018-03-04", "Ann Lee|Bo Chen", nil},
	{"a parent's name", "Parent name\tStudent name\nMay Lee\tAnn Lee\nJo Chen\tBo Chen", "Ann Lee|Bo Chen", nil},
	{"German", "sep=;\nNr.;Name;Vorname;Klasse\n1;Müller;Jörg;3b\n2;Öz;Ela;3b", "Jörg Müller|Ela Öz", nil},
	{"a whole name beside a part", "Name\tFirst name\nAnn Lee\tAnn\nBo Chen\tBo", "Ann Lee|Bo Chen", nil},
	{"a header in an unknown language", "Rhif\tEnw\n1\tSiân\n2\tRhys", "Siân|Rhys", nil},
	{"other scripts", "姓名\n陈伟\n李\nМария\nשרה\nआरव", "陈伟|李|Мария|שרה|आरव", nil},
	{"no header", "1,Ann Lee,3B,F,ann@example.org,3 May 2018\n2,Bo Chen,Year 4,M,bo@example.org,4 Jun 2018", "Ann Lee|Bo Chen", nil},
	{"lined up with spaces", "1   Ann Lee    3B\n2   Bo Chen    4A", "Ann Lee|Bo Chen", nil},
	{"addresses beside names", "Ann Lee <ann@example.org>\nBo Chen 04/03/2018\ncy@example.org", "Ann Lee|Bo Chen", nil},
	{"a note of two lines", "Name,Notes\nAnn,\"left-handed,\nshy\"\nBo,", "Ann|Bo", nil},
	{"a stray quotation mark", "\"Ann\nBo\nCy \"Ace\" Lee", `Ann|Bo|Cy "Ace" Lee`, nil},
	{"commas at the ends of lines", "Ann,\nBo,\nCy", "Ann|Bo|Cy", nil},
	{"a suffix", "Name\tClass\nAl King, Jr.\t3B", "Al King, Jr.", nil},

	{"surname first", "Lee, Ann\nvan Dijk, Bo\nCy", "Ann Lee|Bo van Dijk|Cy", []Doubt{SurnameFirst}},
	{"surname first, under one heading", "Name\n1. Lee, Ann\n2. Chen, Bo", "Ann Lee|Bo Chen", []Doubt{SurnameFirst}},
	{"surname first, quoted", "\"Lee, Ann\",3B\n\"Chen, Bo\",4A", "Ann Lee|Bo Chen", []Doubt{SurnameFirst}},
	{"surname first, between tabs", "Lee, Ann\t3B\nChen, Bo\t4A", "Ann Lee|Bo Chen", []Doubt{SurnameFirst}},
	{"one line", "Ann, Bo Chen, Cy", "Ann|Bo Chen|Cy", []Doubt{ManyToALine}},
	{"one line of Chinese", "陈伟、李娜", "陈伟|李娜", []Doubt{ManyToALine}},
	{"several to a line", "Ann; Bo; Cy\nDi; Ed", "Ann|Bo|Cy|Di|Ed", []Doubt{ManyToALine}},
	{"two columns with no header", "Ann\tLee\nBo\tChen", "Ann Lee|Bo Chen", []Doubt{WhichColumns}},
	{"a column of houses", "Ann\tOak\nBo\tElm\nCy\tOak\nDi\tElm", "Ann|Bo|Cy|Di", []Doubt{WhichColumns}},
	{"a row that has shifted", "Name,Class\nAnn,3B\nChen,Bo,3B", "Ann|Chen", []Doubt{UnevenRows}},
}

func namesOf(list List) string {
	var names []string
	for _, row := range list.Rows {
		if row.Skipped == "" {
			names = append(names, row.Name)
		}
	}
	return strings.Join(names, "|")
}

func TestRead(t *testing.T) {
	for _, c := range lists {
		list, err := Read(c.text, nil)
		if got := namesOf(list); err != nil || got != c.want || !slices.Equal(list.Doubts, c.doubts) {
			t.Errorf("%s: got %q with doubts %v (error: %v), want %q with %v", c.name, got, list.Doubts, err, c.want, c.doubts)
		}
	}
}

func TestSkippedLinesAreShown(t *testing.T) {
	list, err := Read("Name\tClass\n\nAnn\t3B\n\t4A\n", nil)
	want := []Row{{1, "Name Class", Heading}, {3, "Ann", ""}, {4, "4A", NotAName}}
	if err != nil || !slices.Equal(list.Rows, want) || !slices.Equal(list.Columns, []Column{{"Name", "Ann"}, {"Class", "3B"}}) {
		t.Errorf("got %+v (error: %v)", list, err)
	}
}

func TestAPersonChoosesTheLayout(t *testing.T) {
	for want, layout := range map[string]Layout{
		"Ann Lee|Bo Chen": {Columns: []int{1, 0}},
		"Ann|Bo":          {Columns: []int{1}},
		"Lee|Ann|Chen|Bo": {Columns: []int{0, 1}, EachCell: true},
	} {
		if list, err := Read("Lee\tAnn\nChen\tBo", &layout); err != nil || namesOf(list) != want || len(list.Doubts) > 0 {
			t.Errorf("%+v gave %+v (error: %v)", layout, list, err)
		}
	}
	if _, err := Read("Ann", &Layout{Columns: []int{1}}); !errors.Is(err, ErrInvalid) {
		t.Errorf("a column that is not there: %v", err)
	}
}

func TestLimits(t *testing.T) {
	if list, err := Read(strings.Repeat("Ann\n\n", MaxRows), nil); err != nil || len(list.Rows) != MaxRows {
		t.Errorf("the most rows gave %d (error: %v)", len(list.Rows), err)
	}
	var wide strings.Builder
	for i := range MaxColumns + 1 {
		fmt.Fprintf(&wide, "Child %d, ", i)
	}
	if list, err := Read(wide.String(), nil); err != nil || len(list.Rows) != MaxColumns+1 {
		t.Errorf("one long line gave %d rows (error: %v)", len(list.Rows), err)
	}
	for _, text := range []string{strings.Repeat("Ann\n", MaxRows+1), strings.Repeat("A\"nn\n", MaxRows+1), wide.String() + "\nAnn"} {
		if _, err := Read(text, nil); !errors.Is(err, ErrInvalid) {
			t.Errorf("%.20q: %v", text, err)
		}
	}
}

// Whatever the text, rows keep its order, no name holds an e-mail address, the layout that was
// guessed gives the same rows when it is asked for, and no line with a word on it goes unmentioned.
func FuzzRead(f *testing.F) {
	for _, c := range lists {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		list, err := Read(text, nil)
		if err != nil {
			return
		}
		mentioned, last := map[int]bool{}, 1
		for _, row := range list.Rows {
			if row.Line < last || row.Name == "" || row.Skipped == "" && strings.Contains(row.Name, "@example.org") && !strings.Contains(" "+row.Name, " @") {
				t.Errorf("row %+v after line %d", row, last)
			}
			mentioned[row.Line], last = true, row.Line
		}
		if again, err := Read(text, &list.Layout); err != nil || !slices.Equal(again.Rows, list.Rows) {
			t.Errorf("%+v, and then %+v (error: %v)", list, again, err)
		}
		if strings.Contains(text, `"`) || strings.Contains(plainMarks.Replace(text), "sep=") {
			return // A quoted cell may span lines.
		}
		for i, line := range strings.Split(plainMarks.Replace(text), "\n") {
			if hasLetter(line) && !mentioned[i+1] {
				t.Errorf("line %d is lost from %+v", i+1, list.Rows)
			}
		}
	})
}
