package skill

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"skillpls/internal/text"
)

// word is a run of characters that could stand in one path, with the punctuation that clings to it.
type word struct {
	text.Span
	pathLike bool // it holds a slash or a dot
}

type class uint8

const (
	ordinary class = iota
	delimiter
	pathSign
	wide
)

var classes = func() (table [256]class) {
	for c := range table {
		switch {
		case c >= utf8.RuneSelf:
			table[c] = wide
		case c <= ' ' || strings.ContainsRune("\"'`(),;|=!", rune(c)):
			table[c] = delimiter
		case strings.ContainsRune(`./\`, rune(c)):
			table[c] = pathSign
		}
	}
	return table
}()

// hasPathSign is a quick test for a slash, or a dot that does not end a sentence.
func hasPathSign(s string) bool {
	for i := range len(s) {
		if classes[s[i]] == pathSign && (s[i] != '.' || i+1 < len(s) && s[i+1] > ' ') {
			return true
		}
	}
	return false
}

// splitWords returns the words in span. The result is valid until the next call.
func (f *finder) splitWords(span text.Span) []word {
	f.words = f.words[:0]
	source := f.Text[:span.End]
	for i := span.Start; i < len(source); {
		w, next := nextWord(source, i)
		if w.Len() > 0 {
			f.words = append(f.words, w)
		}
		i = next
	}
	return f.words
}

// nextWord reads the word at start, which may be empty, and returns where the next one may begin.
func nextWord(source string, start int) (w word, next int) {
	w.Start = start
	for i := start; i < len(source); {
		size := 1
		switch classes[source[i]] {
		case ordinary:
		case pathSign:
			w.pathLike = true
		case delimiter:
			if !joinsWord(source, start, i) {
				w.End = i
				return w, i + 1
			}
		case wide:
			var r rune
			r, size = utf8.DecodeRuneInString(source[i:])
			if !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) {
				w.End = i
				return w, i + size
			}
			if isUnspaced(r) && endsInExtension(source[start:i]) {
				w.End = i
				return w, i
			}
		}
		i += size
	}
	w.End = len(source)
	return w, len(source)
}

// joinsWord reports whether the delimiter at i is part of a word: the quote in "$DIR"/x,
// an apostrophe in a name, an escaped space, or any in a URL.
func joinsWord(source string, start, i int) bool {
	switch source[i] {
	case '"':
		return source[start] == '$' && strings.HasPrefix(source[i+1:], "/")
	case '\'':
		// An apostrophe inside a name, but not the one in "a.md's".
		rest, _, _ := strings.Cut(source[i:min(len(source), i+longestExtension*4)], " ")
		inName := i > start && isASCIILetter(source[i-1]) && len(rest) > 1 && isASCIILetter(rest[1]) && !endsInExtension(source[start:i])
		return inName && strings.Contains(source[max(start, i-longestPath):i], "/") && strings.Contains(strings.TrimRight(rest, "."), ".")
	case ' ':
		escaped := i > start+1 && source[i-1] == '\\' && source[i-2] > ' '
		return escaped && i+1 < len(source) && source[i+1] > ' ' && source[i+1] != '-' && source[i+1] != '#' && !hasDrive(source[start:i])
	case '=', ',', ';', '!':
		return strings.Contains(source[start:min(i, start+len("https://")+4)], "://")
	}
	return false
}

// isUnspaced reports whether r belongs to a script that puts no spaces between a word and a path.
func isUnspaced(r rune) bool {
	return r >= 0x0e00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer)
}

func endsInExtension(s string) bool {
	return s != "" && s[len(s)-1] < utf8.RuneSelf && Extension(s[max(0, len(s)-longestExtension-2):]) != ""
}

// path returns the part of the word that has the shape of a path.
func (w word) path(source string) (text.Span, bool) {
	if !w.pathLike {
		return text.Span{}, false
	}
	span := trimPunctuation(source, w.Span)
	s := span.In(source)
	if hasScheme(s) || strings.Contains(s, "://") {
		return span, false
	}
	// A colon ends a label before the path, or starts a line number or a symbol after it.
	if i := strings.IndexByte(s, ':'); i >= 0 && !hasDrive(s) && !strings.Contains(s[:i], "${") {
		if looksLikePath(trimPunctuation(source, text.Span{Start: span.Start, End: span.Start + i}).In(source)) {
			span.End = span.Start + i
		} else {
			span.Start += strings.LastIndexByte(s, ':') + 1
		}
		span = trimPunctuation(source, span)
	}
	span.Start += unspacedLeadIn(span.In(source))
	if strings.HasPrefix(span.In(source), "@") {
		span.Start++
	}
	s = span.In(source)
	isCall := strings.HasPrefix(source[span.End:], "(") && !KnownExtension(Extension(s))
	return span, !isCall && looksLikePath(s)
}

// unspacedLeadIn measures the words that run into a path in a script without spaces.
func unspacedLeadIn(s string) int {
	rest := strings.TrimLeftFunc(s, isUnspaced)
	if len(rest) < len(s) && rest != "" && (rest[0] == '$' || rest[0] == '@' || rest[0] == '{' || strings.HasPrefix(rest, "./") || isASCIILetter(rest[0])) {
		return len(s) - len(rest)
	}
	return 0
}

// trimPunctuation drops the sentence's punctuation, emphasis and brackets from the ends of a word.
func trimPunctuation(source string, span text.Span) text.Span {
	const mostMarks = 16
	for range mostMarks {
		s := span.In(source)
		front, back := strayMarks(s)
		if front+back == 0 || front+back > len(s) {
			break
		}
		span = text.Span{Start: span.Start + front, End: span.End - back}
	}
	return span
}

// strayMarks counts bytes at either end of s that are no part of a path.
func strayMarks(s string) (front, back int) {
	if len(s) < 2 {
		return 0, 0
	}
	first, last := s[0], s[len(s)-1]
	switch {
	case last == '.' && !strings.HasSuffix(s, "/..") && !strings.HasSuffix(s, "/..."), last == ':', last == '?', last == '\\':
		return 0, 1
	case (first == '*' || first == '_' || first == '~') && last == first:
		return 1, 1
	case first == '*' && !strings.HasPrefix(strings.TrimLeft(s, "*"), ".") && !strings.HasPrefix(strings.TrimLeft(s, "*"), "/"),
		first == '>', first == '#', first == '&', first == '+':
		return 1, 0
	case last == '*' && Extension(strings.TrimRight(s, "*:.")) != "":
		return 0, 1
	case last == '_' && Extension(strings.TrimRight(s, "_")) != "":
		return 0, 1
	case first == '[' && last == ']' && strings.Count(s, "]") == 1:
		return 1, 1
	case first == '[' && !strings.Contains(s, "]"), first == '{' && !strings.Contains(s, "}"):
		return 1, 0
	case last == ']' && !strings.Contains(s, "["), last == '}' && !strings.Contains(s, "{"):
		return 0, 1
	case last == '>' && strings.Contains(s, "</"):
		return 0, len(s) - strings.LastIndex(s, "</")
	case first == '<':
		// A tag before a path, unless it is a placeholder for a folder or a part of the name.
		if end := strings.IndexByte(s, '>'); end > 0 && end+1 < len(s) && isASCIILetter(s[end+1]) {
			return end + 1, 0
		}
	}
	return 0, 0
}

// wholePath reports whether all of a code span is one path, which may then hold spaces and brackets.
func wholePath(source string, content text.Span) (text.Span, bool) {
	s := strings.TrimSpace(content.In(source))
	content.Start += strings.Index(content.In(source), s)
	content.End = content.Start + len(s)
	first, rest, spaced := strings.Cut(s, " ")
	switch {
	case len(s) > longestPath || hasScheme(s) || strings.ContainsAny(s, "\"`;|=\n") || strings.Contains(s, "://"):
		return content, false
	case spaced:
		// A command starts with a program or a script; a path with spaces breaks off inside a name.
		inName := strings.Contains(first, "/") && first[0] != '/' && Extension(first) == "" && !strings.HasSuffix(first, "/")
		return content, inName && Extension(s) != "" && !strings.Contains(" "+rest, " -") && !strings.ContainsAny(rest, "<>$") &&
			strings.Count(rest, ".") == 1 && !strings.Contains(rest, "/") && !strings.HasPrefix(first, "./") && !strings.Contains(first, "bin/")
	case strings.Contains(s, ":") && !hasDrive(s) && !strings.Contains(s, "${"), strings.ContainsAny(s, "()'") && !KnownExtension(Extension(s)),
		strings.Contains(s, "]("):
		return content, false
	case strings.HasPrefix(s, "@"):
		content.Start++
	}
	return content, looksLikePath(content.In(source)) || isPlainFileName(s)
}

// linesOf yields the lines in span, without their ends.
func linesOf(source string, span text.Span) iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) {
		start := span.Start
		for line := range strings.Lines(span.In(source)) {
			if !yield(text.Span{Start: start, End: start + len(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))}) {
				return
			}
			start += len(line)
		}
	}
}

func isDigit(c byte) bool       { return c >= '0' && c <= '9' }
func isASCIILetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isLetter(r rune) bool      { return unicode.IsLetter(r) }
