package model

import "strings"

// StackType is the type of the resource that stands for a Pulumi stack.
const StackType = "pulumi:pulumi:Stack"

const indexModule = "index"

// Token is a Pulumi type in its parts: aws, ec2/subnet and Subnet for aws:ec2/subnet:Subnet.
type Token struct{ Package, Module, Class string }

// IsToken tells a type of Pulumi's, even a malformed one, from one of Terraform's.
func IsToken(typ string) bool { return strings.Contains(typ, ":") }

// IsWholeToken reports whether text has the three parts of a token.
func IsWholeToken(text string) bool { return strings.Count(text, ":") == 2 }

// ParseToken reads all of text as a token. It also takes aws:Subnet, by which a program means aws:index:Subnet.
func ParseToken(text string) (Token, bool) {
	parts := strings.Split(text, ":")
	if len(parts) < 2 || len(parts) > 3 {
		return Token{}, false
	}
	t := Token{Package: parts[0], Module: indexModule, Class: parts[len(parts)-1]}
	if len(parts) == 3 && parts[1] != "" {
		t.Module = parts[1]
	}
	return t, t.Package != "" && t.Class != ""
}

// String spells the token as Pulumi does.
func (t Token) String() string { return t.Package + ":" + t.Module + ":" + t.Class }

// InIndex reports whether the type lies at the top of its package.
func (t Token) InIndex() bool { return t.Module == indexModule }

// ProviderType returns the type of the resources that configure a Pulumi package.
func ProviderType(pkg string) string { return "pulumi:providers:" + pkg }

// ProviderPackage undoes ProviderType.
func ProviderPackage(typ string) (pkg string, ok bool) {
	return strings.CutPrefix(typ, ProviderType(""))
}

// IsProvider reports whether a type is that of a Pulumi provider.
func IsProvider(typ string) bool {
	_, ok := ProviderPackage(typ)
	return ok
}

// PackageOf returns how a type names its provider: aws for aws:ec2/subnet:Subnet, and for aws_subnet.
func PackageOf(typ string) string {
	name, _, isToken := strings.Cut(typ, ":")
	if !isToken {
		name, _, _ = strings.Cut(typ, "_")
	}
	return name
}

// ClassOf returns the last part of a Pulumi type: Subnet for aws:ec2/subnet:Subnet.
func ClassOf(token string) string { return token[strings.LastIndexByte(token, ':')+1:] }

// ShortType drops the last part of a type's module if that repeats the class, as Pulumi's progress
// table does and programs may: aws:ec2/subnet:Subnet becomes aws:ec2:Subnet.
func ShortType(typ string) string {
	slash, colon := strings.LastIndexByte(typ, '/'), strings.LastIndexByte(typ, ':')
	if slash < 0 || slash > colon || !strings.EqualFold(typ[slash+1:colon], typ[colon+1:]) {
		return typ
	}
	return typ[:slash] + typ[colon:]
}

// TableType drops all of a type's module that the progress table may leave out, whatever it is.
func TableType(typ string) string {
	if slash, colon := strings.Index(typ, "/"), strings.LastIndex(typ, ":"); 0 <= slash && slash < colon {
		return typ[:slash] + typ[colon:]
	}
	return typ
}

// SameType reports whether a type as a program spells it is the one of a diff: aws:ec2:Subnet is
// aws:ec2/subnet:Subnet, and aws:Subnet is aws:index/subnet:Subnet.
func SameType(written, token string) bool {
	short := func(token string) string { return strings.Replace(ShortType(token), ":"+indexModule+":", ":", 1) }
	return strings.EqualFold(short(written), short(token))
}
