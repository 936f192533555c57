package charset

import "testing"

func TestAFileKeepsItsEncoding(t *testing.T) {
	for saved, marked := range map[string]bool{"aé": false, BOM + "aé": true, "\xFF\xFEa\x00\xE9\x00": true, "\xFE\xFF\x00a\x00\xE9": true} {
		text := Decode([]byte(saved))
		if again := Encode(text, []byte(saved)); string(text) != "aé" || string(again) != saved || Marked(again) != marked {
			t.Errorf("%q reads as %q, and is saved as %q", saved, text, again)
		}
	}
}
