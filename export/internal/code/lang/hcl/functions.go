package hcl

import (
	"errors"
	"hash/maphash"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-cty-funcs/cidr"
	"github.com/hashicorp/go-cty-funcs/crypto"
	"github.com/hashicorp/go-cty-funcs/encoding"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	yaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// functions has the engines' functions that depend on their arguments alone. scope.invoke has the rest.
var functions = sync.OnceValue(func() *hcl.EvalContext {
	text := func(do func(a, b string) cty.Value) function.Function {
		return simple(2, cty.String, func(args []cty.Value) (cty.Value, error) { return do(args[0].AsString(), args[1].AsString()), nil })
	}
	ofPath := func(do func(string) string) function.Function {
		return simple(1, cty.String, func(args []cty.Value) (cty.Value, error) { return cty.StringVal(do(args[0].AsString())), nil })
	}
	return &hcl.EvalContext{Functions: map[string]function.Function{
		"abs": stdlib.AbsoluteFunc, "ceil": stdlib.CeilFunc, "floor": stdlib.FloorFunc, "log": stdlib.LogFunc, "max": stdlib.MaxFunc,
		"min": stdlib.MinFunc, "parseint": stdlib.ParseIntFunc, "pow": stdlib.PowFunc, "signum": stdlib.SignumFunc,

		"chomp": stdlib.ChompFunc, "format": stdlib.FormatFunc, "formatlist": stdlib.FormatListFunc, "indent": stdlib.IndentFunc,
		"join": stdlib.JoinFunc, "lower": stdlib.LowerFunc, "regex": stdlib.RegexFunc, "regexall": stdlib.RegexAllFunc,
		"split": stdlib.SplitFunc, "strrev": stdlib.ReverseFunc, "substr": stdlib.SubstrFunc, "title": stdlib.TitleFunc,
		"trim": stdlib.TrimFunc, "trimprefix": stdlib.TrimPrefixFunc, "trimspace": stdlib.TrimSpaceFunc,
		"trimsuffix": stdlib.TrimSuffixFunc, "upper": stdlib.UpperFunc, "formatdate": stdlib.FormatDateFunc, "timeadd": stdlib.TimeAddFunc,
		"replace":     simple(3, cty.String, replace),
		"startswith":  text(func(a, b string) cty.Value { return cty.BoolVal(strings.HasPrefix(a, b)) }),
		"endswith":    text(func(a, b string) cty.Value { return cty.BoolVal(strings.HasSuffix(a, b)) }),
		"strcontains": text(func(a, b string) cty.Value { return cty.BoolVal(strings.Contains(a, b)) }),
		"basename":    ofPath(path.Base), "dirname": ofPath(path.Dir),

		"chunklist": stdlib.ChunklistFunc, "coalescelist": stdlib.CoalesceListFunc, "compact": stdlib.CompactFunc,
		"concat": stdlib.ConcatFunc, "contains": stdlib.ContainsFunc, "distinct": stdlib.DistinctFunc, "element": stdlib.ElementFunc,
		"flatten": stdlib.FlattenFunc, "keys": stdlib.KeysFunc, "merge": stdlib.MergeFunc, "range": stdlib.RangeFunc,
		"reverse": stdlib.ReverseListFunc, "setintersection": stdlib.SetIntersectionFunc, "setproduct": stdlib.SetProductFunc,
		"setsubtract": stdlib.SetSubtractFunc, "setunion": stdlib.SetUnionFunc, "slice": stdlib.SliceFunc, "sort": stdlib.SortFunc,
		"values": stdlib.ValuesFunc, "zipmap": stdlib.ZipmapFunc,
		"index": simple(2, cty.DynamicPseudoType, index), "one": simple(1, cty.DynamicPseudoType, one), "sum": simple(1, cty.List(cty.Number), sum),
		"alltrue": simple(1, cty.List(cty.Bool), func(args []cty.Value) (cty.Value, error) {
			return cty.BoolVal(!slices.ContainsFunc(args[0].AsValueSlice(), func(v cty.Value) bool { return !cty.True.RawEquals(v) })), nil
		}),
		"anytrue": simple(1, cty.List(cty.Bool), func(args []cty.Value) (cty.Value, error) {
			return cty.BoolVal(slices.ContainsFunc(args[0].AsValueSlice(), cty.True.RawEquals)), nil
		}),

		"base64decode": encoding.Base64DecodeFunc, "base64encode": encoding.Base64EncodeFunc, "urlencode": encoding.URLEncodeFunc,
		"csvdecode": stdlib.CSVDecodeFunc, "jsondecode": stdlib.JSONDecodeFunc, "jsonencode": stdlib.JSONEncodeFunc,
		"yamldecode": yaml.YAMLDecodeFunc, "yamlencode": yaml.YAMLEncodeFunc,
		"md5": crypto.Md5Func, "sha1": crypto.Sha1Func, "sha256": crypto.Sha256Func, "sha512": crypto.Sha512Func,
		"cidrhost": cidr.HostFunc, "cidrnetmask": cidr.NetmaskFunc, "cidrsubnet": cidr.SubnetFunc, "cidrsubnets": cidr.SubnetsFunc,
	}}
})

// conversions has the functions that only change a value's type, or not even that.
var conversions = map[string]cty.Type{
	"tostring": cty.String, "tonumber": cty.Number, "tobool": cty.Bool,
	"tolist": cty.List(cty.DynamicPseudoType), "toset": cty.Set(cty.DynamicPseudoType), "tomap": cty.Map(cty.DynamicPseudoType),
	"sensitive": cty.DynamicPseudoType, "nonsensitive": cty.DynamicPseudoType,
}

// simple returns a function of arguments of one type, whose result is unknown unless all of them are known.
func simple(count int, of cty.Type, do func([]cty.Value) (cty.Value, error)) function.Function {
	return function.New(&function.Spec{
		Params: slices.Repeat([]function.Parameter{{Type: of}}, count),
		Type:   function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			if !cty.TupleVal(args).IsWhollyKnown() {
				return cty.DynamicVal, nil
			}
			return do(args)
		},
	})
}

