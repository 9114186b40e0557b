package rank

import (
	"math"
	"path"
	"slices"
)

// imports values what the leading files import, less so if many other files import it too.
func (s *search) imports(leaders []int) evidence {
	const maxLeaders = 10
	imported := make([][]int, len(s.docs))
	importers := make([]float64, len(s.docs))
	for i := range s.docs {
		imported[i] = s.importsOf(i)
		for _, target := range imported[i] {
			importers[target]++
		}
	}
	values, via := make([]float64, len(s.docs)), map[int]string{}
	for place, i := range first(leaders, maxLeaders) {
		for _, target := range imported[i] {
			if values[target] == 0 {
				via[target] = s.docs[i].Path
			}
			values[target] += 1 / float64(place+1) / math.Sqrt(importers[target]+1)
		}
	}
	return evidence{values: values, explain: func(doc int) string { return "imported by " + via[doc] }}
}

// importsOf returns the source files that a document's imports can only mean.
func (s *search) importsOf(doc int) (targets []int) {
	folder, _ := path.Split(s.docs[doc].Path)
	for _, line := range s.docs[doc].imports {
		for _, files := range s.modules.resolve(line) {
			if target, ok := s.onlySource(files, folder); ok && target != doc {
				targets = append(targets, target)
			}
		}
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}

// onlySource returns the one source file among files, or else the one in folder.
func (s *search) onlySource(files []int, folder string) (target int, ok bool) {
	sources := 0
	for _, i := range files {
		if s.docs[i].kind != source {
			continue
		}
		if own, _ := path.Split(s.docs[i].Path); own == folder {
			return i, true
		}
		target = i
		sources++
	}
	return target, sources == 1
}
