package skill

import (
	"path"
	"strings"

	"skillpls/internal/text"
)

// Commands in skills are full of <placeholders> and [options] that no shell parser takes,
// so each path gets its role from the words before it.
var (
	interpreters = setOf(`python py node bash sh zsh source . deno bun tsx ts-node ruby perl php lua pwsh powershell
		Rscript julia osascript swift pytest run -File`)
	wrappers         = setOf(`$ % sudo env time exec nohup then do else`)
	writers          = setOf(`mkdir touch tee rm rmdir`)
	copiers          = setOf(`cp mv ln rsync`)
	scriptExtensions = setOf(`py sh bash zsh js mjs cjs ts mts tsx rb pl php lua ps1 R r jl go swift scpt applescript bat cmd`)
)

// command finds the paths in one line of commands. A cd changes at.Under for the lines that follow.
func (f *finder) command(words []word, at *Setting, isShell bool) {
	program, previous := "", ""
	wantsScript, inComment := false, false
	for i, w := range words {
		s := w.In(f.Text)
		if s == "&&" || i > 0 && strings.ContainsAny(f.Text[words[i-1].End:w.Start], "|;(`") {
			program, wantsScript = "", false
		}
		inComment = inComment || s[0] == '#'
		isValue := strings.HasSuffix(f.Text[:w.Start], "=") || strings.HasSuffix(f.Text[:w.Start], `="`)
		isProgram := program == "" && s != "&&" && !wrappers[s] && !isValue && !strings.HasPrefix(f.Text[w.End:], "=")
		if isProgram {
			program = s
		}
		if program == "cd" && !isProgram && previous == "cd" && !inComment {
			at.Under = changeFolder(at.Under, s)
		} else if span, ok := f.quotedPath(w); ok && (!at.Fenced || namesFile(span.In(f.Text)) || strings.Contains(s, "/")) {
			target, here := span.In(f.Text), *at
			here.Entry = i == 0 && (at.Fenced || at.Entry)
			here.Written = writers[program] && !isProgram || copiers[program] && i == len(words)-1 || s[0] == '>' || takesOutput(previous)
			form, ext := Argument, Extension(target)
			runnable := scriptExtensions[ext] || ext == "" && !strings.HasSuffix(target, "/")
			switch {
			case inComment:
				form, here.Written = Listing, false
			case runnable && !here.Written && (wantsScript || isProgram && (isShell || len(words) > 1 && !at.Fenced) && strings.Contains(target, "/")):
				form, wantsScript = Script, false
			}
			f.add(form, span, here)
		}
		if name := strings.TrimRight(s[strings.LastIndexByte(s, '/')+1:], "0123456789."); interpreters[name] || s == "." && isProgram {
			wantsScript = true
		} else if s == "-c" || s == "-m" || s == "-e" {
			wantsScript = false
		}
		previous = s
	}
}

// quotedPath is word.path, but takes in the spaces of a path in quotes.
func (f *finder) quotedPath(w word) (text.Span, bool) {
	if w.pathLike && w.Start > 0 && (f.Text[w.Start-1] == '"' || f.Text[w.Start-1] == '\'') {
		rest := f.Text[w.Start:min(len(f.Text), w.Start+longestPath)]
		if n := strings.IndexByte(rest, f.Text[w.Start-1]); n > w.Len() && rest[w.Len()] == ' ' {
			if span, ok := wholePath(f.Text, text.Span{Start: w.Start, End: w.Start + n}); ok {
				return span, true
			}
		}
	}
	return w.path(f.Text)
}

func takesOutput(option string) bool {
	return strings.HasSuffix(option, ">") && !strings.Contains(option, "<") || option == "-o" || option == "-O" ||
		strings.HasPrefix(option, "-") && (strings.Contains(option, "-out") || strings.Contains(option, "-save") || strings.Contains(option, "-dest"))
}

func changeFolder(from, to string) string {
	if start, _ := startOf(to + "/"); start != Relative || len(from) > longestPath {
		return to
	}
	return path.Join(from, to)
}
