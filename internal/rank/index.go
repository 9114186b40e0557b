// Package rank finds the files that a prompt is about, without a model.
package rank

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// File is a candidate. A change of Size or ModTime has it read again.
type File struct {
	Path    string // relative, with slashes
	Size    int64
	ModTime time.Time
}

// Match is a file with evidence for it.
type Match struct {
	Path   string
	Score  float64 // positive; comparable within one ranking
	Reason string
}

// Index keeps what was read between prompts. It is safe for concurrent use.
type Index struct {
	mu   sync.Mutex
	docs map[string]*document
}

type document struct {
	File
	counts map[string]int
	length int
}

// NewIndex returns an empty index.
func NewIndex() *Index { return &Index{docs: map[string]*document{}} }

// Rank returns the best matches among files, best first; a limit of 0 returns all.
// It calls read, from several goroutines, for new and changed files, and leaves out those that fail.
func (ix *Index) Rank(ctx context.Context, files []File, read func(path string) ([]byte, error), prompt string, limit int) ([]Match, error) {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	docs := make([]*document, len(files))
	var next atomic.Int64
	var wg sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		wg.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(files) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				f := files[i]
				if d := ix.docs[f.Path]; d != nil && d.Size == f.Size && d.ModTime.Equal(f.ModTime) {
					docs[i] = d
				} else if content, err := read(f.Path); err == nil {
					docs[i] = count(f, f.Path+" "+string(content))
				}
			}
		})
	}
	wg.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	docs = slices.DeleteFunc(docs, func(d *document) bool { return d == nil })
	for _, d := range docs {
		ix.docs[d.Path] = d
	}
	var matches []Match
	for i, score := range bm25(docs, prompt) {
		if score > 0 {
			matches = append(matches, Match{docs[i].Path, score, "shares words with the prompt"})
		}
	}
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Path, b.Path)) })
	if limit > 0 && len(matches) > limit {
		matches = matches[:limit]
	}
	return matches, nil
}

func count(f File, text string) *document {
	d := &document{File: f, counts: map[string]int{}}
	for _, word := range words(text) {
		for _, part := range split(nil, word) {
			d.counts[strings.Clone(stem(part))]++
			d.length++
		}
	}
	return d
}

func bm25(docs []*document, prompt string) []float64 {
	scores, total := make([]float64, len(docs)), 0
	for _, d := range docs {
		total += d.length
	}
	for _, word := range words(prompt) {
		for _, part := range split(nil, word) {
			term, n, df := stem(part), float64(len(docs)), 0.0
			for _, d := range docs {
				df += float64(min(d.counts[term], 1))
			}
			for i, d := range docs {
				if tf := float64(d.counts[term]); tf > 0 {
					scores[i] += math.Log(1+(n-df+0.5)/(df+0.5)) * tf / (tf + 0.3 + 0.9*float64(d.length)*n/float64(total))
				}
			}
		}
	}
	return scores
}
