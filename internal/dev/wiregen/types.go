package main

import (
	"cmp"
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// typeOf returns the TypeScript for what encoding/json makes of t, and declares the names in it. It
// trusts the server to send no nil slice or map.
func (g *generator) typeOf(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		name := cmp.Or(g.names[t.Obj()], t.Obj().Name())
		if !g.seen[t.Obj()] {
			g.seen[t.Obj()] = true
			g.declareNamed(name, t)
		}
		return name
	case *types.Pointer:
		return g.typeOf(t.Elem()) + " | null"
	case *types.Slice:
		if types.Identical(t.Elem(), types.Typ[types.Byte]) {
			return "string"
		}
		element := g.typeOf(t.Elem())
		if strings.Contains(element, " ") {
			element = "(" + element + ")"
		}
		return element + "[]"
	case *types.Map:
		return fmt.Sprintf("Record<%s, %s>", g.typeOf(t.Key()), g.typeOf(t.Elem()))
	case *types.Interface: // Only a phrase's arguments have no fixed type.
		return "string | number"
	case *types.Basic:
		switch info := t.Info(); {
		case info&types.IsString != 0:
			return "string"
		case info&types.IsBoolean != 0:
			return "boolean"
		case info&types.IsNumeric != 0:
			return "number"
		}
	}
	g.fail("%v has no form on the page: give it a name", t)
	return "never"
}

func (g *generator) declareNamed(name string, t *types.Named) {
	goName := t.Obj().Pkg().Name() + "." + t.Obj().Name()
	fields, isStruct := t.Underlying().(*types.Struct)
	switch values := constantsOf(t); {
	case texts[goName] != nil:
		g.declareUnion(name, quoted(texts[goName]))
	case hasMethod(t, "MarshalText") || hasMethod(t, "MarshalJSON"):
		g.fail("%s marshals itself: list its values in api.go", goName)
	case isStruct && slices.Contains(oneOf, goName):
		g.declareOneOf(name, fields)
	case isStruct:
		g.declareInterface(name, fields)
	case values != nil:
		g.declareUnion(name, values)
	default:
		g.declareUnion(name, []string{g.typeOf(t.Underlying())})
	}
}

func hasMethod(t *types.Named, name string) bool {
	return types.NewMethodSet(types.NewPointer(t)).Lookup(nil, name) != nil
}

type field struct {
	name, kind string
	optional   bool
}

// fieldsOf returns a struct's own fields, and the structs that it embeds.
func (g *generator) fieldsOf(owner string, s *types.Struct) (fields []field, embedded []string) {
	for i := range s.NumFields() {
		f, options := s.Field(i), strings.Split(reflect.StructTag(s.Tag(i)).Get("json"), ",")
		name, t := cmp.Or(options[0], f.Name()), f.Type()
		pointer, isPointer := t.(*types.Pointer)
		switch {
		case name == "-":
		case f.Embedded() && options[0] == "" && isPointer:
			embedded = append(embedded, "Partial<"+g.typeOf(pointer.Elem())+">")
		case f.Embedded() && options[0] == "":
			embedded = append(embedded, g.typeOf(t))
		case f.Exported():
			optional := slices.Contains(options[1:], "omitempty") || slices.Contains(options[1:], "omitzero")
			if optional && isPointer {
				t = pointer.Elem() // It is left out rather than null.
			}
			fields = append(fields, field{name, cmp.Or(narrowed[owner+"."+name], g.typeOf(t)), optional})
		}
	}
	return fields, embedded
}

func (g *generator) declareInterface(name string, s *types.Struct) {
	fields, embedded := g.fieldsOf(name, s)
	if fields == nil && embedded != nil {
		g.declareUnion(name, []string{strings.Join(embedded, " & ")})
		return
	}
	var b strings.Builder
	b.WriteString("export interface " + name)
	if embedded != nil {
		b.WriteString(" extends " + strings.Join(embedded, ", "))
	}
	b.WriteString(" {\n")
	for _, f := range fields {
		if f.optional {
			f.name += "?"
		}
		fmt.Fprintf(&b, "  %s: %s;\n", f.name, f.kind)
	}
	g.declare(name, b.String()+"}")
}

func (g *generator) declareOneOf(name string, s *types.Struct) {
	fields, _ := g.fieldsOf(name, s)
	members := make([]string, len(fields))
	for i, f := range fields {
		members[i] = fmt.Sprintf("{ %s: %s }", f.name, f.kind)
	}
	g.declareUnion(name, members)
}
