package pin

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
)

const release = `package board
import "internal/core"
type Seat = core.Seat
var Seats = core.Seats
const Files = 8
type Color uint8
const Black Color = 1
var Start = Clock{}
type inner struct{ Plies int }
type Clock struct { Left int64; inner }
func (Clock) Flagged() bool { return false }
type Watcher interface{ See(Clock) }
func Play(moves []string) error { return nil }
`

const core = `package core
type Seat struct{}
var Seats []*Seat
type inner struct{ Plies int }
type Clock struct { Left int64; inner }
func (Clock) Flagged() bool { return false }
`

type importer map[string]*types.Package

func (i importer) Import(path string) (*types.Package, error) { return i[path], nil }

func (i importer) add(path, source string) error {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, 0)
	if err != nil {
		return err
	}
	i[path], err = (&types.Config{Importer: i}).Check(path, files, []*ast.File{file}, nil)
	return err
}

func compile(t *testing.T, board string) importer {
	t.Helper()
	packages := importer{}
	if err := packages.add("internal/core", core); err != nil {
		t.Fatal(err)
	}
	if err := packages.add("board", board); err != nil {
		t.Fatal(err)
	}
	return packages
}

func TestPinsRefuseBreaksAlone(t *testing.T) {
	pins, err := Source("released", []*types.Package{compile(t, release)["board"]})
	if err != nil {
		t.Fatal(err)
	}
	const clock = "type Clock struct { Left int64; inner }\nfunc (Clock) Flagged() bool { return false }"
	for _, c := range []struct {
		name, before, after string
		breaks              bool
	}{
		{"a new field", "Left int64;", "Left, Spent int64;", false},
		{"a type behind an alias", clock, "type Clock = core.Clock", false},
		{"a function removed", "func Play", "func play", true},
		{"a new parameter", "moves []string", "moves []string, more ...int", true},
		{"a field's type", "Left int64", "Left int", true},
		{"a promoted field removed", "Plies int", "plies int", true},
		{"a struct no longer comparable", "Left int64;", "Left int64; laps []int;", true},
		{"a method moved to the pointer", "func (Clock)", "func (*Clock)", true},
		{"a method added to an interface", "See(Clock)", "See(Clock); Stop()", true},
		{"an underlying type", "Color uint8", "Color int", true},
		{"an enumeration's value", "Color = 1", "Color = 2", true},
		{"a constant given a type", "Files = 8", "Files int = 8", true},
		{"a constant made a variable", "const Files", "var Files", true},
		{"a type that is named only by its alias", "= core.Seats", "[]Seat", true},
		{"a variable's type", "= Clock{}", "= &Clock{}", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			err := compile(t, strings.Replace(release, c.before, c.after, 1)).add("released", string(pins))
			if (err != nil) != c.breaks {
				t.Errorf("compiling the pins gave %v; want a failure: %v", err, c.breaks)
			}
		})
	}
}
