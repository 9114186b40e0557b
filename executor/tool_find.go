package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillpls/internal/confine"
	"skillpls/internal/disk"
	"skillpls/internal/plain"
)

const (
	maxListed    = 1000
	maxMatches   = 200
	maxMatchSize = 300
)

func (r *run) listTool() *tool {
	return &tool{Tool: Tool{
		Name: toolList, Description: "List what is in a folder: by default, the workspace.",
		Schema:   objectSchema(`"path":{"type":"string"}`),
		ReadOnly: true, Run: r.list,
	}}
}

func (r *run) list(ctx context.Context, args map[string]any) (string, error) {
	name := cmp.Or(stringArg(args, "path"), ".")
	p, err := r.files.locate(name, r.readable())
	if err != nil {
		return "", err
	}
	defer p.Close()
	entries, err := r.entriesUnder(ctx, p, 1)
	if err != nil {
		return "", about(name, err)
	}
	lines := map[string]bool{}
	for _, entry := range entries {
		child, _, isDeeper := strings.Cut(strings.TrimPrefix(entry.Path, p.rel+"/"), "/")
		line := r.files.showIn(p, path.Join(p.rel, child))
		if entry.IsDir || isDeeper {
			line += "/"
		}
		lines[line] = true
	}
	return joinLines(slices.Sorted(maps.Keys(lines))[:min(len(lines), maxListed)], len(lines), "The folder is empty."), nil
}

func (r *run) searchTool() *tool {
	return &tool{Tool: Tool{
		Name: toolSearch, Description: "Find the lines that hold a text, in any letter case, in a file or under a folder. The query is not a pattern.",
		Schema:   objectSchema(`"query":{"type":"string","minLength":1},"path":{"type":"string"}`, "query"),
		ReadOnly: true, Run: r.search,
	}}
}

func (r *run) search(ctx context.Context, args map[string]any) (string, error) {
	name := cmp.Or(stringArg(args, "path"), ".")
	p, err := r.files.locate(name, r.readable())
	if err != nil {
		return "", err
	}
	defer p.Close()
	found := matches{query: strings.ToLower(stringArg(args, "query"))}
	if file, err := p.Read(p.rel, r.readable()); err == nil {
		found.scan(r.files.showIn(p, p.rel), file.Text)
		return found.String(), nil
	}
	entries, err := r.entriesUnder(ctx, p, 0)
	if errors.Is(err, confine.ErrNotFolder) {
		_, err = p.Read(p.rel, r.readable())
	}
	if err != nil {
		return "", about(name, err)
	}
	for _, entry := range entries {
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		// What cannot be read, or must not be, has no text to match.
		if file, err := p.Head(entry, disk.MaxFileSize); err == nil && !entry.IsDir {
			found.scan(r.files.showIn(p, entry.Path), file.Text)
		}
	}
	return found.String(), nil
}

// entriesUnder lists a folder, and adds the files at any depth that only the editor has so far.
func (r *run) entriesUnder(ctx context.Context, folder place, depth int) ([]confine.Entry, error) {
	entries, err := folder.List(ctx, folder.rel, r.readable(), depth)
	for file, content := range r.files.unsaved() {
		if file = disk.RealPath(file); file == folder.real() || !disk.Within(folder.real(), file) || exists(file) {
			continue
		}
		if rel, refusal := folder.Resolve(file, confine.Policy{}); refusal == nil {
			entries, err = append(entries, confine.Entry{Path: rel, Size: int64(len(content))}), nil
		}
	}
	slices.SortFunc(entries, func(a, b confine.Entry) int { return strings.Compare(a.Path, b.Path) })
	return entries, err
}

// showIn is show, on one line, for a path with no links that starts at the same root as p.
func (w *workspace) showIn(p place, rel string) string {
	return plain.Line(disk.Rel(w.realDir, filepath.Join(p.Path(), rel)))
}

// matches keeps the first lines that hold a query in lower case, and counts them all.
type matches struct {
	query string
	lines []string
	total int
}

func (m *matches) scan(file, content string) {
	number := 0
	for line := range strings.Lines(content) {
		if number++; !strings.Contains(strings.ToLower(line), m.query) {
			continue
		}
		if m.total++; m.total <= maxMatches {
			m.lines = append(m.lines, fmt.Sprintf("%s:%d: %s", file, number, clip(strings.TrimSpace(line), maxMatchSize)))
		}
	}
}

func (m *matches) String() string {
	return joinLines(m.lines, m.total, "No line matches.")
}

func joinLines(lines []string, total int, ifNone string) string {
	if total > len(lines) {
		lines = append(lines, fmt.Sprintf("[… %s more trimmed …]", plain.Number(total-len(lines))))
	}
	return cmp.Or(strings.Join(lines, "\n"), ifNone) + "\n"
}
