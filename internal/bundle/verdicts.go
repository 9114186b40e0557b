package bundle

import (
	"strings"

	"skillpls/internal/disk"
	"skillpls/internal/judge"
)

// judge hands every link to the judge, with what the disk says about it, and keeps the verdicts.
func (s *Skill) judge() {
	pages := make([]judge.Page, len(s.Pages))
	for i, page := range s.Pages {
		pages[i] = judge.Page{Document: page.Document, Rel: disk.Rel(s.Dir, page.Path), Mentions: make([]judge.Mention, len(page.Links))}
		for j := range page.Links {
			link := &page.Links[j]
			pages[i].Mentions[j] = judge.Mention{Reference: link.Reference, Facts: s.facts(page, link)}
		}
	}
	judge.Skill(pages)
	for i, page := range s.Pages {
		for j := range page.Links {
			page.Links[j].accept(pages[i].Mentions[j].Verdict)
		}
	}
}

func (s *Skill) facts(page *Page, link *Link) judge.Facts {
	facts := link.facts
	switch {
	case link.WrongCase:
		facts.OtherCase = true
		facts.OwnFolder = strings.Contains(strings.TrimPrefix(link.Path, "./"), "/")
	case link.Dest != "" && disk.Within(s.Dir, link.Dest), len(link.Matches) > 0:
		facts.Place = judge.InSkill
	case link.Dest != "":
		facts.Place = judge.InProject
	case !link.Pattern && !link.Sample && link.Base != "":
		link.Near = s.near(page, link)
		facts.NearName = link.Near != ""
	}
	return facts
}

// accept takes a verdict. A match in another letter case is a fault only if the mention is a reference at all.
func (l *Link) accept(verdict judge.Verdict) {
	if l.WrongCase && verdict.Level < judge.Likely {
		l.Dest, l.Kind, l.WrongCase, l.Loose, verdict.Level = "", disk.Absent, false, false, judge.Fine
	}
	if l.Dest == "" {
		l.Verdict = verdict
	}
}
