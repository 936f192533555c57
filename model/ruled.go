package model

// RuledTexts sorts the texts of resources' properties by whether a team's rule calls them secret.
type RuledTexts struct{ Secret, Open []string }

// Add takes in the properties of one resource.
func (t *RuledTexts) Add(properties Value, isSecret func(Path) bool) {
	t.add(nil, properties, isSecret)
}

func (t *RuledTexts) add(path Path, v Value, isSecret func(Path) bool) {
	switch kind := v.Kind(); {
	case kind == List:
		for i, f := range v.Fields() {
			t.add(path.Index(i), f.Value, isSecret)
		}
	case kind == Object:
		for _, f := range v.Fields() {
			t.add(path.Name(f.Name), f.Value, isSecret)
		}
	case kind != String && kind != Number && kind != Cut, v.Text() == "":
	case isSecret(path):
		t.Secret = append(t.Secret, v.Text())
	case t.addDocument(path, v.Document(), isSecret):
	default:
		t.Open = append(t.Open, v.Text())
	}
}

// addDocument takes in the members of a document, which may be absent, if one of them is secret.
func (t *RuledTexts) addDocument(path Path, document Value, isSecret func(Path) bool) bool {
	var members RuledTexts
	if members.add(path, document, isSecret); len(members.Secret) == 0 {
		return false
	}
	t.Secret, t.Open = append(t.Secret, members.Secret...), append(t.Open, members.Open...)
	return true
}
