// Package phrases checks that the page's catalogue has a sentence for each phrase that the server
// can send, and for no other. docs/words.md says how to add one.
package phrases

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
)

// phrase is one call of words.New or words.Error.
type phrase struct {
	key   string
	args  []string
	place string // file:line
}

// phrasesIn returns the phrases of the Go source in project, other than its tests'.
func phrasesIn(project fs.FS) (found []phrase, err error) {
	err = fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && holdsNoSource(entry.Name()):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(project, name)
		if err != nil {
			return err
		}
		inFile, err := phrasesInFile(name, source)
		found = append(found, inFile...)
		return err
	})
	return found, err
}

func holdsNoSource(folder string) bool {
	return strings.HasPrefix(folder, ".") || folder == "node_modules" || folder == "testdata"
}

func phrasesInFile(name string, source []byte) ([]phrase, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, name, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var found []phrase
	for node := range ast.Preorder(file) {
		call, ok := callOfWords(node, "New", "Error")
		if !ok {
			continue
		}
		p := phrase{place: fmt.Sprintf("%s:%d", name, files.Position(call.Pos()).Line)}
		if p.key, ok = firstLiteral(call); !ok {
			return nil, fmt.Errorf("%s: the key is not a literal", p.place)
		}
		for _, expression := range call.Args[2:] {
			arg, ok := argumentName(expression)
			if !ok {
				return nil, fmt.Errorf("%s: an argument is not a words.Arg with a literal name", p.place)
			}
			p.args = append(p.args, arg)
		}
		found = append(found, p)
	}
	return found, nil
}

// callOfWords reports whether node calls one of the named functions of package words.
func callOfWords(node ast.Node, functions ...string) (*ast.CallExpr, bool) {
	call, ok := node.(*ast.CallExpr)
	if !ok || len(call.Args) < 2 {
		return nil, false
	}
	function, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return nil, false
	}
	pkg, ok := function.X.(*ast.Ident)
	return call, ok && pkg.Name == "words" && slices.Contains(functions, function.Sel.Name)
}

func argumentName(expression ast.Expr) (string, bool) {
	if call, ok := callOfWords(expression, "Arg"); ok {
		return firstLiteral(call)
	}
	return "", false
}

func firstLiteral(call *ast.CallExpr) (string, bool) {
	literal, ok := call.Args[0].(*ast.BasicLit)
	if !ok {
		return "", false
	}
	text, err := strconv.Unquote(literal.Value)
	return text, err == nil
}
