package terraform

import (
	"strings"

	"example.com/settle/model"
)

// isAddress reports whether text is all of a resource's address.
func isAddress(text string) bool {
	a, rest, ok := model.CutAddress(text)
	return ok && rest == "" && a.Type != "var" && a.Type != "local" && a.Type != "output" && a.Type != "provider"
}

// blockOf returns the address of the block that declares the instance at text.
func blockOf(text string) string {
	if !strings.ContainsAny(text, "[(") {
		return text
	}
	a, _, _ := model.CutAddress(text)
	return a.Block().String()
}

// inModule returns the address, which names no module, as it is in a module instance or at the root.
func inModule(module, address string) string {
	if module == "" {
		return address
	}
	return module + "." + address
}
