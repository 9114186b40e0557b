package analysis

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"skillpls/internal/bundle"
	"skillpls/internal/disk"
	"skillpls/internal/plain"
	"skillpls/internal/skill"
	"skillpls/internal/text"
)

// CompletionKind says what a completion stands for.
type CompletionKind int

// The kinds of completion.
const (
	CompleteFile CompletionKind = iota + 1
	CompleteFolder
	CompleteAnchor
	CompleteKey
	CompleteValue
)

// Completion is a text that may replace the range from Start to the cursor.
type Completion struct {
	Kind    CompletionKind
	Start   int
	Label   string
	Text    string
	Choices []string // what may follow Text, for a key with a fixed set of values
	Detail  string
	Doc     Markup
}

// mostCompletions bounds the files that one request reads.
const mostCompletions = 100

// Completions returns the paths, anchors, or frontmatter keys and values that fit what is typed
// before offset, the likeliest first. Ask again as more is typed. An ordinary sentence gets none.
func (s *Snapshot) Completions(path string, offset int) []Completion {
	sk, page := s.pageAt(path)
	if page == nil || offset < 0 || offset > len(page.Text) {
		return nil
	}
	if offset < page.Body && page == sk.Main {
		if found := completeFrontmatter(sk, offset); len(found) > 0 {
			return found
		}
	}
	link, ok := typedAt(page, offset)
	if !ok {
		return nil
	}
	if i := strings.IndexByte(link.Target, '#'); i >= 0 {
		return s.completeAnchor(sk, page, link, i)
	}
	return s.completePath(sk, page, link)
}

// The parser needs a whole reference, so a half-typed one is known by what comes before it.
var (
	openLink    = regexp.MustCompile(`(?:\]\(|^ {0,3}\[[^\]^]+\]: *)(?:<([^<>]*)|([^\s()<>]*))$`)
	openHTML    = regexp.MustCompile(`(?i)\b(?:src|href)=["']([^"']*)$`)
	openMention = regexp.MustCompile(`(?:\$[{}\w]+"/|<[\w-]+>/)?[\pL\pN\pM_./${}#~+-]*$`)

	// Some scripts put no space between a sentence and a path.
	unspacedLead = regexp.MustCompile(`^[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]+((?:[A-Za-z${]|\./).*)`)
)

// typedAt returns the reference that is being typed before offset, with its form and target.
func typedAt(page *bundle.Page, offset int) (*bundle.Link, bool) {
	const longest = 1000
	before := page.Text[max(text.LineAround(page.Text, offset).Start, offset-longest):offset]
	typed := func(form skill.Form, target string) *bundle.Link {
		span := text.Span{Start: offset - len(target), End: offset}
		return &bundle.Link{Reference: &skill.Reference{Form: form, Target: target, Span: span, PathSpan: text.Span{Start: offset, End: offset}}}
	}
	inBlock := slices.ContainsFunc(page.Code, func(code text.Span) bool { return code.Start <= offset && offset < code.End }) ||
		offset == len(page.Text) && len(page.Code) > 0 && page.Code[len(page.Code)-1].End == offset
	inSpan := !inBlock && strings.Count(before, "`")%2 == 1 && !strings.Contains(before, "```")
	if m := openLink.FindStringSubmatch(before); m != nil && !inBlock && !inSpan {
		link := typed(skill.Link, m[1]+m[2])
		link.Bracketed = strings.HasSuffix(before, "<"+link.Target)
		return link, true
	}
	if m := openHTML.FindStringSubmatch(before); m != nil && !inBlock && !inSpan {
		return typed(skill.HTML, m[1]), true
	}
	word := openMention.FindString(before)
	if m := unspacedLead.FindStringSubmatch(word); m != nil {
		word = m[1]
	}
	lead := strings.TrimSuffix(before, word)
	switch hasFolder := strings.Contains(word, "/"); {
	case strings.HasSuffix(lead, ":"), strings.HasPrefix(word, "#"):
		return nil, false
	case inSpan && strings.HasSuffix(lead, "`"):
		return typed(skill.CodeSpan, word), true
	case inSpan || inBlock:
		isArgument := strings.HasSuffix(lead, " ") && strings.TrimSpace(lead) != ""
		return typed(skill.Argument, word), hasFolder || isArgument || word != "" && strings.ContainsAny(lead[max(0, len(lead)-1):], `"'=`)
	case lead == "@" || strings.HasSuffix(lead, " @"):
		return typed(skill.At, word), true
	default:
		return typed(skill.Prose, word), hasFolder || strings.Contains(word, ".md#")
	}
}

