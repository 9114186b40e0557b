// Package text holds what every layer needs to know about a file's text: spans, lines and encodings.
package text

import (
	"slices"
	"strings"
)

// Span is the byte range [Start, End).
type Span struct{ Start, End int }

// In returns the part of s that the span covers.
func (sp Span) In(s string) string { return s[sp.Start:sp.End] }

// Len returns the span's length in bytes.
func (sp Span) Len() int { return sp.End - sp.Start }

// Touches reports whether a cursor at offset is in the span or at its end.
func (sp Span) Touches(offset int) bool { return sp.Start <= offset && offset <= sp.End }

// CountLines counts lines as an editor shows them: a last line needs no newline.
func CountLines(s string) int {
	n := strings.Count(s, "\n")
	if s != "" && !strings.HasSuffix(s, "\n") {
		n++
	}
	return n
}

// LineAround returns the line that holds offset, without its line end.
func LineAround(s string, offset int) Span {
	line := Span{strings.LastIndexByte(s[:offset], '\n') + 1, len(s)}
	if i := strings.IndexAny(s[offset:], "\r\n"); i >= 0 {
		line.End = offset + i
	}
	return line
}

// Lines holds the offset at which each line starts. Lines end in LF, CRLF or CR.
type Lines []int

// IndexLines finds the lines of s.
func IndexLines(s string) Lines {
	lines := make(Lines, 1, strings.Count(s, "\n")+1)
	for i := range len(s) {
		if s[i] == '\n' || s[i] == '\r' && !strings.HasPrefix(s[i+1:], "\n") {
			lines = append(lines, i+1)
		}
	}
	return lines
}

// Line returns the number, from 0, of the line that holds offset.
func (l Lines) Line(offset int) int {
	next, _ := slices.BinarySearch(l, offset+1)
	return next - 1
}

// Set returns the words of a list as a set.
func Set(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}
