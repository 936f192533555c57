package share

import (
	"path"
	"strconv"
	"strings"

	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

var (
	defaultProvider = lazy.Regexp(`^default(_\d{1,4}){0,3}$`)
	providerSource  = lazy.Regexp(`^(?:.*provider\[")?(?:[^"]*/)?([\w-]+)(?:"\].*)?$`)
	versionPattern  = lazy.Regexp(`^v?\d{1,4}(\.\d{1,4}){0,2}(-(alpha|beta|rc)\.?\d{0,3})?$`)
)

// address masks a Terraform address, a URN, or the "type::name" of Pulumi text.
func (m *masker) address(address string) string {
	if address == "" {
		return ""
	}
	if m.tool == model.Terraform {
		return m.terraformAddress(address)
	}
	if urn, ok := model.ParseURN(address); ok {
		return model.URN{
			Stack: m.standIn("name", urn.Stack), Project: m.standIn("name", urn.Project),
			Parents: each(urn.Parents, m.resourceType), Type: m.resourceType(urn.Type), Name: m.resourceName(urn.Name),
		}.String()
	}
	if token, name, ok := model.ParseShortAddress(address); ok {
		return model.ShortAddress(m.resourceType(token), m.resourceName(name))
	}
	return m.standIn("name", address)
}

func (m *masker) resourceName(name string) string {
	switch {
	case m.tool == model.Terraform:
		const prefix = "type."
		if a, ok := parseExactly(prefix + name); ok {
			return strings.TrimPrefix(model.Address{Type: "type", Instance: m.instance(a.Instance), Label: m.label(a.Label)}.String(), prefix)
		}
		return m.standIn("name", name)
	case defaultProvider().MatchString(name):
		return name
	default:
		return m.standIn("name", name)
	}
}

// parseExactly refuses an address that would not be spelled the same again, as that could not map back.
func parseExactly(address string) (model.Address, bool) {
	a, ok := model.ParseAddress(address)
	return a, ok && a.String() == address
}

// terraformAddress masks the address of a resource or of a module.
func (m *masker) terraformAddress(address string) string {
	if a, ok := parseExactly(address); ok {
		a.Modules = each(a.Modules, m.instance)
		a.Type, a.Instance, a.Label = m.resourceType(a.Type), m.instance(a.Instance), m.label(a.Label)
		return a.String()
	}
	if a, ok := model.ParseModule(address); ok && a.Module() == address {
		return model.Address{Modules: each(a.Modules, m.instance)}.Module()
	}
	return m.standIn("name", address)
}

func (m *masker) instance(i model.Instance) model.Instance {
	if i.Name = m.standIn("name", i.Name); i.Key.Kind() == model.String {
		quoted := strconv.Quote(i.Key.Text())
		key := quoted[1 : len(quoted)-1] // it maps back into the address as text
		if shared := m.standIn("key", key); shared != key {
			i.Key = model.StringValue(shared)
		}
	}
	return i
}

// label masks what follows an address: the key of a deposed object, or which plan it is from.
func (m *masker) label(text string) string {
	if key, found := strings.CutPrefix(text, model.DeposedLabel); found {
		key, spaced := strings.CutPrefix(key, " ")
		if spaced || key == "" {
			return strings.TrimSpace(model.DeposedLabel + " " + m.standIn("id", key))
		}
	}
	return m.standIn("name", text)
}

// resourceType keeps the types of public providers. A private provider or a component may be
// named after its owner.
func (m *masker) resourceType(token string) string {
	if name, found := model.ProviderPackage(token); found {
		return model.ProviderType(m.packageName(name))
	}
	if m.isPublic(token) {
		return token
	}
	if m.tool == model.Terraform {
		if name, rest, found := strings.Cut(token, "_"); found {
			return m.packageName(name) + "_" + m.key(rest, false)
		}
		return m.packageName(token)
	}
	parts := strings.Split(token, ":")
	parts[0] = m.packageName(parts[0])
	for i := 1; i < len(parts); i++ {
		parts[i] = strings.Join(each(strings.Split(parts[i], "/"), func(word string) string { return m.key(word, false) }), "/")
	}
	return strings.Join(parts, ":")
}

func (m *masker) isPublic(token string) bool {
	name := model.PackageOf(token)
	return name != token && providers()[name] && !quirks.For(token).OwnersName && !m.isForeign(token)
}

func (m *masker) packageName(name string) string {
	if providers()[name] {
		return name
	}
	return m.standIn("name", name)
}

// provider masks a state entry's provider: Pulumi's "URN::id", or a Terraform source address, of
// which only the provider's name is kept.
func (m *masker) provider(reference string) string {
	if address, id := model.SplitProvider(reference); model.IsURN(address) {
		return model.ProviderReference(m.address(address), m.standIn("id", id))
	}
	if _, _, isShort := model.ParseShortAddress(reference); m.tool == model.Pulumi && (isShort || model.IsURN(reference)) {
		return m.address(reference)
	}
	if match := providerSource().FindStringSubmatch(reference); match != nil {
		return m.packageName(match[1])
	}
	return m.standIn("name", reference)
}

func (m *masker) version(version string) string {
	if versionPattern().MatchString(version) {
		return version
	}
	return m.standIn("text", version)
}

// file keeps a file's extension, and its name if every project has one like it.
func (m *masker) file(name string) string {
	extension := path.Ext(name)
	if !fileExtensions()[extension] {
		extension = ""
	}
	if stem := strings.TrimSuffix(name, extension); !usualFiles()[stem] {
		return m.standIn("file", stem) + extension
	}
	return name
}
