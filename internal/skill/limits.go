package skill

import (
	"fmt"
	"strings"
)

// Parsing takes time in proportion to the text, except for the shapes that these limits rule out.
const (
	maxNesting    = 100
	maxTableWidth = 200
)

// tooComplex says why a body is not to be parsed, or returns "".
func tooComplex(body string) string {
	for line := range strings.Lines(body) {
		if len(line) <= 2*maxNesting && !strings.HasPrefix(line, ">") {
			continue
		}
		if containerDepth(line) > maxNesting {
			return fmt.Sprintf("quotes or lists are nested over %d deep", maxNesting)
		}
		if strings.Trim(line, "|-:> \t\r\n") == "" && strings.Count(line, "|") > maxTableWidth {
			return fmt.Sprintf("a table has over %d columns", maxTableWidth)
		}
	}
	return ""
}

// containerDepth counts the quote and list markers that open a line.
func containerDepth(line string) int {
	depth := 0
	for i := range len(line) {
		switch c := line[i]; {
		case c == '>':
			depth++
		case strings.IndexByte("-+*.)", c) >= 0 && i+1 < len(line) && (line[i+1] == ' ' || line[i+1] == '\t'):
			depth++
		case c != ' ' && c != '\t' && !isDigit(c):
			return depth
		}
	}
	return depth
}
