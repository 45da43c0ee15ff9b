package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// source is Go packages, checked, with their syntax.
type source []*packages.Package

func load(dir string, patterns ...string) (source, error) {
	const mode = packages.NeedName | packages.NeedImports | packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: mode}, patterns...)
	for _, p := range loaded {
		for _, problem := range p.Errors {
			err = errors.Join(err, problem)
		}
	}
	return loaded, err
}

// find returns what "package.Name" names.
func (s source) find(name string) (types.Object, error) {
	pkg, name, _ := strings.Cut(name, ".")
	for _, p := range s {
		if found := p.Types.Scope().Lookup(name); p.Name == pkg && found != nil {
			return found, nil
		}
	}
	return nil, fmt.Errorf("there is no %s.%s", pkg, name)
}

// constantsOf returns a type's constants as literals, in the order of their declaration.
func constantsOf(t *types.Named) (literals []string) {
	var found []*types.Const
	scope := t.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		if c, ok := scope.Lookup(name).(*types.Const); ok && types.Identical(c.Type(), t) {
			found = append(found, c)
		}
	}
	slices.SortFunc(found, func(a, b *types.Const) int { return cmp.Compare(a.Pos(), b.Pos()) })
	for _, c := range found {
		if literal := c.Val().ExactString(); !slices.Contains(literals, literal) {
			literals = append(literals, literal)
		}
	}
	return literals
}

// elementsOf returns, as literals, the constants that a variable is declared to list.
func (s source) elementsOf(variable types.Object) (literals []string, err error) {
	for _, p := range s {
		for _, init := range p.TypesInfo.InitOrder {
			list, ok := init.Rhs.(*ast.CompositeLit)
			if !ok || init.Lhs[0] != variable {
				continue
			}
			for _, element := range list.Elts {
				value := p.TypesInfo.Types[element].Value
				if value == nil {
					return nil, fmt.Errorf("%s lists something that is no constant", variable.Name())
				}
				literals = append(literals, value.ExactString())
			}
			return literals, nil
		}
	}
	return nil, fmt.Errorf("%s is not declared as a list", variable.Name())
}
