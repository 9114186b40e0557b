package main

import (
	"crypto/sha256"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pkoukk/tiktoken-go"
	vocabulary "github.com/pkoukk/tiktoken-go-loader"
)

const (
	filesPerKind     = 400
	minSize, maxSize = 500, 100_000

	english, chinese, otherLanguage = "English Markdown", "Chinese Markdown", "Markdown in other scripts"
	golang, python, javaScript      = "Go", "Python", "JavaScript"
)

var (
	kinds     = []string{english, chinese, otherLanguage, golang, python, javaScript}
	codeKinds = map[string]string{".go": golang, ".py": python, ".js": javaScript}
)

type sample struct {
	kind, text string
	tokens     float64
}

// collect samples one half of the distinct files under the folders. A file's hash decides its half and its turn.
func collect(folders []string, fitting bool) ([]sample, error) {
	byHash := map[string]sample{}
	visit := func(path string, entry fs.DirEntry, err error) error {
		extension := filepath.Ext(path)
		kind, isCode := codeKinds[extension]
		if err != nil || !entry.Type().IsRegular() || !isCode && extension != ".md" {
			return err
		}
		data, err := os.ReadFile(path)
		text, hash := string(data), sha256.Sum256(data)
		if size := len(strings.TrimSpace(text)); size < minSize || size > maxSize || !utf8.Valid(data) || (hash[31]%2 == 0) != fitting {
			return err
		}
		if !isCode {
			kind = languageOf(text)
		}
		byHash[string(hash[:])] = sample{kind: kind, text: text}
		return nil
	}
	for _, folder := range folders {
		if err := filepath.WalkDir(folder, visit); err != nil {
			return nil, err
		}
	}

	tiktoken.SetBpeLoader(vocabulary.NewOfflineLoader())
	tokenizer, err := tiktoken.GetEncoding("o200k_base")
	if err != nil {
		return nil, err
	}
	var samples []sample
	taken := map[string]int{}
	for _, hash := range slices.Sorted(maps.Keys(byHash)) {
		s := byHash[hash]
		if taken[s.kind]++; taken[s.kind] <= filesPerKind {
			s.tokens = float64(len(tokenizer.EncodeOrdinary(s.text)))
			samples = append(samples, s)
		}
	}
	return samples, nil
}

// languageOf calls a text English unless a tenth of its letters are not ASCII.
func languageOf(text string) string {
	var ascii, han, other int
	for _, r := range text {
		switch {
		case !unicode.IsLetter(r):
		case r < utf8.RuneSelf:
			ascii++
		case unicode.Is(unicode.Han, r):
			han++
		default:
			other++
		}
	}
	switch {
	case 9*(han+other) < ascii:
		return english
	case han > 10*other:
		return chinese
	default:
		return otherLanguage
	}
}
