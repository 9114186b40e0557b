package rules

import (
	"fmt"

	"skillpls/internal/skill"
	"skillpls/internal/spelling"
)

var unknownField = &Rule{
	ID:       "unknown-field",
	Severity: Hint,
	Summary:  "No host knows a key.",
	Details: "Agents ignore it, and uploads to claude.ai reject it. Keys of your own belong under `metadata`. The known\n" +
		"keys are those of the specification, Claude Code, Codex, GitHub Copilot, Gemini CLI, Cursor and OpenCode.",
	Bad:  withFields("name: notes\ndescription: Sorts notes by date.\nversion: \"1.2\"\n"),
	Good: withFields("name: notes\ndescription: Sorts notes by date.\nmetadata:\n  version: \"1.2\"\n"),
	check: func(p *pass) {
		fields, _ := p.fields()
		for _, field := range fields {
			if skill.LookUpField(field.Key) != nil {
				continue
			}
			f := Finding{Span: field.KeySpan, Message: fmt.Sprintf("no host knows the key %.80q; ", field.Key)}
			switch meant := p.meantField(field.Key); {
			case meant == "":
				f.Message += "keys of your own belong under metadata"
			case skill.LookUpField(meant).Required:
				continue // That field is reported as missing.
			default:
				f.Message += fmt.Sprintf("did you mean %q?", meant)
				f.Fixes = []Fix{change(field.KeySpan, meant, false)}
			}
			p.report(f)
		}
	},
}

// meantField returns the absent field that an unknown key is a slip for, or "".
func (p *pass) meantField(key string) string {
	keys := make([]string, len(skill.KnownFields))
	for i, known := range skill.KnownFields {
		keys[i] = known.Key
	}
	if nearest, isSlip := spelling.Nearest(key, keys); isSlip && p.front.Field(nearest) == nil {
		return nearest
	}
	return ""
}
