package judge

import (
	"strings"

	"skillpls/internal/skill"
)

// kind is one kind of evidence. Its name is what a hover shows.
type kind struct {
	weight int
	name   string
	holds  func(*trial) bool
}

// exemptions end a trial at once.
var exemptions = []kind{
	{name: "it is a pattern or holds a placeholder", holds: func(t *trial) bool { return t.Pattern }},
	{name: "a folder on its way cannot be read", holds: func(t *trial) bool { return t.Unreadable }},
	{name: "it starts outside the skill", holds: func(t *trial) bool { return t.Start != skill.Relative && !t.hasOwnPrefix() }},
	{name: "it is in a sample of code or of another file", holds: func(t *trial) bool {
		return t.Sample && t.Start != skill.SkillFolder && !(t.OwnFolder && t.isReferencePage())
	}},
}

// linkEvidence is for links, which are references unless they are there for show.
var linkEvidence = []kind{
	{7, "it is a link", func(*trial) bool { return true }},
	{3, "a file has almost this path", func(t *trial) bool { return t.NearName || t.OtherCase }},
	{2, "its folder is the skill's", func(t *trial) bool { return t.OwnFolder }},
	{-5, "its name is a stand-in", func(t *trial) bool { return isStandIn(t.Path) }},
	{-5, "it has no extension, like a page of a web site", func(t *trial) bool { return t.ext == "" && !t.IsFolder() && !strings.HasPrefix(t.Path, "../") }},
	{-4, "it goes into a hidden folder of the user's project", func(t *trial) bool { return strings.HasPrefix(t.first, ".") && !t.OwnFolder }},
	{-5, "its page is a template or a sample", func(t *trial) bool { return isTemplate(t.page.Rel) }},
}

// mentionEvidence is for every other form.
var mentionEvidence = []kind{
	// Its form.
	{6, "its prefix stands for the skill's folder", func(t *trial) bool { return t.Start == skill.SkillFolder }},
	{2, "its prefix stands for the plugin's folder", func(t *trial) bool { return t.Start == skill.PluginFolder }},
	{2, "it is a Markdown file with no folder", func(t *trial) bool { return t.isBare() && t.ext == "md" && !t.Fenced && !t.StatedFolder }},
	{-1, "the skill names its own pages with their folder", func(t *trial) bool {
		return t.isBare() && t.ext == "md" && !t.StatedFolder && t.page.foldered >= 3 && t.page.bare == 0
	}},
	{2, "it is a page of a neighbouring skill", func(t *trial) bool { return strings.HasPrefix(t.Path, "../") && t.name == "SKILL.md" }},
	{-5, "it looks like settings or data that are made at run time", (*trial).isState},
	{8, "the license field names it", func(t *trial) bool { return t.Licence && t.isBare() && t.isMain }},
	{2, "it states a line count", func(t *trial) bool { return t.Hint != nil && !t.Fenced }},
	{-4, "it names no particular file", (*trial).isVague},
	{-6, "its name is a stand-in", func(t *trial) bool { return isStandIn(t.Path) }},
	{-4, "most projects have a file of this name", func(t *trial) bool { return t.isBare() && IsProjectFile(t.name) }},
	{-2, "it only appears in a code block", func(t *trial) bool { return t.isOnlyInCode() }},

	// Its folder.
	{3, "its folder is a conventional one for skills", func(t *trial) bool { return IsConventional(t.first) && t.Start != skill.SkillFolder }},
	{2, "it is a page in the folder for references", (*trial).isReferencePage},
	{2, "its folder exists in the skill", func(t *trial) bool { return t.OwnFolder && IsConventional(t.first) && t.Start != skill.SkillFolder }},
	{3, "its folder exists in the skill", func(t *trial) bool { return t.OwnFolder && !IsConventional(t.first) }},
	{3, "the text puts it in a folder of the skill", func(t *trial) bool {
		return t.StatedFolder && (t.Entry || t.Form == skill.Script) || t.cues&shipped != 0
	}},
	{-4, "the text puts it outside the skill", (*trial).isStatedElsewhere},
	{4, "a file has this name in another letter case", func(t *trial) bool { return t.OtherCase }},
	{2, "a file has almost this name", func(t *trial) bool { return t.NearName && (t.ext == "md" || !t.isForeign()) }},

	// Its neighbours.
	{2, "its neighbours are files of the skill", func(t *trial) bool { return t.isAmongOwn() }},
	{-2, "the paths around it belong to the user's project", (*trial).isAmongForeign},
	{2, "the same path is dead elsewhere in the skill", func(t *trial) bool { return t.path.deadElsewhere && !t.isForeign() }},
	{-3, "the same name stands elsewhere among the project's files", func(t *trial) bool { return t.isBare() && t.path.placed && !t.StatedFolder }},

	// What the text does with it.
	{2, "the agent is pointed at it", (*trial).isPointedAt},
	{-6, "the agent is told to make it", func(t *trial) bool { return t.path.written }},
	{-4, "the text allows that it is absent", func(t *trial) bool { return t.path.optional }},
	{-4, "it is given as an example", func(t *trial) bool {
		return t.cues&illustrates != 0 || t.cues&(saysExample|reads) == saysExample && t.page.isLesson()
	}},

	// Its page.
	{-4, "its page teaches how skills or plugins are laid out", (*trial).isInLesson},
	{-3, "its page works in another repository", (*trial).isInOtherRepository},
	{-5, "its page is a template or a sample", func(t *trial) bool { return isTemplate(t.page.Rel) }},
	{-2, "it is not in SKILL.md", func(t *trial) bool { return !t.isMain }},
}

