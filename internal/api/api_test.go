// Package api holds the list of what the public packages export, all of which is promised for good.
package api

import (
	"flag"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const golden = "testdata/api.txt"

var (
	update         = flag.Bool("update", false, "rewrite "+golden)
	publicPackages = []string{"analysis", "executor", "loader", "server"}
)

// TestExportedAPI fails on any change. If it is an addition that you mean, run
//
//	go test ./internal/api -update
func TestExportedAPI(t *testing.T) {
	var lines []string
	for _, pkg := range publicPackages {
		sources, err := filepath.Glob(filepath.Join("..", "..", pkg, "*.go"))
		require.NoError(t, err)
		require.NotEmpty(t, sources)
		for _, source := range sources {
			if !strings.HasSuffix(source, "_test.go") {
				lines = append(lines, exportsOf(t, source)...)
			}
		}
	}
	slices.Sort(lines)
	listing := strings.Join(slices.Compact(lines), "\n") + "\n"
	if *update {
		require.NoError(t, os.WriteFile(golden, []byte(listing), 0o644))
	}
	want, err := os.ReadFile(golden)
	require.NoError(t, err)
	assert.Equal(t, string(want), listing, "run `go test ./internal/api -update` if the change is meant")
}

// lister writes one line for each exported name, field and method of a file.
type lister struct {
	t     *testing.T
	file  *ast.File
	lines []string
}

// exportsOf also fails if a signature names a package that is neither public nor in the standard library.
func exportsOf(t *testing.T, source string) []string {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), source, nil, parser.SkipObjectResolution)
	require.NoError(t, err)
	private := privateImports(file)
	ast.FileExports(file)
	l := lister{t: t, file: file}
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			l.function(d)
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				l.spec(d.Tok, spec)
			}
		}
	}
	for _, line := range l.lines {
		for _, name := range private {
			assert.NotRegexp(t, `[^\w"]`+regexp.QuoteMeta(name)+`\.[A-Z]`, line, "a private package shows")
		}
	}
	return l.lines
}

func privateImports(file *ast.File) (names []string) {
	majorVersion := regexp.MustCompile(`/v\d+$`)
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		host, _, _ := strings.Cut(imported, "/")
		switch {
		case !strings.Contains(host, ".") && !strings.Contains(imported, "/internal/"):
		case spec.Name != nil:
			names = append(names, spec.Name.Name)
		default:
			names = append(names, strings.TrimPrefix(path.Base(majorVersion.ReplaceAllString(imported, "")), "go-"))
		}
	}
	return names
}

func (l *lister) add(words ...string) {
	l.lines = append(l.lines, l.file.Name.Name+": "+strings.Join(strings.Fields(strings.Join(words, " ")), " "))
}

func (l *lister) text(node ast.Expr) string {
	var out strings.Builder
	if node != nil {
		require.NoError(l.t, format.Node(&out, token.NewFileSet(), node))
	}
	return out.String()
}

func (l *lister) function(d *ast.FuncDecl) {
	signature := d.Name.Name + strings.TrimPrefix(l.text(d.Type), "func")
	if d.Recv == nil {
		l.add("func", signature)
	} else if receiver := l.text(d.Recv.List[0].Type); ast.IsExported(strings.TrimPrefix(receiver, "*")) {
		l.add("method", "("+receiver+")", signature)
	}
}

func (l *lister) spec(kind token.Token, spec ast.Spec) {
	switch s := spec.(type) {
	case *ast.ValueSpec:
		for i, name := range s.Names {
			value := ""
			if kind == token.CONST && i < len(s.Values) {
				value = "= " + l.text(s.Values[i])
			}
			l.add(kind.String(), name.Name, l.text(s.Type), value)
		}
	case *ast.TypeSpec:
		switch body := s.Type.(type) {
		case *ast.StructType:
			l.members("type "+s.Name.Name+" struct", body.Fields)
		case *ast.InterfaceType:
			l.members("type "+s.Name.Name+" interface", body.Methods)
		default:
			l.add("type", s.Name.Name, l.text(s.Type))
		}
	}
}

func (l *lister) members(owner string, members *ast.FieldList) {
	l.add(owner)
	for _, member := range members.List {
		kind := l.text(member.Type)
		if member.Tag != nil {
			kind += " " + member.Tag.Value
		}
		if len(member.Names) == 0 {
			l.add(owner+", embedded", kind)
		}
		for _, name := range member.Names {
			l.add(owner+",", name.Name, kind)
		}
	}
}
