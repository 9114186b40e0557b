package analysis

import (
	"context"
	"fmt"
	"slices"

	"skillpls/internal/skill"
	"skillpls/internal/text"
)

// renamableHeading is the heading with that index in the file at path, as seen from span.
func (s *Snapshot) renamableHeading(span text.Span, path string, doc *skill.Document, index int) renamable {
	title := doc.Headings[index].Span
	return renamable{span, title.In(doc.Text), func(ctx context.Context, newName string) (*Change, error) {
		renamed := skill.Parse(doc.Text[:title.Start] + newName + doc.Text[title.End:])
		if len(renamed.Headings) != len(doc.Headings) || renamed.Headings[index].Slug == "" {
			return nil, fmt.Errorf("%q would not be a heading that a link can point at", newName)
		}
		skills, err := s.referrers(ctx, path)
		if err != nil {
			return nil, err
		}
		// Other headings' anchors change too, where they are numbered as repeats.
		edits := []Edit{editOf(path, title, newName)}
		actual := s.view.Real(path)
		for m := range s.mentionsOf(skills, path) {
			inTitle := title.Touches(m.Span.Start) && s.view.Real(m.page.Path) == actual
			if i := headingNamed(doc, m.Anchor); i >= 0 && !inTitle && renamed.Headings[i].Slug != doc.Headings[i].Slug {
				edits = append(edits, editOf(m.page.Path, m.AnchorSpan, renamed.Headings[i].Slug))
			}
		}
		return &Change{Edits: sortEdits(edits)}, nil
	}}
}

// headingNamed returns the index of the heading that an anchor points at, or -1. The document may be nil.
func headingNamed(doc *skill.Document, anchor string) int {
	if doc == nil || anchor == "" {
		return -1
	}
	span, ok := doc.Anchor(anchor)
	return slices.IndexFunc(doc.Headings, func(heading skill.Heading) bool { return ok && heading.Span == span })
}
