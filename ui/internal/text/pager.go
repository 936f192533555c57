package text

// Pager scrolls through paragraphs. It wraps only as far as it has been scrolled.
type Pager struct {
	paras   []Para
	rows    []Line
	wrapped int // how many paragraphs rows holds
	width   int
	top     int
}

// NewPager returns a pager at the start of paras.
func NewPager(paras []Para) *Pager { return &Pager{paras: paras} }

// Scroll moves by a number of rows. Window keeps the position within the text.
func (p *Pager) Scroll(rows int) { p.top = max(p.top+rows, 0) }

// Window returns the visible rows, and whether there are more above and below them.
func (p *Pager) Window(width, height int) (rows []Line, above, below bool) {
	if width != p.width {
		p.rows, p.wrapped, p.width = nil, 0, width
	}
	height = max(height, 0)
	for p.wrapped < len(p.paras) && len(p.rows)-height <= p.top {
		p.rows = append(p.rows, Wrap(p.paras[p.wrapped:p.wrapped+1], width)...)
		p.wrapped++
	}
	p.top = min(p.top, max(len(p.rows)-height, 0))
	end := min(p.top+height, len(p.rows))
	return p.rows[p.top:end:end], p.top > 0, end < len(p.rows)
}

// Follow returns the first visible row of a list, moved from top as little as keeps the cursor in
// view together with the row on each side of it.
func Follow(top, cursor, count, height int) int {
	margin := min(1, (height-1)/2)
	top = min(max(top, cursor+margin-height+1), cursor-margin)
	return max(min(top, count-height), 0)
}
