package rules

import (
	"fmt"
	"strings"

	"golang.org/x/tools/txtar"

	"skillpls/internal/plain"
)

// Manual returns the page that documents every rule, in Markdown.
func Manual() string {
	var page strings.Builder
	page.WriteString(`<!-- Generated from internal/rules by "go generate ./...". Do not edit. -->

# Rules

` + "`skillpls rules ID`" + ` prints the same in a terminal. [Settings](settings.md) change a rule's severity or silence it.
One fault gives one finding: missing frontmatter is not also a missing name.
[The comparison with skills-ref](specification.md) lists where these rules and the specification's validator differ.

| rule | severity | fires when |
| --- | --- | --- |
`)
	for _, rule := range All {
		fmt.Fprintf(&page, "| [%[1]s](#%[1]s) | %s | %s |\n", rule.ID, rule.Severity, rule.Summary)
	}
	for _, rule := range All {
		page.WriteString("\n" + rule.Page())
	}
	return page.String()
}

// Page returns the rule's documentation, in Markdown.
func (r *Rule) Page() string {
	return fmt.Sprintf("## %s\n\n%s Severity: %s.\n\n%s\n\nBad:\n\n%s\nGood:\n\n%s",
		r.ID, r.Summary, r.Severity, r.Details, showExample(r.Bad), showExample(r.Good))
}

func showExample(example string) string {
	var files []string
	for _, file := range txtar.Parse([]byte(example)).Files {
		files = append(files, fmt.Sprintf("==> %s <==\n%s", file.Name, file.Data))
	}
	return plain.Fence("text", strings.Join(files, "\n"))
}
