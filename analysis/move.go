package analysis

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillpls/internal/bundle"
	"skillpls/internal/disk"
	"skillpls/internal/skill"
	"skillpls/internal/text"
	"skillpls/internal/yamlmap"
)

// MoveEdits returns the edits that keep every reference right once files or folders have moved,
// and a skill's name equal to its folder's. They apply to the files as they are before the moves.
func (s *Snapshot) MoveEdits(ctx context.Context, moves []Move) ([]Edit, error) {
	return mover{Snapshot: s, moves: moves}.edits(ctx)
}

// mover works out what becomes of references when files move.
type mover struct {
	*Snapshot
	moves  []Move
	chosen Location // a mention that the user pointed at, which is therefore no namesake
}

func (mv mover) edits(ctx context.Context) ([]Edit, error) {
	var skills []*bundle.Skill
	for _, move := range mv.moves {
		referrers, err := mv.referrers(ctx, move.From)
		if err != nil {
			return nil, err
		}
		skills = append(skills, referrers...)
	}
	var edits []Edit
	for m := range mv.mentionsIn(skills) {
		if spelled, ok := mv.respell(m, mv.moved(m.page.Path)); ok {
			edits = append(edits, editOf(m.page.Path, m.PathSpan, spelled))
		}
		if edit, ok := mv.renameInstallPath(m); ok {
			edits = append(edits, edit)
		}
	}
	for _, sk := range skills {
		name := skill.ParseFrontmatter(sk.Main.Text).Field("name")
		if folder := filepath.Base(mv.moved(sk.Dir)); name != nil && name.Text == filepath.Base(sk.Dir) && name.Text != folder {
			edits = append(edits, nameEdits(sk, folder)...)
		}
	}
	return sortEdits(edits), nil
}

// nameEdits sets the name in a skill's frontmatter, unless it is spread over several lines.
func nameEdits(sk *bundle.Skill, name string) []Edit {
	field := skill.ParseFrontmatter(sk.Main.Text).Field("name")
	switch {
	case field.TextSpan().In(sk.Main.Text) != field.Text:
		return nil
	case field.Quoted && skill.NameFault(name) == "":
		return []Edit{editOf(sk.Main.Path, field.TextSpan(), name)}
	}
	return []Edit{editOf(sk.Main.Path, field.Span, yamlmap.Scalar(name))}
}

// moved returns where a path will be, spelled through the same symbolic links if they still lead there.
func (mv mover) moved(file string) string {
	for part := file; filepath.Dir(part) != part; part = filepath.Dir(part) {
		for _, move := range mv.moves {
			if disk.Fold(filepath.Base(part)) != disk.Fold(filepath.Base(move.From)) || disk.Place(part) != disk.Place(move.From) {
				continue
			}
			to := filepath.Join(filepath.Dir(part), disk.Rel(filepath.Dir(move.From), move.To))
			if disk.Place(to) != disk.Place(move.To) {
				to = move.To
			}
			return to + file[len(part):]
		}
	}
	return file
}

// respell returns the path that a mention needs on a page at newPage, if the present one will not do.
func (mv mover) respell(m mention, newPage string) (string, bool) {
	dest := m.Dest
	if len(m.Matches) > 0 {
		dest = filepath.Join(m.Base, m.Path)
	}
	if dest == "" || m.Path == "" {
		return "", false
	}
	newDest := mv.moved(dest)
	if newDest == dest && (newPage == m.page.Path || m.Form == skill.Label && !startsWithDots(m.Path)) {
		return "", false
	}
	if mv.chosen != locationOf(m.page.Path, m.PathSpan) && isNamesake(m.skill, m.page, m.Link) {
		return "", false
	}
	base := mv.newBase(m, newPage, newDest)
	stillLeads := disk.Fold(filepath.Join(base, m.Path)) == disk.Fold(newDest)
	if stillLeads && disk.Rel(base, newDest) == disk.Rel(m.Base, dest) {
		return "", false
	}
	spelled := m.Spell(base, newDest)
	if written := m.PathSpan.In(m.page.Text); m.Backslash {
		separator := `\`
		if strings.Contains(written, `\\`) {
			separator = `\\`
		}
		spelled = strings.ReplaceAll(spelled, "/", separator)
	}
	return spelled, true
}

// newBase returns the folder that a mention should start from after the moves.
func (mv mover) newBase(m mention, newPage, newDest string) string {
	base, skillDir, own := mv.moved(m.Base), mv.moved(m.skill.Dir), filepath.Dir(newPage)
	fromOwnFolder := m.Base == filepath.Dir(m.page.Path)
	switch {
	case m.Loose:
		return looseBase(m, base, skillDir, newDest)
	case m.Start != skill.Relative:
		return base
	case m.Form.IsLink(), m.Form == skill.Label:
		return own
	case m.Under != "":
		return base
	case m.Base == m.skill.Dir || !disk.Within(m.skill.Dir, m.Base):
	case fromOwnFolder && startsWithDots(m.Path):
		return own
	case !disk.Within(base, newDest), disk.Within(m.Base, m.page.Path) && !disk.Within(base, newPage):
		base = skillDir
	}
	// A mention is tried from its own folder first, where another file may answer to it.
	if rival := mv.view.Find(own, disk.Rel(base, newDest)); rival.Kind != disk.Absent && !rival.WrongCase && mv.moved(rival.Path) == rival.Path &&
		rival.Path != newDest && disk.Within(base, own) {
		return own
	}
	return base
}

// looseBase keeps a mention that gives only the end of its path as short as it is, where that stays clear.
func looseBase(m mention, base, skillDir, newDest string) string {
	switch {
	case base == skillDir, !disk.Within(skillDir, newDest) && m.Form != skill.Label:
		return skillDir
	case !strings.Contains(path.Clean(m.Path), "/") || !disk.Within(base, newDest):
		base = newDest
		for range strings.SplitSeq(path.Clean(m.Path), "/") {
			base = filepath.Dir(base)
		}
	}
	tail := "/" + disk.Rel(base, newDest)
	isRival := func(file bundle.File) bool { return file.Path != m.Dest && strings.HasSuffix("/"+file.Rel, tail) }
	if m.Form != skill.Label && (!disk.Within(skillDir, base) || tail != "/"+path.Clean(m.Path) && slices.ContainsFunc(m.skill.Files, isRival)) {
		return skillDir
	}
	return base
}

// renameInstallPath renames a skill in a path through the place where it is installed, such as ~/.claude/skills/NAME/x.
func (mv mover) renameInstallPath(m mention) (Edit, bool) {
	oldName, head := filepath.Base(m.skill.Dir), m.Target
	if m.Dest != "" || len(m.Matches) > 0 {
		head = m.page.Text[m.Span.Start:m.PathSpan.Start]
	} else if !strings.Contains(head+"/", "skills/"+oldName+"/") {
		return Edit{}, false
	}
	i := strings.Index("/"+head+"/", "/"+oldName+"/")
	if i < 0 {
		return Edit{}, false
	}
	newName, start := filepath.Base(mv.moved(m.skill.Dir)), m.Span.Start+i
	return editOf(m.page.Path, text.Span{Start: start, End: start + len(oldName)}, newName), newName != oldName
}

func startsWithDots(p string) bool { return strings.HasPrefix(p, "./") || strings.HasPrefix(p, "../") }
