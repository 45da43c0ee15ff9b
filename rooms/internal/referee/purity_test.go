package referee

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/chessroom/chessroom/"

// mayImport has no store, context, lock, file or source of chance.
var mayImport = []string{
	"cmp", "crypto/sha256", "encoding/binary", "encoding/json", "errors", "fmt", "maps", "slices", "strconv", "strings", "time", "unicode",
	module + "ai", module + "chess", module + "chess/pgn", module + "internal/chat", module + "internal/onlooker",
	module + "internal/arranged", module + "internal/helpmate", module + "internal/limits", module + "internal/names", module + "internal/words",
}

// impure is what those packages have that reads a clock, waits or draws lots.
var impure = []string{
	"time.Now", "time.Since", "time.Until", "time.Sleep", "time.After", "time.AfterFunc", "time.Tick", "time.NewTimer",
	"time.NewTicker", "names.NewRoom",
}

func TestTheRefereeIsPure(t *testing.T) {
	paths, err := filepath.Glob("*.go")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no source: %v", err)
	}
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for syntax := range ast.Preorder(file) {
			switch syntax := syntax.(type) {
			case *ast.ImportSpec:
				if !slices.Contains(mayImport, strings.Trim(syntax.Path.Value, `"`)) {
					t.Errorf("%s imports %s", path, syntax.Path.Value)
				}
			case *ast.SelectorExpr:
				if name := fmt.Sprint(syntax.X, ".", syntax.Sel); slices.Contains(impure, name) {
					t.Errorf("%s uses %s", path, name)
				}
			case *ast.GoStmt, *ast.ChanType:
				t.Errorf("%s has a goroutine or a channel", path)
			}
		}
	}
}
