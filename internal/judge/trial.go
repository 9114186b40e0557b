package judge

import (
	"path"
	"strings"

	"skillpls/internal/skill"
)

// trial is a mention that leads nowhere, with all that bears on it.
type trial struct {
	*Mention
	page    *Page
	isMain  bool
	first   string // its first folder, or ""
	name    string // its last name
	ext     string
	cues    cue
	group   *tally // its list, table, paragraph or code block
	section *tally
	whole   *tally // its page
	path    *pathRecord
}

// tally counts the mentions in a part of a page.
type tally struct {
	live    int // lead to files of the skill
	foreign int // lead to the project, or look as if they would
	clones  bool
}

// pathRecord is what the whole skill says about one path.
type pathRecord struct {
	written       bool
	optional      bool
	deadElsewhere bool
	placed        bool // the same name stands elsewhere under a folder that is not the skill's
}

// gather makes a trial of each mention that leads nowhere.
func gather(pages []Page) []*trial {
	var trials []*trial
	paths := map[string]*pathRecord{}
	record := func(p string) *pathRecord {
		if paths[p] == nil {
			paths[p] = &pathRecord{}
		}
		return paths[p]
	}
	for i := range pages {
		page := &pages[i]
		if len(page.Mentions) == 0 {
			continue
		}
		whole := &tally{clones: strings.Contains(page.Text, "git clone")}
		groups, sections := map[int]*tally{}, map[int]*tally{}
		for j := range page.Mentions {
			m := &page.Mentions[j]
			t := trial{Mention: m, page: page, isMain: i == 0, whole: whole, group: entry(groups, m.Group), section: entry(sections, m.Heading)}
			t.splitPath()
			t.count()
			if m.Place != Nowhere {
				continue
			}
			t.path = record(path.Clean(m.Path))
			if !m.Sample {
				t.cues = cuesOf(page.Document, m.Reference)
			}
			t.path.written = t.path.written || m.Written || t.cues&writes != 0
			t.path.optional = t.path.optional || t.cues&ifPresent != 0
			if t.isForeign() && (t.first != "" || m.Start != skill.Relative || m.StatedElsewhere) {
				record(t.name).placed = true
			}
			trials = append(trials, new(t))
		}
	}
	return trials
}

func entry(tallies map[int]*tally, key int) *tally {
	if tallies[key] == nil {
		tallies[key] = &tally{}
	}
	return tallies[key]
}

func (t *trial) splitPath() {
	clean := path.Clean(t.Path)
	t.name = path.Base(clean)
	t.ext = strings.ToLower(skill.Extension(t.name))
	if first, _, nested := strings.Cut(strings.TrimLeft(clean, "./"), "/"); nested && !strings.HasPrefix(clean, "."+first) {
		t.first = first
	} else if nested {
		t.first = "." + first
	}
}

func (t *trial) count() {
	for _, part := range []*tally{t.group, t.section, t.whole} {
		switch {
		case t.Form == skill.Label || t.Path == "" || t.name == "SKILL.md":
		case t.Place == InSkill:
			part.live++
		case !t.Sample && !t.Form.IsLink() && (t.Place == InProject || t.isForeign()):
			part.foreign++
		}
	}
}

// isForeign reports whether the path, on its face, belongs to something other than the skill.
func (t *trial) isForeign() bool {
	switch {
	case t.Start == skill.SkillFolder || t.Start == skill.PluginFolder || t.OwnFolder || t.StatedFolder || t.Form.IsLink():
		return false
	case t.Start != skill.Relative || t.StatedElsewhere:
		return true
	case t.first != "":
		return !IsConventional(t.first)
	}
	return isProjectFile(t.name)
}

func (t *trial) isBare() bool { return t.first == "" && t.Start == skill.Relative && !t.Form.IsLink() }
