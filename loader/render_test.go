package loader

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAssignNamesAreUniqueIdentifiers(t *testing.T) {
	var result Result
	for _, path := range []string{"a/main.go", "b/main.go", "main.goContent", "xContent", "x", "1 é.md", `say "hi"`} {
		result.Files = append(result.Files, File{Path: path})
	}
	var names []string
	for _, match := range regexp.MustCompile(`(?m)^@spec_(\S+) assign "`).FindAllStringSubmatch(result.String(), -1) {
		names = append(names, match[1])
	}
	assert.Equal(t, []string{"main_go", "main_go_2", "main_goContent_2", "xContent", "x_2", "_1_md", "say_hi_"}, names)
	assert.Contains(t, result.String(), `assign "say \"hi\""`)
}

func TestAssignOutputCanBeLoadedAgain(t *testing.T) {
	inner := (&Result{Files: []File{{Path: "a", Content: "text\n"}}}).String()
	token := tokenFor(inner)
	assert.NotContains(t, inner, token)
	assert.Equal(t, "@spec_b assign \"b\"\n@spec_bContent assign\n--begin-"+token+"--\n"+inner+"--end-"+token+"--\n",
		(&Result{Files: []File{{Path: "b", Content: inner}}}).String())
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	result := Result{
		Files:    []File{{Path: "a`b.md", Lines: 2, Reason: "see\n![it](x)", Content: "```\n````"}},
		Skipped:  []Skipped{{"<b>\n", "gone"}},
		Warnings: []string{"<b>"},
		Tokens:   1200,
	}
	assert.Equal(t, "# Context: 1 file, about 1,200 tokens\n\n> \\<b\\>\n\n## ``a`b.md``\n\n2 lines. Why: see !\\[it\\](x)\n\n"+
		"`````md\n```\n````\n`````\n\n## Left out\n\n- `<b>\\x0a`: gone\n", result.Markdown())
}