var checksums = []string{"md5", "sha1", "sha256", "sha512"}

var errArgument = errors.New("invalid argument")

func replace(args []cty.Value) (cty.Value, error) {
	if pattern := args[1].AsString(); len(pattern) > 1 && pattern[0] == '/' && pattern[len(pattern)-1] == '/' {
		return stdlib.RegexReplace(args[0], cty.StringVal(pattern[1:len(pattern)-1]), args[2])
	}
	return stdlib.Replace(args[0], args[1], args[2])
}

func index(args []cty.Value) (cty.Value, error) {
	if isSequence(args[0]) && !args[0].Type().IsSetType() {
		if i := slices.IndexFunc(args[0].AsValueSlice(), func(v cty.Value) bool { return v.Equals(args[1]).True() }); i >= 0 {
			return cty.NumberIntVal(int64(i)), nil
		}
	}
	return cty.NilVal, errArgument
}

func one(args []cty.Value) (cty.Value, error) {
	if !isSequence(args[0]) || args[0].LengthInt() > 1 {
		return cty.NilVal, errArgument
	}
	only, _ := memberAt(args[0], model.Step{Kind: model.IndexStep})
	return only, nil
}

func sum(args []cty.Value) (cty.Value, error) {
	total, numbers := cty.Zero, args[0].AsValueSlice()
	if len(numbers) == 0 || slices.ContainsFunc(numbers, cty.Value.IsNull) {
		return cty.NilVal, errArgument
	}
	for _, number := range numbers {
		total = total.Add(number)
	}
	return total, nil
}

