package analysis

import (
	"path"
	"slices"
	"strings"

	"skillpls/internal/bundle"
	"skillpls/internal/disk"
	"skillpls/internal/judge"
	"skillpls/internal/skill"
)

// isNamesake reports whether a mention that leads to a file more likely means another of the same
// name: one in a sample, an output, or one of the user's project.
func isNamesake(sk *bundle.Skill, page *bundle.Page, link *bundle.Link) bool {
	name := path.Clean(link.Path)
	isBare := !strings.Contains(name, "/")
	switch {
	case link.Form.IsLink(), link.Form == skill.Label, link.Form == skill.At, link.Hint != nil,
		link.Start == skill.SkillFolder, link.Start == skill.PluginFolder, link.Start == skill.ProjectFolder:
		return false
	case link.Under != "" && link.Form == skill.Tree:
		return link.Loose
	case !isBare && link.Sample && link.Span.Start >= page.Body:
		return link.Loose || isAmongStrangers(sk, page, link)
	case !isBare:
		return link.Loose && isAmongStrangers(sk, page, link)
	case link.Written:
		return true
	case link.Form == skill.Script:
		return false
	case link.Kind == disk.Folder:
		return link.Sample || link.Loose || isAmongStrangers(sk, page, link)
	case !judge.IsProjectFile(name):
		return link.Sample && !isDistinctive(name) || link.Loose && isAmongStrangers(sk, page, link) && !isDistinctive(name)
	}
	// Most projects have a file of this name, so the text must present it as the skill's own.
	isPresented := page.Description(link.Reference) != "" && (!link.Loose || link.Entry)
	return link.Sample || !disk.Within(sk.Dir, link.Dest) || !isPresented || isAmongStrangers(sk, page, link)
}

// isDistinctive reports whether a name has several words, which two files seldom share by chance.
func isDistinctive(name string) bool { return strings.ContainsAny(name, "-_ ") }

// isAmongStrangers reports whether the other paths in a mention's paragraph, list, table or code
// block are more often someone else's than the skill's.
func isAmongStrangers(sk *bundle.Skill, page *bundle.Page, link *bundle.Link) bool {
	const neighbours = 20
	at, _ := slices.BinarySearchFunc(page.Links, link.Span.Start, func(l bundle.Link, start int) int { return l.Span.Start - start })
	balance := 0
	for _, other := range page.Links[max(0, at-neighbours):min(len(page.Links), at+neighbours)] {
		switch {
		case other.Group != link.Group || other.Dest == link.Dest || other.Verdict.Level != judge.Fine:
		case other.Dest != "" && disk.Within(sk.Dir, other.Dest):
			balance--
		case other.Dest == "" && len(other.Matches) == 0 && strings.Contains(other.Path, "/") == strings.Contains(link.Path, "/"):
			balance++
		}
	}
	return balance > 0
}
