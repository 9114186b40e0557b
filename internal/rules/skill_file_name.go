package rules

import "path/filepath"

var skillFileName = &Rule{
	ID:       "skill-file-name",
	Severity: Error,
	Summary:  "The file is called skill.md or Skill.md.",
	Details:  "Hosts look for `SKILL.md`, in capitals. On macOS and Windows, rename it with `git mv`, so that git sees the change.",
	Bad:      "-- notes/skill.md --\n---\nname: notes\ndescription: Sorts notes by date.\n---\n",
	Good:     withBody(""),
	check: func(p *pass) {
		if name := filepath.Base(p.Main.Path); name != "SKILL.md" {
			p.report(Finding{Span: p.firstLine(), Message: "hosts look for SKILL.md and will not find " + name + "; rename it"})
		}
	},
}
