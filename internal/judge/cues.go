package judge

import (
	"slices"
	"strings"
	"unicode"

	"skillpls/internal/skill"
)

// cue is what the words around a mention say about it. Words are the weakest evidence, and the lists stay short.
type cue uint8

const (
	reads cue = 1 << iota
	writes
	illustrates
	ifPresent
)

var cueWords = func() map[string]cue {
	words := map[string]cue{}
	for c, list := range map[cue]string{
		reads: `see read refer consult load follow run execute use using check open review reference`,
		writes: `write writes writing written create creates creating created save saves saved generate generates generated
			produce produces output outputs append store stored emit emits add`,
		illustrates: `e.g eg like imagine suppose would hypothetical good bad`,
		ifPresent:   `if`,
	} {
		for _, word := range strings.Fields(list) {
			words[word] = c
		}
	}
	return words
}()

// cueReach bounds how much of a sentence is read.
const cueReach = 160

// cuesOf reads the sentence before a mention, or the lead-in of an entry.
func cuesOf(doc *skill.Document, ref *skill.Reference) cue {
	before := doc.Text[min(ref.Outer.Start, max(ref.Block.Start, ref.Outer.Start-cueReach)):ref.Outer.Start]
	if ref.Entry || ref.Fenced {
		before = doc.Text[max(ref.Lead.Start, ref.Lead.End-cueReach):ref.Lead.End]
	}
	found := sentenceCues(lastSentence(before))
	if ref.Fenced && ref.Form != skill.Tree {
		found &^= writes | illustrates
	}
	after := strings.ToLower(doc.Text[ref.Outer.End:max(ref.Outer.End, min(ref.Block.End, ref.Outer.End+cueReach/4))])
	after, _, _ = strings.Cut(after, ". ")
	if strings.Contains(after, " exist") || strings.Contains(after, "if present") || strings.Contains(after, "if available") {
		found |= ifPresent
	}
	return found
}

func lastSentence(s string) string {
	s = strings.ToLower(s)
	s = strings.NewReplacer("e.g.", "eg", "for example", "eg", "such as", "eg").Replace(s)
	s = strings.TrimRight(s, ". \r\n")
	for _, end := range []string{". ", ".\n", "; ", "。", "| "} {
		if i := strings.LastIndex(s, end); i >= 0 {
			s = s[i+len(end):]
		}
	}
	return s
}

// sentenceCues takes the verb nearest the end, and any mark of an example.
func sentenceCues(sentence string) cue {
	var found cue
	words := strings.FieldsFunc(sentence, func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune("/_-.", r) })
	for _, word := range slices.Backward(words) {
		switch c := cueWords[word]; {
		case c == illustrates && found&reads == 0, c&(reads|writes) != 0 && found&(reads|writes) == 0:
			found |= c
		}
	}
	return found
}
