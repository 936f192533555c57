package report

import (
	"bufio"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyle string
)

// HTML writes the report as one page. Its content security policy allows nothing but its own style.
func HTML(out io.Writer, review Review) error {
	page, err := template.New("page").Parse(pageSource)
	if err != nil {
		return err
	}
	sum := sha256.Sum256([]byte(pageStyle))
	w := bufio.NewWriter(out)
	err = page.Execute(w, struct {
		outline
		Style     template.CSS
		StyleHash string
	}{review.outline(), template.CSS(pageStyle), base64.StdEncoding.EncodeToString(sum[:])})
	if err != nil {
		return err
	}
	return w.Flush()
}