// follow returns where a typed path leads.
func (s *Snapshot) follow(sk *bundle.Skill, page *bundle.Page, form skill.Form, typed string) []disk.Found {
	ref, _ := (&skill.Reference{Form: form}).Within(typed, text.Span{End: len(typed)})
	if ref.Path == "" && typed != "" && ref.Start == skill.Relative {
		return nil // It has a scheme.
	}
	var places []disk.Found
	for _, base := range sk.LookedIn(page, &bundle.Link{Reference: ref}) {
		if found := s.view.Find(base, ref.Path); found.Kind != disk.Absent && !found.WrongCase {
			places = append(places, found)
		}
	}
	return places
}

func (s *Snapshot) completePath(sk *bundle.Skill, page *bundle.Page, link *bundle.Link) []Completion {
	cut := strings.LastIndexByte(link.Target, '/') + 1
	start, typed := link.Span.Start+cut, disk.Fold(link.Target[cut:])
	type candidate struct {
		bundle.File
		folder, label string
	}
	var candidates []candidate
	seen := map[string]bool{page.Path: true}
	for _, folder := range s.follow(sk, page, link.Form, link.Target[:cut]) {
		// Above the skill, only a path with a prefix or with folders is on its way in.
		if folder.Kind != disk.Folder || !disk.Within(sk.Dir, folder.Path) && (cut == 0 || startsWithDots(link.Target) && !link.Form.IsLink()) {
			continue
		}
		for _, file := range sk.Files {
			label := disk.Rel(folder.Path, file.Path)
			reachable := label != "." && (disk.Within(folder.Path, file.Path) || cut == 0 && link.Form.IsLink() && !disk.Within(file.Path, folder.Path))
			fits := strings.HasPrefix(disk.Fold(label), typed) || strings.HasPrefix(disk.Fold(filepath.Base(file.Path)), typed)
			hidden := strings.Contains("/"+file.Rel, "/.") && !strings.Contains("/"+link.Target, "/.")
			if reachable && fits && !hidden && !seen[file.Path] && (file.Kind == disk.File || file.Kind == disk.Folder) {
				seen[file.Path] = true
				candidates = append(candidates, candidate{file, folder.Path, label})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(strings.Count(a.label, "/"), strings.Count(b.label, "/")) })

	var found []Completion
	for _, c := range candidates[:min(len(candidates), mostCompletions)] {
		completion := Completion{Kind: CompleteFile, Start: start, Label: c.label, Text: link.Spell(c.folder, c.Path)}
		if c.Kind == disk.Folder {
			completion.Kind, completion.Label, completion.Text = CompleteFolder, c.label+"/", completion.Text+"/"
		} else {
			completion.Detail, completion.Doc = s.summarize(sk, c.Path)
		}
		found = append(found, completion)
	}
	return found
}

// summarize gives a file's size and first heading, and its measure.
func (s *Snapshot) summarize(sk *bundle.Skill, path string) (detail string, doc Markup) {
	file := s.peek(sk, path)
	if file.size == 0 {
		return "", Markup{}
	}
	var title Markup
	if _, err := file.quotable(); err == nil && bundle.IsMarkdown(path) {
		if parsed := sk.Document(path); parsed != nil && len(parsed.Headings) > 0 {
			title = strong(words(shorten(parsed.Headings[0].Text, 80)))
		}
	}
	return facts(words(plain.Size(file.size)), title).Plain, paragraphs(title, words(file.measure()))
}

// completeAnchor offers the headings and ids of the file named before the "#" at hash.
func (s *Snapshot) completeAnchor(sk *bundle.Skill, page *bundle.Page, link *bundle.Link, hash int) []Completion {
	doc := page.Document
	if hash > 0 {
		places := s.follow(sk, page, link.Form, link.Target[:hash])
		if len(places) == 0 || !bundle.IsMarkdown(places[0].Path) || s.refusal(sk, places[0].Path) != nil {
			return nil
		}
		if doc = sk.Document(places[0].Path); doc == nil {
			return nil
		}
	}
	var found []Completion
	offer := func(anchor, detail string) {
		if anchor != "" && strings.Contains(disk.Fold(anchor), disk.Fold(link.Target[hash+1:])) {
			found = append(found, Completion{Kind: CompleteAnchor, Start: link.Span.Start + hash + 1, Label: anchor, Text: anchor, Detail: plain.Line(detail)})
		}
	}
	for _, heading := range doc.Headings {
		offer(heading.Slug, strings.Repeat("#", heading.Level)+" "+heading.Text)
	}
	for _, id := range doc.IDs {
		offer(id.Name, "id")
	}
	return found
}
