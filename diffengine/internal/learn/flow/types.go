package flow

import (
	"go/ast"
	"go/types"
	"reflect"
	"strconv"
)

// Type is a Go type, as far as the module's source tells it. The methods take a nil Type.
type Type struct {
	// Path and Name are those of a named type.
	Path, Name string

	basic  string   // the predeclared type beneath it
	expr   ast.Expr // the type literal beneath it
	scope  scope    // in which expr is written
	pkg    *Package // that declares its methods
	args   []*Type
	fields []Field
	model  bool
}

// Field is a field of a struct type.
type Field struct {
	Name     string
	Tag      reflect.StructTag
	Embedded bool

	expr  ast.Expr
	scope scope
}

// Type returns the field's type.
func (f Field) Type() *Type { return f.scope.typeOf(f.expr) }

// Attribute returns the name of the attribute that the field of a model holds, or "".
func (f Field) Attribute() string {
	for _, key := range [...]string{"tfsdk", "tfschema"} {
		if name := f.Tag.Get(key); name != "" && name != "-" {
			for i, c := range name {
				if c == ',' {
					return name[:i]
				}
			}
			return name
		}
	}
	return ""
}

// scope is the names that are visible at a place.
type scope struct {
	file *file
	vars *binding
}

type binding struct {
	name string
	cell *Cell
	next *binding
}

func (s scope) local(name string) *Cell {
	for b := s.vars; b != nil; b = b.next {
		if b.name == name {
			return b.cell
		}
	}
	return nil
}

func (s *scope) bind(name string, c *Cell) { s.vars = &binding{name, c, s.vars} }

// imported returns the path of the package that e names. One whose name could not be told from its
// path is given by that name.
func (s scope) imported(e ast.Expr) (string, bool) {
	id, ok := e.(*ast.Ident)
	if !ok || s.local(id.Name) != nil {
		return "", false
	}
	path, ok := s.file.imports[id.Name]
	return path, ok
}

func (s scope) typeOf(e ast.Expr) *Type {
	switch e := e.(type) {
	case nil:
		return nil
	case *ast.Ident:
		return s.namedType(e.Name)
	case *ast.SelectorExpr:
		path, ok := s.imported(e.X)
		if dir, own := s.file.program.folder(path); ok && own {
			return s.file.program.Package(dir).Type(e.Sel.Name)
		}
		return &Type{Path: path, Name: e.Sel.Name}
	case *ast.ParenExpr:
		return s.typeOf(e.X)
	case *ast.IndexExpr:
		return s.instance(s.typeOf(e.X), e.Index)
	case *ast.IndexListExpr:
		return s.instance(s.typeOf(e.X), e.Indices...)
	default:
		return &Type{expr: e, scope: s}
	}
}

func (s scope) namedType(name string) *Type {
	if c := s.local(name); c != nil {
		if t, ok := c.Value.(*Type); ok {
			return t
		}
	}
	if t := s.file.pkg.Type(name); t != nil {
		return t
	}
	if _, ok := types.Universe.Lookup(name).(*types.TypeName); ok {
		return &Type{Name: name, basic: name}
	}
	return nil
}

// Type returns the type that the package declares under a name, or nil.
func (pkg *Package) Type(name string) *Type {
	decl := pkg.types[name]
	if decl == nil || decl.busy {
		return nil
	}
	if decl.resolved == nil {
		decl.busy = true
		decl.resolved = scope{file: decl.file}.declared(decl.spec)
		decl.busy = false
	}
	return decl.resolved
}

func (s scope) declared(spec *ast.TypeSpec) *Type {
	beneath := s.typeOf(spec.Type)
	if spec.Assign.IsValid() || beneath == nil {
		return beneath
	}
	t := *beneath
	t.Path, t.Name, t.pkg = s.file.pkg.Path, spec.Name.Name, s.file.pkg
	return &t
}

// instance gives a generic type its arguments.
func (s scope) instance(generic *Type, args ...ast.Expr) *Type {
	if generic == nil || generic.pkg == nil || generic.pkg.types[generic.Name] == nil {
		return generic
	}
	t := *generic
	t.fields, t.args = nil, nil
	for _, arg := range args {
		t.args = append(t.args, s.typeOf(arg))
	}
	t.scope.bindTypes(fieldNames(generic.pkg.types[generic.Name].spec.TypeParams), t.args)
	return &t
}

func (s *scope) bindTypes(names []string, args []*Type) {
	for i, name := range names {
		if i < len(args) && args[i] != nil {
			s.bind(name, &Cell{Value: args[i]})
		}
	}
}

