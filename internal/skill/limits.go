package skill

import (
	"fmt"
	"strings"
)

// Checking takes time in proportion to the text, except for the shapes that these limits rule out.
const (
	maxNesting    = 100
	maxTableWidth = 200
	maxReferences = 20_000
)

// tooComplex says why a body is not to be parsed, or returns "".
func tooComplex(body string) string {
	for line := range strings.Lines(body) {
		if len(line) <= maxNesting {
			continue
		}
		if containerDepth(line) > maxNesting && !isRule(line) {
			return fmt.Sprintf("quotes or lists are nested over %d deep", maxNesting)
		}
		if strings.Trim(line, "|-:> \t\r\n") == "" && strings.Count(line, "|") > maxTableWidth {
			return fmt.Sprintf("a table has over %d columns", maxTableWidth)
		}
	}
	return ""
}

func isRule(line string) bool {
	return strings.Trim(line, "- \r\n") == "" || strings.Trim(line, "* \r\n") == ""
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