// invoke evaluates the functions that pick an argument, that must not cost a walk through a large
// one, or that read files.
func (s *scope) invoke(at site, e *hclsyntax.FunctionCallExpr) result {
	if (e.Name == "try" || e.Name == "can") && len(e.Args) > 0 && !e.ExpandFinal {
		return s.attempt(at, e)
	}
	args := s.operands(at)
	if i := slices.IndexFunc(args, func(r result) bool { return r.failed }); i >= 0 || e.ExpandFinal {
		return s.operate(at, args)
	}
	if to, ok := conversions[e.Name]; ok && len(args) == 1 {
		converted, err := conform(args[0].Value, to, nil)
		if err != nil {
			return at.fault("invalid function argument")
		}
		return gathered(converted, args[0])
	}
	switch {
	case e.Name == "lookup" && (len(args) == 2 || len(args) == 3):
		found := at.selected(args[0], args[1])
		if of := args[0].Type(); len(args) == 3 && of.IsMapType() { // the default must be like a member, also where it is not used
			if value, err := convert.Convert(args[2].Value, of.ElementType()); err != nil {
				put(&s.clashes, clash{at.file.Path, at.id}, true)
			} else if args[2].doubt == 0 {
				args[2].Value = value
			}
		}
		switch {
		case found.failed && len(args) == 3 && isMapping(args[0].Value):
			return args[2]
		case !args[0].IsKnown() || !args[1].IsKnown():
			return computed(cty.DynamicVal, e.Name, args...)
		}
		return found
	case e.Name == "element" && len(args) == 2 && isSequence(args[0].Value) && args[0].LengthInt() > 0:
		if i, ok := wholeNumber(args[1].Value); ok && i >= 0 {
			return at.selected(args[0], result{Value: cty.NumberIntVal(int64(i % args[0].LengthInt()))})
		}
	case e.Name == "length" && len(args) == 1:
		return at.length(args[0])
	case e.Name == "coalesce":
		return s.unified(at, at.coalesce(args), args...)
	case slices.Contains(checksums, e.Name):
		r := s.operate(at, args)
		if r.why == nil {
			r.why = edit.Refuse("The value is a checksum, made at %s:%d. A fixed one would hide each later change of what it is made from.", at.file.Path, at.line())
		}
		return r
	case e.Name == "abspath" && len(args) == 1 && isString(args[0].Value):
		return result{
			Value: cty.StringVal(filepath.ToSlash(s.folder.Abs(s.located(args[0].AsString())))),
			why:   folderPath{edit.Refuse("The value comes from the path of a folder, at %s:%d.", at.file.Path, at.line())},
		}
	case readsFiles(e.Name):
		return s.fromFile(at, e.Name, args)
	case strings.HasPrefix(e.Name, "file") && len(args) == 1 && isString(args[0].Value): // a checksum changes with the file
		if file, err := s.folder.Read(s.located(args[0].AsString())); err == nil {
			args = append(args, result{Value: cty.NumberUIntVal(maphash.Bytes(seed, file.Bytes))})
		}
	case s.unit != nil:
		if r, ok := s.unitFunction(at, e.Name, args); ok {
			return r
		}
	}
	return s.operate(at, args)
}

func (s *scope) attempt(at site, e *hclsyntax.FunctionCallExpr) result {
	for i, expr := range e.Args {
		r := s.eval(at.in(expr))
		switch {
		case r.failed, !r.IsKnown() && errors.As(r.why, new(missingFile)):
		case !r.IsKnown(), r.doubt != 0 && e.Name == "can" && isWrittenOut(expr):
			rest := s.operands(at)[i:]
			for j := range rest {
				rest[j].failed = false
			}
			return computed(cty.DynamicVal, e.Name, rest...)
		case e.Name == "can":
			return result{Value: cty.True}
		case r.doubt != 0: // an unknown part may fail
			return r.or(s.operands(at)[i+1:]...)
		default:
			return r
		}
	}
	if e.Name == "can" {
		return result{Value: cty.False}
	}
	return at.fault("no expression in try succeeds")
}

func (at site) length(of result) result {
	switch {
	case !of.IsKnown():
		return computed(cty.DynamicVal, "length", of)
	case isString(of.Value):
		count, _ := stdlib.Strlen(of.Value) // a known string has a length
		return gathered(count, of)
	case isSequence(of.Value) || isMapping(of.Value):
		return computed(of.Length(), "length", of)
	default:
		return at.fault("invalid function argument")
	}
}

func (at site) coalesce(args []result) result {
	for i, arg := range args {
		switch {
		case !arg.IsKnown():
			return computed(cty.DynamicVal, "coalesce", args[i:]...)
		case arg.IsNull() || arg.RawEquals(cty.StringVal("")):
		default:
			return arg
		}
	}
	return at.fault("no argument of coalesce is set")
}

// isWrittenOut reports whether an expression lists its members, so that one that is unknown may be an error.
func isWrittenOut(expr hclsyntax.Expression) bool {
	switch expr.(type) {
	case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr, *hclsyntax.ForExpr:
		return true
	default:
		return false
	}
}