func fieldNames(list *ast.FieldList) []string {
	var names []string
	if list != nil {
		for _, field := range list.List {
			for _, name := range field.Names {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

func (t *Type) literal() ast.Expr {
	if t == nil {
		return nil
	}
	return t.expr
}

// Base returns t without its stars.
func (t *Type) Base() *Type {
	if star, ok := t.literal().(*ast.StarExpr); ok {
		return t.scope.typeOf(star.X)
	}
	return t
}

// Elem returns the type of a slice's or a map's elements.
func (t *Type) Elem() *Type {
	switch e := t.literal().(type) {
	case *ast.ArrayType:
		return t.scope.typeOf(e.Elt)
	case *ast.Ellipsis:
		return t.scope.typeOf(e.Elt)
	case *ast.MapType:
		return t.scope.typeOf(e.Value)
	}
	return nil
}

// Basic returns the name of the predeclared type beneath t, or "".
func (t *Type) Basic() string {
	if t == nil {
		return ""
	}
	return t.basic
}

// External reports whether t is a named type whose declaration is not at hand.
func (t *Type) External() bool { return t != nil && t.expr == nil && t.basic == "" }

// IsStruct reports whether t is a struct type of the module.
func (t *Type) IsStruct() bool {
	_, ok := t.literal().(*ast.StructType)
	return ok
}

// IsMap reports whether t is a map type.
func (t *Type) IsMap() bool {
	_, ok := t.literal().(*ast.MapType)
	return ok
}

// Fields returns the fields of a struct type.
func (t *Type) Fields() []Field {
	literal, ok := t.literal().(*ast.StructType)
	if !ok {
		return nil
	}
	if t.fields != nil {
		return t.fields
	}
	t.fields = []Field{}
	for _, declared := range literal.Fields.List {
		field := Field{Name: baseName(declared.Type), Embedded: len(declared.Names) == 0, expr: declared.Type, scope: t.scope}
		if declared.Tag != nil {
			tag, _ := strconv.Unquote(declared.Tag.Value) // the parser has checked it
			field.Tag = reflect.StructTag(tag)
		}
		t.model = t.model || field.Attribute() != "" || field.Embedded && field.Type().IsModel()
		if field.Embedded {
			t.fields = append(t.fields, field)
		}
		for _, name := range declared.Names {
			field.Name = name.Name
			t.fields = append(t.fields, field)
		}
	}
	return t.fields
}

// IsModel reports whether t is a struct whose fields are tagged with the names of attributes.
func (t *Type) IsModel() bool { return len(t.Fields()) > 0 && t.model }

func (t *Type) field(name string) (Field, bool) {
	for _, field := range t.Fields() {
		if field.Name == name {
			return field, true
		}
	}
	return Field{}, false
}

func (t *Type) method(name string) *Func {
	if t == nil || t.pkg == nil {
		return nil
	}
	return t.pkg.methods[[2]string{t.Name, name}]
}

// route returns the embedded fields through which t has a field or a method, by the shortest way.
func (t *Type) route(name string, depth int) (way []string, ok bool) {
	if _, isField := t.field(name); isField || t.method(name) != nil || t.interfaceHas(name) {
		return nil, true
	}
	for _, field := range t.Fields() {
		if !field.Embedded || depth > 5 {
			continue
		}
		if rest, found := field.Type().Base().route(name, depth+1); found && (!ok || len(rest)+1 < len(way)) {
			way, ok = append([]string{field.Name}, rest...), true
		}
	}
	return way, ok
}

// Has reports whether t has fields or methods of all the names.
func (t *Type) Has(names ...string) bool {
	for _, name := range names {
		if _, ok := t.route(name, 0); !ok {
			return false
		}
	}
	return true
}

// EmbedsExternal reports whether t may have methods that are not at hand.
func (t *Type) EmbedsExternal() bool { return t.embedsExternal(0) }

func (t *Type) embedsExternal(depth int) bool {
	for _, field := range t.Fields() {
		if inner := field.Type().Base(); field.Embedded && (!inner.IsStruct() || depth > 5 || inner.embedsExternal(depth+1)) {
			return true
		}
	}
	return false
}

func (t *Type) interfaceHas(name string) bool {
	if literal, ok := t.literal().(*ast.InterfaceType); ok {
		for _, have := range fieldNames(literal.Methods) {
			if have == name {
				return true
			}
		}
	}
	return false
}

func (t *Type) same(other *Type) bool {
	return t == other || t != nil && other != nil && t.Name != "" && t.Name == other.Name && t.Path == other.Path
}

// Result returns the type of a func type's first result, or nil.
func (t *Type) Result() *Type {
	if literal, ok := t.literal().(*ast.FuncType); ok && literal.Results.NumFields() > 0 {
		return t.scope.typeOf(literal.Results.List[0].Type)
	}
	return nil
}

// IsFunc reports whether t is a func type.
func (t *Type) IsFunc() bool {
	_, ok := t.literal().(*ast.FuncType)
	return ok
}
