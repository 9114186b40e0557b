package rank

import (
	"cmp"
	"slices"
	"strings"

	"skillpls/internal/tokens"
)

// LineRange is a run of lines, counted from 1, both ends included.
type LineRange struct{ Start, End int }

// Excerpts returns the parts of a file that bear most on the prompt and fit in maxTokens, in order.
func Excerpts(path, content, prompt string, maxTokens int) []LineRange {
	lines := slices.Collect(strings.Lines(content))
	var docs []*document
	var order []int
	for chunk := range slices.Chunk(lines, 10) {
		order = append(order, len(docs))
		docs = append(docs, count(File{Path: path}, strings.Join(chunk, "")))
	}
	scores := bm25(docs, prompt)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	var ranges []LineRange
	for _, i := range order {
		end := min(i*10+10, len(lines))
		if cost := tokens.Estimate(strings.Join(lines[i*10:end], "")); cost <= maxTokens {
			maxTokens -= cost
			ranges = append(ranges, LineRange{i*10 + 1, end})
		}
	}
	slices.SortFunc(ranges, func(a, b LineRange) int { return a.Start - b.Start })
	return ranges
}
