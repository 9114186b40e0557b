package loader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"skillpls/internal/plain"
	"skillpls/internal/tokens"
)

// treeCandidates is how many of the ranker's best files a model is shown.
const treeCandidates = 30

// node is a file, or a folder with the number of files under it.
type node struct {
	path  string
	files int
	level int // from 1; 0 in a folder that the model opened
	turn  int // its place in its folder
}

// drawTree lists, within a budget of tokens, the ranker's candidates and then the top levels.
// Paths are whole, since a model copies them better than it joins them.
func drawTree(found findings, opened []string, depth, budget int) string {
	var out strings.Builder
	listed := map[string]bool{}
	afford := func(line string, keep int) bool {
		cost := tokens.Estimate(line)
		if cost > budget-keep {
			return false
		}
		budget -= cost
		return true
	}

	out.WriteString("Likeliest by a keyword search, best first:\n")
	half := budget / 2
	for _, match := range found.matches[:min(len(found.matches), treeCandidates)] {
		line := node{path: match.Path}.line()
		if _, isOffered := slices.BinarySearch(found.files, match.Path); isOffered && afford(line, half) {
			out.WriteString(line)
			listed[match.Path] = true
		}
	}

	var lines []string
	for _, n := range topLevels(found.files, opened, depth) {
		if !afford(n.line(), 0) {
			break
		}
		if lines = append(lines, n.line()); n.files == 0 {
			listed[n.path] = true
		}
	}
	slices.Sort(lines)
	out.WriteString("\nTop levels:\n" + strings.Join(lines, ""))
	if hidden := len(found.files) - len(listed); hidden > 0 {
		fmt.Fprintf(&out, "(not listed: %s)\n", plain.Count(hidden, "more file"))
	}
	return out.String()
}

// topLevels returns the nodes in the order in which they earn a place. Within a level the folders
// take turns, so that a large one cannot crowd out the others.
func topLevels(files, opened []string, depth int) []node {
	children := map[string][]node{}
	for _, file := range files {
		for parent, rest, level := ".", file, 1; ; level++ {
			_, below, isFolder := strings.Cut(rest, "/")
			child := strings.TrimSuffix(file[:len(file)-len(below)], "/")
			if level <= depth || slices.Contains(opened, parent) {
				children[parent] = withChild(children[parent], node{path: child, level: level}, isFolder)
			}
			if !isFolder {
				break
			}
			parent, rest = child, below
		}
	}
	var nodes []node
	for parent, siblings := range children {
		slices.SortStableFunc(siblings, func(a, b node) int { return min(b.files, 1) - min(a.files, 1) })
		for turn, n := range siblings {
			if n.turn = turn; slices.Contains(opened, parent) {
				n.level = 0
			}
			nodes = append(nodes, n)
		}
	}
	slices.SortFunc(nodes, func(a, b node) int { return cmp.Or(a.level-b.level, a.turn-b.turn, cmp.Compare(a.path, b.path)) })
	return nodes
}

// withChild relies on the files' order: those under one folder come together.
func withChild(siblings []node, child node, isFolder bool) []node {
	if len(siblings) == 0 || siblings[len(siblings)-1].path != child.path {
		siblings = append(siblings, child)
	}
	if isFolder {
		siblings[len(siblings)-1].files++
	}
	return siblings
}

func (n node) line() string {
	if n.files == 0 {
		return plain.Line(n.path) + "\n"
	}
	return fmt.Sprintf("%s/ (%s)\n", plain.Line(n.path), plain.Count(n.files, "file"))
}
