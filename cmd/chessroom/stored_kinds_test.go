package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"go/ast"
	"go/constant"
	"go/types"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const module = "github.com/chessroom/chessroom/"

// storedKinds is what the source says can be stored.
type storedKinds struct {
	documents map[string]types.Type // by the name of each document.Kind
	events    map[string]types.Type // of a room's log, by name
	formats   []string              // of tournaments
	fields    []string              // of a backup's lines
}

func readKinds(t *testing.T) storedKinds {
	const mode = packages.NeedName | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
	var own []string
	binary := need(packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps}, "."))(t)
	for p := range packages.Postorder(binary) {
		if strings.HasPrefix(p.PkgPath, module) {
			own = append(own, p.PkgPath)
		}
	}
	k := storedKinds{documents: map[string]types.Type{}, events: map[string]types.Type{}}
	for _, p := range need(packages.Load(&packages.Config{Mode: mode}, own...))(t) {
		if len(p.Errors) > 0 {
			t.Fatal(p.Errors)
		}
		for _, file := range p.Syntax {
			for node := range ast.Preorder(file) {
				k.note(p, node)
			}
		}
	}
	if len(k.documents) == 0 || len(k.events) == 0 || len(k.formats) == 0 || len(k.fields) == 0 {
		t.Fatalf("a sort of stored thing is no longer found in the source: %+v", k)
	}
	return k
}

func (k *storedKinds) note(p *packages.Package, node ast.Node) {
	info := p.TypesInfo
	text := func(e ast.Expr) string { return constant.StringVal(info.Types[e].Value) }
	switch node := node.(type) {
	case *ast.CompositeLit:
		if kind, ok := info.TypeOf(node).(*types.Named); ok && strings.HasPrefix(kind.String(), module+"internal/store/document.Kind[") {
			for _, field := range node.Elts {
				if field := field.(*ast.KeyValueExpr); field.Key.(*ast.Ident).Name == "Name" {
					k.documents[text(field.Value)] = kind.TypeArgs().At(0)
				}
			}
		}
	case *ast.FuncDecl:
		if p.Name == "referee" && node.Name.Name == "name" && node.Recv != nil && len(node.Body.List) == 1 {
			k.events[text(node.Body.List[0].(*ast.ReturnStmt).Results[0])] = info.TypeOf(node.Recv.List[0].Type)
		}
	case *ast.Ident:
		if c, ok := info.Defs[node].(*types.Const); ok && c.Type().String() == module+"internal/club/pairing.Format" {
			k.formats = append(k.formats, constant.StringVal(c.Val()))
		}
	case *ast.Field:
		if p.PkgPath == module+"internal/backup" && node.Tag != nil {
			k.fields = append(k.fields, jsonName(strings.Trim(node.Tag.Value, "`")))
		}
	}
}

func jsonName(tag string) string {
	name, _, _ := strings.Cut(reflect.StructTag(tag).Get("json"), ",")
	return name
}

// samples are the contents of a set's backup.
type samples struct {
	text              string
	documents, events map[string][]any
}

func readSamples(t *testing.T, set string) samples {
	file := need(os.ReadFile(filepath.Join(set, "club.backup")))(t)
	text := need(io.ReadAll(need(gzip.NewReader(bytes.NewReader(file)))(t)))(t)
	s := samples{text: string(text), documents: map[string][]any{}, events: map[string][]any{}}
	for data := range bytes.Lines(text) {
		line := decode[struct {
			Doc  *struct{ Kind, Data string }
			Room struct{ Entries []struct{ Data string } }
		}](t, data)
		if doc := line.Doc; doc != nil && doc.Kind != storedDocs[0].Kind {
			s.documents[doc.Kind] = append(s.documents[doc.Kind], decode[any](t, []byte(doc.Data)))
		}
		for _, entry := range line.Room.Entries {
			for _, event := range decode[struct{ Events []map[string]any }](t, []byte(entry.Data)).Events {
				for name, body := range event {
					s.events[name] = append(s.events[name], body)
				}
			}
		}
	}
	return s
}

func TestStoredSetsAndTheSourceHaveTheSameKinds(t *testing.T) {
	kinds := readKinds(t)
	t.Run("each kind has a sample", func(t *testing.T) {
		s := readSamples(t, currentSet())
		require := func(sort, name string, found bool) {
			if !found {
				t.Errorf("%s has no %s %q: see \"Changing what is stored\" in docs/storage.md", currentSet(), sort, name)
			}
		}
		for name := range kinds.documents {
			require("document", name, s.documents[name] != nil)
		}
		for name := range kinds.events {
			require("event", name, s.events[name] != nil)
		}
		for _, name := range kinds.formats {
			require("tournament", name, strings.Contains(s.text, `\"format\":\"`+name+`\"`))
		}
		for _, name := range kinds.fields { // No server of today writes the two that are left out.
			require("field", name, strings.Contains(s.text, `"`+name+`":`) || name == "tokenHashes" || name == "base64")
		}
	})
	t.Run("each sample is read whole", func(t *testing.T) {
		for _, set := range need(filepath.Glob(filepath.Join(storedSets, "*")))(t) {
			s := readSamples(t, set)
			for _, sort := range []struct {
				samples map[string][]any
				types   map[string]types.Type
			}{{s.documents, kinds.documents}, {s.events, kinds.events}} {
				for name, values := range sort.samples {
					if sort.types[name] == nil {
						t.Errorf("%s: nothing reads %s", set, name)
						continue
					}
					for _, key := range unreadKeys(name, values, types.NewSlice(sort.types[name])) {
						t.Errorf("%s: nothing reads %s", set, key)
					}
				}
			}
		}
	})
}

// unreadKeys returns those in a JSON value that decoding it into a type would drop without a word.
func unreadKeys(path string, value any, into types.Type) (keys []string) {
	if own, _, _ := types.LookupFieldOrMethod(into, true, nil, "UnmarshalJSON"); own != nil {
		return nil
	}
	object, _ := value.(map[string]any)
	switch into := into.Underlying().(type) {
	case *types.Pointer:
		return unreadKeys(path, value, into.Elem())
	case *types.Struct:
		for key, inner := range object {
			if field := fieldFor(into, key); field != nil {
				keys = append(keys, unreadKeys(path+"."+key, inner, field)...)
			} else {
				keys = append(keys, path+"."+key)
			}
		}
	case interface{ Elem() types.Type }: // a slice, an array or a map
		items, _ := value.([]any)
		for _, inner := range slices.AppendSeq(items, maps.Values(object)) {
			keys = append(keys, unreadKeys(path, inner, into.Elem())...)
		}
	}
	return keys
}

func fieldFor(s *types.Struct, key string) types.Type {
	for i := range s.NumFields() {
		field, name := s.Field(i), jsonName(s.Tag(i))
		if inner, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() && name == "" {
			if found := fieldFor(inner, key); found != nil {
				return found
			}
		} else if field.Exported() && strings.EqualFold(cmp.Or(name, field.Name()), key) {
			return field.Type()
		}
	}
	return nil
}
