package pin

import "go/types"

// declared is a type with a name: a [types.Named] or a [types.Alias].
type declared interface {
	types.Type
	Obj() *types.TypeName
}

// aliases gives the public name of each type that is exported only through an alias.
type aliases map[types.Type]types.Type

func aliasesIn(packages []*types.Package) aliases {
	found := aliases{}
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			if object, ok := p.Scope().Lookup(name).(*types.TypeName); ok && object.Exported() && object.IsAlias() {
				found[types.Unalias(object.Type())] = object.Type()
			}
		}
	}
	return found
}

// public returns t as another module would write it, or nil if none can.
func (a aliases) public(t types.Type) types.Type {
	around := func(inner types.Type, wrap func(types.Type) types.Type) types.Type {
		if inner = a.public(inner); inner == nil {
			return nil
		}
		return wrap(inner)
	}
	switch t := t.(type) {
	case declared:
		if name := t.Obj(); name.Pkg() != nil && (!name.Exported() || Hidden(name.Pkg().Path())) {
			return a[types.Unalias(t)]
		}
	case *types.Pointer:
		return around(t.Elem(), func(elem types.Type) types.Type { return types.NewPointer(elem) })
	case *types.Slice:
		return around(t.Elem(), func(elem types.Type) types.Type { return types.NewSlice(elem) })
	case *types.Array:
		return around(t.Elem(), func(elem types.Type) types.Type { return types.NewArray(elem, t.Len()) })
	case *types.Chan:
		return around(t.Elem(), func(elem types.Type) types.Type { return types.NewChan(t.Dir(), elem) })
	case *types.Map:
		return around(t.Key(), func(key types.Type) types.Type {
			return around(t.Elem(), func(elem types.Type) types.Type { return types.NewMap(key, elem) })
		})
	case *types.Signature:
		parameters, ok := a.publicTuple(t.Params())
		results, resultsOK := a.publicTuple(t.Results())
		if !ok || !resultsOK {
			return nil
		}
		return types.NewSignatureType(nil, nil, nil, parameters, results, t.Variadic())
	}
	return t
}

// publicTuple drops the names of parameters, which the compiler may have made up.
func (a aliases) publicTuple(tuple *types.Tuple) (_ *types.Tuple, ok bool) {
	var bare []*types.Var
	for v := range tuple.Variables() {
		t := a.public(v.Type())
		if t == nil {
			return nil, false
		}
		bare = append(bare, types.NewParam(v.Pos(), v.Pkg(), "", t))
	}
	return types.NewTuple(bare...), true
}