func (t *trial) hasOwnPrefix() bool {
	return t.Start == skill.SkillFolder || t.Start == skill.PluginFolder
}

func (t *trial) isBare() bool { return t.first == "" && t.Start == skill.Relative }

func (t *trial) isReferencePage() bool {
	return strings.HasPrefix(t.first, "reference") && t.ext == "md"
}

// isInOtherRepository holds when nothing ties the mention to the skill, and its page clones a
// project, or never lists the path and speaks of one.
func (t *trial) isInOtherRepository() bool {
	if !IsConventional(t.first) || t.OwnFolder || t.hasOwnPrefix() || t.isAmongOwn() || t.isReferencePage() {
		return false
	}
	isDeep := strings.Count(strings.TrimLeft(t.Path, "./"), "/") > 1
	return t.page.says("git clone") || t.page.says("clone of") ||
		!t.path.listed && (isDeep || t.page.says("github.com/") || !t.path.inProse && t.page.says(" install "))
}

func (t *trial) isStatedElsewhere() bool {
	return t.StatedElsewhere || t.cues&shipped == 0 && (t.cues&otherOwner != 0 || t.cues&inProject != 0 && !t.OwnFolder && !t.hasOwnPrefix())
}

// isVague holds for a lone folder such as `assets/`, and for words such as "scripts/commands".
func (t *trial) isVague() bool {
	if t.ext != "" || t.Form == skill.Script || t.hasOwnPrefix() {
		return false
	}
	if t.first == "" {
		return !t.StatedFolder || IsConventional(t.name)
	}
	return !t.IsFolder() && (t.Form != skill.CodeSpan || !t.OwnFolder || strings.Contains(t.name, "."))
}

// isPointedAt holds for what is run, attached, read, or listed with a description.
func (t *trial) isPointedAt() bool {
	return t.Form == skill.Script || t.Form == skill.At || t.cues&reads != 0 || t.Entry && t.page.IsDescribed(t.Reference)
}

// isOnlyInCode leaves out scripts, SKILL.md's listings, and arguments that stand among the skill's own files.
func (t *trial) isOnlyInCode() bool {
	return t.Fenced && t.Form != skill.Script && (!t.isMain || !t.Entry && !(t.OwnFolder && t.group.live > t.group.foreign))
}

func (t *trial) isAmongOwn() bool {
	return t.Entry && t.group.live > t.group.foreign && !t.isForeign()
}

func (t *trial) isState() bool {
	isData := stateExtensions[t.ext] || strings.HasPrefix(t.name, ".") || t.ext == "" && t.Form != skill.Script
	return t.hasOwnPrefix() && isData && !IsConventional(t.first)
}

// isAmongForeign asks more of a name with no folder, which could be anywhere.
func (t *trial) isAmongForeign() bool {
	const many = 5
	switch {
	case t.OwnFolder || t.StatedFolder || t.hasOwnPrefix():
		return false
	case t.page.foreign >= many && t.page.live == 0 && t.Form != skill.Script && !t.isReferencePage(), t.group.foreign > t.group.live && t.Form != skill.Script:
		return true
	}
	return t.isBare() && t.group.live == 0 && (t.section.foreign > t.section.live || t.page.foreign >= many+2*t.page.live)
}

// isLesson holds for a page that keeps naming SKILL.md, or shows many plugin paths in samples.
func (p *pageRecord) isLesson() bool { return p.layoutTalk >= 5 }

// isInLesson holds on such a page, away from the skill's own files.
func (t *trial) isInLesson() bool {
	return t.page.isLesson() && t.cues&shipped == 0 && (t.Start != skill.SkillFolder || strings.HasPrefix(t.Target, "<skill>")) && t.group.live == 0 && !(t.OwnFolder && t.isPointedAt() && t.Start == skill.Relative)
}
