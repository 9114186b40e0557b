package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"skillpls/internal/plain"
	"skillpls/internal/rules"
)

const (
	bold  = "1"
	faint = "2"
)

var colours = map[rules.Severity]string{rules.Error: "1;31", rules.Warning: "1;33", rules.Hint: "1;36"}

// WriteText writes each finding with its source line, then a summary.
func (r *Report) WriteText(w io.Writer, inColour bool) error {
	paint := func(style, s string) string {
		if !inColour {
			return s
		}
		return "\x1b[" + style + "m" + s + "\x1b[0m"
	}
	out := bufio.NewWriter(w)
	for _, f := range r.listed() {
		fmt.Fprintf(out, "%s %s %s %s\n",
			paint(bold, fmt.Sprintf("%s:%d:%d:", plain.Line(f.Path), f.Line, f.Column)),
			paint(colours[f.Severity], string(f.Severity)+":"), plain.Line(f.Message), paint(faint, "["+f.Rule+"]"))
		if before, marked, after := f.excerpt(); marked != "" {
			gutter := fmt.Sprintf("%5d | ", f.Line)
			fmt.Fprintf(out, "%s%s%s%s\n", paint(faint, gutter), before, marked, after)
			fmt.Fprintf(out, "%s%s%s\n", paint(faint, fmt.Sprintf("%*s", len(gutter), "| ")),
				strings.Repeat(" ", cells(before)), paint(colours[f.Severity], strings.Repeat("^", max(1, cells(marked)))))
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out, r.summary())
	return out.Flush()
}

// excerpt splits the source line around the finding, and cuts a long one down to what is near it.
func (f *Finding) excerpt() (before, marked, after string) {
	const context, longest = 40, 100
	source, _, _ := strings.Cut(f.Source, "\n")
	source = strings.TrimSuffix(source, "\r")
	start, end := advance(source, 0, f.Column-1), len(source)
	if f.EndLine == f.Line {
		end = advance(source, start, f.EndColumn-f.Column)
	}
	end = min(end, advance(source, start, longest))
	from, to := 0, advance(source, end, context)
	if hidden := f.Column - 1 - (longest - context); hidden > 0 {
		from, before = advance(source, 0, hidden), "…"
	}
	if to < len(source) {
		after = "…"
	}
	show := func(s string) string { return plain.Line(strings.ReplaceAll(s, "\t", "    ")) }
	return before + show(source[from:start]), show(source[start:end]), show(source[end:to]) + after
}

// advance returns the offset n characters after offset, or the end of s.
func advance(s string, offset, n int) int {
	for i := range s[offset:] {
		if n--; n < 0 {
			return offset + i
		}
	}
	return len(s)
}

// cells returns how wide s is in a terminal.
func cells(s string) (n int) {
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
