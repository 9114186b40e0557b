package rules

import (
	"testing"
)

func TestSkillFileName(t *testing.T) {
	run(t, map[string]example{
		"still checked": {files: file("notes/Skill.md", "---\nname: notes\n---"), want: want("will not find Skill.md", "description-missing")},
	})
}
