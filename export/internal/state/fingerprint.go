package state

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"maps"
	"slices"

	"example.com/settle/model"
)

// Fingerprint identifies one version of one state, and gives nothing of it away. It is the same in
// each form that the engine writes: laid out or not, with secrets shown or encrypted.
func (s *State) Fingerprint() string {
	sum := sha256.New()
	s.document.fingerprint(sum)
	return hex.EncodeToString(sum.Sum(nil)[:12])
}

// ErrMovedOn means that a state is not the one that has the fingerprint.
var ErrMovedOn = errors.New("it has changed since, or is of another stack or workspace")

// CheckFingerprint returns an error unless data is a state, of either tool, with the fingerprint.
func CheckFingerprint(data []byte, fingerprint string) error {
	s, err := Parse(model.Terraform, data)
	if err != nil {
		s, err = Parse(model.Pulumi, data)
	}
	switch {
	case err != nil:
		return errors.New("the engine gave no state")
	case s.Fingerprint() != fingerprint:
		return ErrMovedOn
	default:
		return nil
	}
}

func hashAll(sum hash.Hash, texts ...string) {
	for _, text := range texts {
		_, _ = io.WriteString(sum, text+"\x00") // a hash takes all
	}
}

// The serial rises with every write, but copies of a state keep its lineage and count on by themselves.
func (s *terraformState) fingerprint(sum hash.Hash) {
	hashAll(sum, s.lineage, s.serial.Raw)
	for _, address := range slices.Sorted(maps.Keys(s.instances)) {
		hashAll(sum, address)
		hashJSON(sum, lookUp(s.instances[address].text, named("attributes")))
	}
}

// An update stamps the manifest, but `stack import` keeps the stamp that it is given.
func (s *pulumiState) fingerprint(sum hash.Hash) {
	hashAll(sum, stringAt(s.deployment, "manifest", "time"))
	hashJSON(sum, lookUp(s.deployment, named("secrets_providers"))) // an import would bring back a key that was replaced
	for _, operation := range membersOf(s.pending.Raw) {
		hashAll(sum, pendingURN(operation))
	}
	for _, entry := range s.entries {
		hashJSON(sum, entry)
	}
}

func hashJSON(sum hash.Hash, text string) {
	if value, err := model.ParseValue(text); err == nil {
		hashValue(sum, value)
	}
}

// hashValue leaves out secrets, and the empty fields that only some versions of the CLI write.
func hashValue(sum hash.Hash, v model.Value) {
	if hashAll(sum, v.Text()); isEnvelope(v) {
		return
	}
	for _, field := range v.Fields() {
		if isSet := !field.Value.Unset() && (field.Value.Text() != "" || len(field.Value.Fields()) > 0); isSet {
			hashAll(sum, field.Name)
			hashValue(sum, field.Value)
		}
	}
	hashAll(sum, "")
}
