package judge

import (
	"regexp"
	"strings"
)

var (
	sentenceEnds = []string{". ", ".\n", ".\r", "; ", "。"}
	forExample   = strings.NewReplacer("e.g.", "eg", "for example", "eg", "such as", "eg", "см.", "см")
	// clauseEnd is a sign that no verb reaches over. A comma after a path only joins a list.
	clauseEnd = regexp.MustCompile(`\pL, |[，—–→(（]| -+>? `)
)

func firstSentence(s string) string {
	for _, end := range sentenceEnds {
		s, _, _ = strings.Cut(s, end)
	}
	return s
}

// lastSentence also stops at the edge of a table's cell.
func lastSentence(s string) string {
	s = strings.TrimRight(forExample.Replace(s), " \r\n")
	s = strings.TrimSuffix(s, ".")
	for _, end := range sentenceEnds {
		s = afterLast(s, end)
	}
	return afterLast(s, "| ")
}

func afterLast(s, end string) string {
	if i := strings.LastIndex(s, end); i >= 0 {
		return s[i+len(end):]
	}
	return s
}

func lastClause(sentence string) string {
	if ends := clauseEnd.FindAllStringIndex(sentence, -1); ends != nil {
		return sentence[ends[len(ends)-1][1]:]
	}
	return sentence
}
