package share

import (
	"path"
	"strings"

	"example.com/settle/model"
)

var (
	addressStep     = lazily(`(?s)\["(?:[^"\\]|\\.)*"\]|\[\d+\]| \(.*\)$|[^.\[ ]+|.`)
	defaultProvider = lazily(`^default(_\d{1,4}){0,3}$`)
	providerSource  = lazily(`^(?:.*provider\[")?(?:[^"]*/)?([\w-]+)(?:"\].*)?$`)
	versionPattern  = lazily(`^v?\d{1,4}(\.\d{1,4}){0,2}(-(alpha|beta|rc)\.?\d{0,3})?$`)
)

// address masks a Terraform address, a URN, or the "type::name" of Pulumi text.
func (m *masker) address(address string) string {
	if address == "" {
		return ""
	}
	if m.tool == model.Terraform {
		return m.steps(address, false)
	}
	rest, isURN := strings.CutPrefix(address, "urn:pulumi:")
	if parts := strings.SplitN(rest, "::", 4); isURN && len(parts) == 4 {
		stack, project := m.standIn("name", parts[0]), m.standIn("name", parts[1])
		types := strings.Join(each(strings.Split(parts[2], "$"), m.resourceType), "$")
		return "urn:pulumi:" + stack + "::" + project + "::" + types + "::" + m.resourceName(parts[3])
	}
	if token, name, found := strings.Cut(address, "::"); found && !isURN {
		return m.resourceType(token) + "::" + m.resourceName(name)
	}
	return m.standIn("name", address)
}

func (m *masker) resourceName(name string) string {
	switch {
	case m.tool == model.Terraform:
		return m.steps(name, true)
	case defaultProvider().MatchString(name):
		return name
	default:
		return m.standIn("name", name)
	}
}

// steps masks a Terraform address, or with atName the part after the type.
func (m *masker) steps(address string, atName bool) string {
	pastType := atName
	return addressStep().ReplaceAllStringFunc(address, func(step string) string {
		switch {
		case strings.HasPrefix(step, " ("):
			return " (" + m.label(step[2:len(step)-1]) + ")"
		case step == "." || step == "[" || step == " " || step[0] == '[' && step[1] != '"':
			return step
		case step[0] == '[':
			return `["` + m.standIn("key", step[2:len(step)-2]) + `"]`
		case atName || pastType:
			atName = false
			return m.standIn("name", step)
		case step == "module" || step == "data":
			atName = step == "module"
			return step
		default:
			pastType = true
			return m.resourceType(step)
		}
	})
}

// label masks what follows an address: the key of a deposed object, or which plan it is from.
func (m *masker) label(text string) string {
	if key, found := strings.CutPrefix(text, "deposed object"); found {
		key, spaced := strings.CutPrefix(key, " ")
		if spaced || key == "" {
			return strings.TrimSpace("deposed object " + m.standIn("id", key))
		}
	}
	return m.standIn("name", text)
}

// resourceType keeps the types of public providers. A private provider or a component may be
// named after its owner.
func (m *masker) resourceType(token string) string {
	if name, found := strings.CutPrefix(token, "pulumi:providers:"); found {
		return "pulumi:providers:" + m.packageName(name)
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
	end := strings.IndexAny(token, "_:")
	// Kubernetes tokens name custom resource groups, which are their owners' domains.
	custom := strings.HasPrefix(token, "kubernetes:") && strings.Contains(token, ".") && !strings.Contains(token, ".k8s.io/")
	return end > 0 && providers()[token[:end]] && !custom && !strings.HasPrefix(token, "pulumi-nodejs:dynamic/")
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
	if end := strings.LastIndex(reference, "::"); strings.Count(reference, "::") >= 4 {
		return m.address(reference[:end]) + "::" + m.standIn("id", reference[end+2:])
	}
	if m.tool == model.Pulumi && strings.Contains(reference, "::") {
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
