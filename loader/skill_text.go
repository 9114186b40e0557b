package loader

import (
	"fmt"
	"strings"

	"skillpls/internal/plain"
)

func (s *Skill) section() string {
	if len(s.Files) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("AVAILABLE SUPPORTING FILES\n\n" +
		"Only SKILL.md is loaded at first. When the task needs one of these files, fetch it by its path with the `read` tool.\n\n")
	for _, file := range s.Files {
		facts := plain.Count(file.Lines, "line")
		if file.Loaded {
			facts += ", loaded"
		}
		line := strings.TrimSuffix(fmt.Sprintf("%s (%s): %s", file.Name, facts, file.Description), ": ")
		fmt.Fprintf(&out, "- %s\n  path: %s\n", plain.Line(line), plain.Line(file.Path))
	}
	return out.String()
}

// Markdown shows a person what the agent gets at first, and what that costs.
func (s *Skill) Markdown() string {
	out := fmt.Sprintf("# What the agent sees: %s\n\nUp front: %s, about %s. On demand: about %s more.\n\n%s",
		plain.Markdown(s.Name), plain.Count(s.Lines, "line"), plain.Count(s.Tokens, "token"),
		plain.Count(s.OnDemandTokens, "token"), plain.Fence("markdown", s.Content))
	if len(s.Files) == 0 {
		return out + "\nSKILL.md refers to no supporting file.\n"
	}
	return out + "\n" + plain.Fence("text", s.Prompt)
}
