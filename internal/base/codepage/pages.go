package codepage

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// page is a code page that has one byte for each letter, and ASCII in its lower half.
type page interface {
	EncodeRune(r rune) (b byte, ok bool)
	DecodeByte(b byte) rune
}

var consoles = []page{charmap.CodePage437, charmap.CodePage850, charmap.CodePage852, charmap.CodePage866}

// rarerConsoles are the other pages that Windows gives a console, and those that chcp is used to set.
var rarerConsoles = []page{
	arabic720, greek737, baltic775, turkish857, charmap.CodePage855, charmap.CodePage862, charmap.Windows874,
	charmap.Windows1250, charmap.Windows1251, charmap.Windows1253, charmap.Windows1254, charmap.Windows1255,
	charmap.Windows1256, charmap.Windows1257, charmap.Windows1258,
}

// upperHalf is a page that charmap lacks, given by the letters of its bytes from 0x80.
type upperHalf []rune

var (
	arabic720 = upperHalf("\u0080\u0081\u00e9\u00e2\u0084\u00e0\u0086\u00e7\u00ea\u00eb\u00e8\u00ef\u00ee\u008d\u008e\u008f" +
		"\u0090\u0651\u0652\u00f4\u00a4\u0640\u00fb\u00f9\u0621\u0622\u0623\u0624\u00a3\u0625\u0626\u0627" +
		"\u0628\u0629\u062a\u062b\u062c\u062d\u062e\u062f\u0630\u0631\u0632\u0633\u0634\u0635\u00ab\u00bb" +
		"\u2591\u2592\u2593\u2502\u2524\u2561\u2562\u2556\u2555\u2563\u2551\u2557\u255d\u255c\u255b\u2510" +
		"\u2514\u2534\u252c\u251c\u2500\u253c\u255e\u255f\u255a\u2554\u2569\u2566\u2560\u2550\u256c\u2567" +
		"\u2568\u2564\u2565\u2559\u2558\u2552\u2553\u256b\u256a\u2518\u250c\u2588\u2584\u258c\u2590\u2580" +
		"\u0636\u0637\u0638\u0639\u063a\u0641\u00b5\u0642\u0643\u0644\u0645\u0646\u0647\u0648\u0649\u064a" +
		"\u2261\u064b\u064c\u064d\u064e\u064f\u0650\u2248\u00b0\u2219\u00b7\u221a\u207f\u00b2\u25a0\u00a0")
	greek737 = upperHalf("ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩαβγδεζηθικλμνξοπρσςτυφχψ░▒▓│┤╡╢╖╕╣║╗╝╜╛┐" +
		"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀ωάέήϊίόύϋώΆΈΉΊΌΎΏ±≥≤ΪΫ÷≈°∙·√ⁿ²■\u00a0")
	baltic775 = upperHalf("ĆüéāäģåćłēŖŗīŹÄÅÉæÆōöĢ¢ŚśÖÜø£Ø×¤ĀĪóŻżź”¦©®¬½¼Ł«»░▒▓│┤ĄČĘĖ╣║╗╝ĮŠ┐" +
		"└┴┬├─┼ŲŪ╚╔╩╦╠═╬Žąčęėįšųūž┘┌█▄▌▐▀ÓßŌŃõÕµńĶķĻļņĒŅ’\u00ad±“¾¶§÷„°∙·¹³²■\u00a0")
	turkish857 = upperHalf("ÇüéâäàåçêëèïîıÄÅÉæÆôöòûùİÖÜø£ØŞşáíóúñÑĞğ¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐" +
		"└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ºªÊËÈ\ufffdÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµ\ufffd×ÚÛÙìÿ¯´\u00ad±\ufffd¾¶§÷¸°¨·¹³²■\u00a0")
)

func (h upperHalf) EncodeRune(r rune) (byte, bool) {
	if r < utf8.RuneSelf {
		return byte(r), true
	}
	i := slices.Index(h, r)
	return byte(utf8.RuneSelf + i), i >= 0
}

func (h upperHalf) DecodeByte(b byte) rune {
	if b < utf8.RuneSelf {
		return rune(b)
	}
	return h[b-utf8.RuneSelf]
}

// Spellings returns text as each code page shows it.
func Spellings(text string) (shown []string) {
	for _, p := range slices.Concat(consoles, rarerConsoles, []page{charmap.Windows1252}) {
		var spelling strings.Builder
		for _, b := range []byte(text) {
			r := p.DecodeByte(b)
			if r == utf8.RuneError && b <= lastControl {
				r = rune(b)
			}
			spelling.WriteRune(r)
		}
		shown = append(shown, spelling.String())
	}
	return shown
}

// lastControl ends the bytes that Windows shows as control characters if its code page lacks them.
const lastControl = 0x9f

// isStandIn reports whether r is one of the private letters by which Windows shows a higher byte that its code page lacks.
func isStandIn(r rune) bool { return r >= 0xf8bb && r <= 0xf8f3 }

func isBoxDrawing(r rune) bool { return r >= 0x2500 && r <= 0x259f }
