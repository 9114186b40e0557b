package judge

import (
	"strings"

	"skillpls/internal/skill"
)

// kind is one kind of evidence. Its name completes "because ..." in a hover.
type kind struct {
	weight int
	name   string
	holds  func(*trial) bool
}

// exemptions end a trial at once.
var exemptions = []kind{
	{name: "it is a pattern or holds a placeholder, so it names no single file", holds: func(t *trial) bool { return t.Pattern }},
	{name: "a folder on its way cannot be read", holds: func(t *trial) bool { return t.Unreadable }},
	{name: "it starts outside the skill", holds: func(t *trial) bool {
		return t.Start != skill.Relative && t.Start != skill.SkillFolder && t.Start != skill.PluginFolder
	}},
	{name: "it is in a sample of code or of another file", holds: func(t *trial) bool {
		return t.Sample && t.Start != skill.SkillFolder
	}},
}

var evidence = []kind{
	// Its form.
	{7, "it is a link", func(t *trial) bool { return t.Form.IsLink() }},
	{7, "its prefix stands for the skill's folder", func(t *trial) bool { return t.Start == skill.SkillFolder }},
	{2, "its prefix stands for the plugin's folder", func(t *trial) bool { return t.Start == skill.PluginFolder }},
	{2, "it is attached with @", func(t *trial) bool { return t.Form == skill.At }},
	{3, "it states a line count", func(t *trial) bool { return t.Hint != nil }},
	{1, "it heads an entry with a description", (*trial).isDescribedEntry},
	{3, "it is a Markdown file with no folder, as a skill's own pages are", func(t *trial) bool {
		return t.isBare() && t.ext == "md" && !t.Fenced && !t.StatedFolder
	}},
	{-3, "it is only a folder's name", func(t *trial) bool {
		return t.first == "" && t.ext == "" && !t.Form.IsLink() && !t.StatedFolder && t.Start == skill.Relative
	}},
	{-3, "it has no extension", func(t *trial) bool { return t.ext == "" && !t.IsFolder() && t.Form != skill.Script && !t.Form.IsLink() }},

	// Its folder.
	{3, "its folder is a conventional one for skills", func(t *trial) bool { return IsConventional(t.first) }},
	{1, "its folder is the one for a skill's references", func(t *trial) bool { return strings.HasPrefix(t.first, "reference") && t.ext == "md" }},
	{2, "its folder exists in the skill", func(t *trial) bool { return t.OwnFolder }},
	{1, "its folder exists in the skill, unusual as it is", func(t *trial) bool { return t.OwnFolder && !IsConventional(t.first) }},
	{4, "the text puts it in a folder of the skill", func(t *trial) bool { return t.StatedFolder && t.Entry }},
	{-4, "the text puts it in a folder outside the skill", func(t *trial) bool { return t.StatedElsewhere }},
	{4, "a file has this name in another letter case", func(t *trial) bool { return t.OtherCase }},
	{2, "a file has almost this name", func(t *trial) bool { return t.NearName }},

	// Its neighbours.
	{2, "its neighbours are files of the skill", func(t *trial) bool {
		return t.group.live > t.group.foreign && (t.Entry || t.first != "")
	}},
	{-2, "its neighbours are files of the user's project", func(t *trial) bool {
		return !t.Form.IsLink() && !t.OwnFolder && t.section.foreign > t.section.live+t.ownForeign() && t.Form != skill.Script
	}},
	{2, "the same path is dead elsewhere in the skill", func(t *trial) bool { return t.path.deadElsewhere }},
	{-3, "the same name stands elsewhere in a folder outside the skill", func(t *trial) bool { return t.isBare() && t.path.placed && !t.StatedFolder }},

	// What the text does with it.
	{1, "the agent is told to read or run it", func(t *trial) bool { return t.cues&reads != 0 || t.Form == skill.Script }},
	{-5, "the agent is told to make it", func(t *trial) bool { return t.path.written && !t.Form.IsLink() }},
	{-3, "the text allows that it is absent", func(t *trial) bool { return t.path.optional && !t.Form.IsLink() }},
	{-4, "it is given as an example", func(t *trial) bool { return t.cues&illustrates != 0 && !t.Form.IsLink() }},
	{-6, "its name is a stand-in", (*trial).isStandIn},
	{-4, "its name is one that most projects have", func(t *trial) bool { return t.isBare() && isProjectFile(t.name) }},
	{-3, "the text works in another repository", func(t *trial) bool { return t.whole.clones && !t.OwnFolder && !t.Form.IsLink() && t.ext != "md" }},
	{-5, "its page is a template", func(t *trial) bool { return isTemplate(t.page.Rel) }},
	{-2, "its page is not SKILL.md, and speaks of other projects more often", func(t *trial) bool { return !t.isMain && !t.Form.IsLink() }},
}

func (t *trial) ownForeign() int {
	if t.isForeign() {
		return 1
	}
	return 0
}

func (t *trial) isDescribedEntry() bool {
	after := strings.TrimLeft(t.page.Text[t.Outer.End:], "*_ ")
	return t.Entry && !t.Form.IsLink() && strings.ContainsAny(firstRune(after), ":：-—–|#(（→")
}

func firstRune(s string) string {
	for _, r := range s {
		return string(r)
	}
	return ""
}

func (t *trial) isStandIn() bool {
	return hasStandInName(t.Path) || t.Form.IsLink() && t.ext == "" && !strings.Contains(t.Path, "/")
}
