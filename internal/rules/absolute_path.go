package rules

import (
	"regexp"
	"strings"

	"skillpls/internal/skill"
)

var absolutePath = &Rule{
	ID:       "absolute-path",
	Severity: Warning,
	Summary:  "A path goes into one particular person's home folder.",
	Details: "The path exists on its author's machine alone. `~`, variables, placeholders such as `/Users/<name>`\n" +
		"or `/home/user`, and the accounts of containers and CI machines are left alone.",
	Bad:  withBody("Run `python /Users/mkowalski/notes/scripts/sort.py`.\n"),
	Good: withBody("Run `python scripts/sort.py`.\n") + "-- notes/scripts/sort.py --\nprint()\n",
	check: func(p *pass) {
		for page, link := range p.links() {
			if link.Start == skill.Absolute && isPersonal(link.Target) {
				p.reportLink(page, link, Finding{
					Message: link.Target + " is in one person's home folder; use a path inside the skill, or start from ~",
				})
			}
		}
	},
}

var (
	homeFolder = regexp.MustCompile(`^(?:file://)?(?:/Users|/home|(?:/mnt/[a-z]|/[a-z]|/?[A-Za-z]:)[\\/]+Users)[\\/]+(\pL[\pL\pN._-]*)[\\/]`)
	// nobody matches the names that stand for anyone, and the accounts that machines come with.
	nobody = regexp.MustCompile(`user|name|example|^(your|my[_-]|x+$)|^(you|me|foo|someone|test|demo|dev|developer|admin|root|shared|public|default|` +
		`app|agent|claude|sandbox|runner|runneradmin|ubuntu|debian|node|vscode|codespace|gitpod|coder|jovyan|linuxbrew|vagrant|jenkins|circleci|deploy|git|pi|site|www)$`)
)

func isPersonal(path string) bool {
	match := homeFolder.FindStringSubmatch(path)
	return match != nil && !nobody.MatchString(strings.ToLower(match[1]))
}
