package codepage_test

import (
	"testing"

	"example.com/settle/internal/base/codepage"
)

func TestGarbled(t *testing.T) {
	for text, want := range map[string][2]bool{ // without and with a byte order mark
		"├ëquipe donn├⌐es": {true, true},
		"a ΓÇô b":          {true, true},
		"caf\xe9":          {true, true},
		"donnÃ©es":         {false, true},
		"Équipe données":   {false, false},
		"Größe ─ 東京":       {false, false},
		"тестовая среда":   {false, false},
		"Zoﾃｫ Mﾃｼller":     {false, true},
		"譚ｱ莠ｬ":             {false, true},
		"Zo毛 M眉ller":       {false, true},
		"鏉变含閮?":            {false, true},
		"東京・大阪":            {false, false},
		"生产环境?":            {false, false},
		"caf├σ":            {true, true},
		"Prod έΑΥ role":    {false, true},
		"Prod ŌĆō role":    {false, true},
		"ºáº¥º╗ªî":         {true, true},
		"Prod Γאף role":    {false, true},
		"cafรฉ":            {false, true},
		"cafГ©":            {false, true},
		"aﾂ\uf8f0b":        {false, true},
		"παραγωγή":         {false, false},
		"Rīgas žurnāls":    {false, false},
		"Üretim ağı":       {false, false},
		"ระบบทดสอบ":        {false, false},
		"plain":            {false, false},
	} {
		if got := [2]bool{codepage.Garbled(text, false), codepage.Garbled(text, true)}; got != want {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
}

func TestALetterOutsideASCIIAnywhereRulesOutNarrowing(t *testing.T) {
	const text = "name = \"caf??\" # and some more\r\n"
	for at := -1; at <= len(text); at++ {
		written := text
		if at >= 0 {
			written = text[:at] + "é" + text[at:]
		}
		var n codepage.Narrowing
		_, _ = n.Write([]byte(written))
		if got := n.Garbled("caf??"); got != (at < 0) {
			t.Errorf("Garbled = %v after %q", got, written)
		}
	}
}
