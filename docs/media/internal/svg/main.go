// Svg draws the frames that docs/media/record captures as one picture, animated if there are several.
//
// Each frame on standard input is a form feed, the seconds to show it, a tab, the keys that led to
// it, and then the rows of the screen as "tmux capture-pane -e" prints them.
package main

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"log"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

const (
	cellWidth, cellHeight = 8.4, 18.0
	margin                = 12.0
	foreground            = "#dde2ea"
	background            = "#15181e"
)

type frame struct {
	seconds float64
	keys    string
	rows    []string
}

func main() {
	input, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	var frames []frame
	for _, captured := range strings.Split(string(input), "\f")[1:] {
		lines := strings.Split(strings.TrimSuffix(captured, "\n"), "\n")
		duration, keys, _ := strings.Cut(lines[0], "\t")
		seconds, err := strconv.ParseFloat(duration, 64)
		if err != nil {
			log.Fatal(err)
		}
		frames = append(frames, frame{seconds, keys, lines[1:]})
	}
	if len(frames) == 0 {
		log.Fatal("there is no frame on standard input")
	}
	fmt.Print(picture(frames))
}

func picture(frames []frame) string {
	columns, rows, total := 0, len(frames[0].rows), 0.0
	for _, row := range frames[0].rows {
		columns = max(columns, ansi.StringWidth(row))
	}
	for _, f := range frames {
		total += f.seconds
	}
	if len(frames) > 1 {
		rows++ // for the keys
	}
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0[1]f" height="%.0[2]f" viewBox="0 0 %.0[1]f %.0[2]f" `,
		float64(columns)*cellWidth+2*margin, float64(rows)*cellHeight+2*margin)
	fmt.Fprintf(&out, `font-family="Menlo,Consolas,'DejaVu Sans Mono',monospace" font-size="14" fill="%s">`+"\n", foreground)
	fmt.Fprintf(&out, `<style>text{white-space:pre}</style><rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n", background)
	start := 0.0
	for i, f := range frames {
		if len(frames) > 1 {
			fmt.Fprintf(&out, `<g opacity="%d"><animate attributeName="opacity" calcMode="discrete" values="0;1;0" `+
				`keyTimes="0;%.4f;%.4f" dur="%gs" repeatCount="indefinite"/>`, 1-min(i, 1), start/total, (start+f.seconds)/total, total)
			f.rows = append(f.rows, keyCaption(f.keys, columns))
		} else {
			out.WriteString("<g>")
		}
		drawRows(&out, f.rows)
		out.WriteString("</g>\n")
		start += f.seconds
	}
	return out.String() + "</svg>\n"
}

func keyCaption(keys string, columns int) string {
	if keys == "" {
		return ""
	}
	caption := " pressed: " + keys + " "
	return "\x1b[0m" + strings.Repeat(" ", columns-len(caption)) + "\x1b[7m" + caption
}

var piece = regexp.MustCompile("\x1b\\[([0-9;]*)m|[^\x1b]+")

// drawRows carries the pen from row to row, as tmux does.
func drawRows(out *strings.Builder, rows []string) {
	var p pen
	for y, row := range rows {
		x := 0
		for _, match := range piece.FindAllStringSubmatch(row, -1) {
			if match[0][0] == '\x1b' {
				p.set(strings.Split(match[1], ";"))
				continue
			}
			p.draw(out, match[0], x, y)
			x += ansi.StringWidth(match[0])
		}
		out.WriteByte('\n')
	}
}

type pen struct {
	color, fill              string
	bold, underline, reverse bool
}

// set applies the parameters of an SGR sequence, whose colours must be 24-bit.
func (p *pen) set(parameters []string) {
	for i := 0; i < len(parameters); i++ {
		switch parameter := parameters[i]; parameter {
		case "", "0":
			*p = pen{}
		case "1", "22":
			p.bold = parameter == "1"
		case "4", "24":
			p.underline = parameter == "4"
		case "7", "27":
			p.reverse = parameter == "7"
		case "38":
			p.color, i = rgb(parameters[i+1:]), i+4
		case "48":
			p.fill, i = rgb(parameters[i+1:]), i+4
		case "39":
			p.color = ""
		case "49":
			p.fill = ""
		}
	}
}

func rgb(parameters []string) string {
	if len(parameters) < 4 || parameters[0] != "2" {
		log.Fatal("the capture is not in 24-bit colour")
	}
	return "rgb(" + strings.Join(parameters[1:4], ",") + ")"
}

// draw stretches each text to its cells, so that columns line up in any font.
func (p pen) draw(out *strings.Builder, text string, column, row int) {
	color, fill := p.color, p.fill
	if p.reverse {
		color, fill = cmp.Or(fill, background), cmp.Or(color, foreground)
	}
	x, y := margin+float64(column)*cellWidth, margin+float64(row)*cellHeight
	cells := func(s string) float64 { return float64(ansi.StringWidth(s)) * cellWidth }
	box := func(x, y, width, height float64, fill string) {
		fmt.Fprintf(out, `<rect x="%.1f" y="%g" width="%.1f" height="%g" fill="%s" shape-rendering="crispEdges"/>`, x, y, width, height, fill)
	}
	if fill != "" {
		box(x, y, cells(text), cellHeight, fill)
	}
	x += cells(text) - cells(strings.TrimLeft(text, " "))
	switch text = strings.TrimSpace(text); {
	case text == "":
	case strings.Trim(text, "─") == "":
		box(x, y+cellHeight/2, cells(text), 1, color)
	case text == "│":
		box(x+cellWidth/2, y, 1, cellHeight, color)
	default:
		fmt.Fprintf(out, `<text x="%.1f" y="%g" textLength="%.1f"%s>%s</text>`, x, y+13.5, cells(text), p.attributes(color), html.EscapeString(text))
	}
}

func (p pen) attributes(color string) (attributes string) {
	if color != "" {
		attributes += ` fill="` + color + `"`
	}
	if p.bold {
		attributes += ` font-weight="bold"`
	}
	if p.underline {
		attributes += ` text-decoration="underline"`
	}
	return attributes
}
