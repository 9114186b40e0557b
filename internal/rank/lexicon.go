package rank

import (
	"hash/maphash"
	"strings"
)

// A term is the hash of something that is searched for: a stem, or a word as written.
type term uint64

var stemSeed, spellingSeed = maphash.MakeSeed(), maphash.MakeSeed()

// spelling is the term of a word exactly as written.
func spelling(word string) term { return term(maphash.String(spellingSeed, word)) }

// A lexicon gives the terms of the numbered words of the documents that were
// read together. It goes when the last of them does.
type lexicon struct {
	terms []term
	ends  []uint32
}

// word returns a word's spelling, and its stems: those of its parts, then that of the whole.
func (l *lexicon) word(id uint32) (term, []term) {
	var start uint32
	if id > 0 {
		start = l.ends[id-1]
	}
	return l.terms[start], l.terms[start+1 : l.ends[id]]
}

// An analyser turns text into documents that share a lexicon. It serves one goroutine.
type analyser struct {
	lexicon *lexicon
	ids     map[string]uint32
	stems   map[string]term
	parts   []string
	tokens  []token
}

func newAnalyser() *analyser {
	return &analyser{lexicon: &lexicon{}, ids: map[string]uint32{}, stems: map[string]term{}}
}

// id numbers a word, adding it to the lexicon if it is new.
func (a *analyser) id(word string) uint32 {
	if id, ok := a.ids[word]; ok {
		return id
	}
	word = strings.Clone(word)
	l := a.lexicon
	id := uint32(len(l.ends))
	a.ids[word] = id
	l.terms = append(l.terms, spelling(word))
	a.parts = split(a.parts[:0], word)
	for _, part := range a.parts {
		l.terms = append(l.terms, a.stem(part))
	}
	if len(a.parts) > 1 {
		l.terms = append(l.terms, compound(a.parts...))
	}
	l.ends = append(l.ends, uint32(len(l.terms)))
	return id
}

func (a *analyser) stem(part string) term {
	t, ok := a.stems[part]
	if !ok {
		t = stemTerm(part)
		a.stems[part] = t
	}
	return t
}

func stemTerm(part string) term { return term(maphash.String(stemSeed, stem(part))) }

// compound is the term of several parts as one, the same for QuerySet, query_set and query_sets.
func compound(parts ...string) term {
	return term(maphash.String(stemSeed, strings.TrimSuffix(strings.Join(parts, ""), "s")))
}
