package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

const patience = 5 * time.Minute

// object is a JSON object. Messages are built from these, to be the same for any server.
type object = map[string]any

// editor drives one server with one open file. It adds two links at the file's end: one to hover
// over, and a dead one, whose name each edit changes.
type editor struct {
	process *exec.Cmd
	conn    jsonrpc2.Conn
	file    uri.URI
	text    string // before the dead link's line
	version int

	began     time.Time
	firstSeen time.Duration // until the open file's diagnostics
	published chan string   // the open file's diagnostics, as JSON
	scanned   chan struct{} // closed when the first progress ends
	scanTime  time.Duration
	scanOnce  sync.Once
	wholeSync bool // the server takes no incremental changes
}

func startEditor(ctx context.Context, root, file string, args ...string) (*editor, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	e := &editor{
		process: exec.CommandContext(ctx, args[0], args[1:]...), file: uri.File(file),
		text: string(content) + "\n\nSee [this](SKILL.md).\n\n", published: make(chan string, 64), scanned: make(chan struct{}),
	}
	in, inErr := e.process.StdinPipe()
	out, outErr := e.process.StdoutPipe()
	e.began = time.Now()
	if err := errors.Join(inErr, outErr, e.process.Start()); err != nil {
		return nil, err
	}
	e.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{out, in}))
	e.conn.Go(ctx, e.handle)
	if err := e.open(ctx, uri.File(root)); err != nil {
		e.stop()
		return nil, fmt.Errorf("%s: %w", args[0], err)
	}
	return e, nil
}

func (e *editor) open(ctx context.Context, root uri.URI) error {
	var result struct {
		Capabilities struct{ TextDocumentSync struct{ Change int } }
	}
	var raw json.RawMessage
	_, err := e.conn.Call(ctx, "initialize", object{
		"processId": os.Getpid(), "rootUri": root, "workspaceFolders": []object{{"uri": root, "name": "bench"}},
		"capabilities": object{"window": object{"workDoneProgress": true}},
	}, &raw)
	if err := errors.Join(err, json.Unmarshal(raw, &result)); err != nil {
		return err
	}
	e.wholeSync = result.Capabilities.TextDocumentSync.Change != 2
	err = errors.Join(
		e.conn.Notify(ctx, "initialized", object{}),
		e.conn.Notify(ctx, "textDocument/didOpen", object{
			"textDocument": object{"uri": e.file, "languageId": "markdown", "version": 0, "text": e.text + e.deadLink()},
		}),
		e.awaitDeadLink(),
	)
	e.firstSeen = time.Since(e.began)
	return err
}

func (e *editor) handle(_ context.Context, message *jsonrpc2.Request) (any, error) {
	switch params := string(message.Params()); {
	case message.Method() == "$/progress" && strings.Contains(params, `"end"`):
		e.scanOnce.Do(func() {
			e.scanTime = time.Since(e.began)
			close(e.scanned)
		})
	case message.Method() == "textDocument/publishDiagnostics" && strings.Contains(params, "bench-gone-"):
		e.published <- params
	}
	return object{}, nil
}

func (e *editor) deadName() string { return fmt.Sprintf("bench-gone-%d.md", e.version) }

func (e *editor) deadLink() string { return "Read [that](" + e.deadName() + ")." }

func (e *editor) awaitDeadLink() error {
	for timeout := time.After(patience); ; {
		select {
		case params := <-e.published:
			if strings.Contains(params, e.deadName()) {
				return nil
			}
		case <-e.conn.Done():
			return errors.New("the server ended")
		case <-timeout:
			return errors.New("no diagnostic came for " + e.deadName())
		}
	}
}

func (e *editor) awaitScan() error {
	select {
	case <-e.scanned:
		return nil
	case <-e.conn.Done():
		return errors.New("the server ended")
	case <-time.After(patience):
		return errors.New("the scan did not end")
	}
}

// keystroke changes the dead link, and waits for the diagnostic that names it.
func (e *editor) keystroke(ctx context.Context) error {
	line, oldLength := strings.Count(e.text, "\n"), len(e.deadLink())
	e.version++
	change := object{
		"range": object{"start": object{"line": line, "character": 0}, "end": object{"line": line, "character": oldLength}},
		"text":  e.deadLink(),
	}
	if e.wholeSync {
		change = object{"text": e.text + e.deadLink()}
	}
	err := e.conn.Notify(ctx, "textDocument/didChange", object{
		"textDocument": object{"uri": e.file, "version": e.version}, "contentChanges": []object{change},
	})
	return errors.Join(err, e.awaitDeadLink())
}

func (e *editor) hover(ctx context.Context) error {
	var result object
	_, err := e.conn.Call(ctx, "textDocument/hover", object{
		"textDocument": object{"uri": e.file},
		"position":     object{"line": strings.Count(e.text, "\n") - 2, "character": len("See [this](SK")},
	}, &result)
	if err == nil && result == nil {
		return errors.New("the hover was empty")
	}
	return err
}

func (e *editor) stop() {
	_ = e.process.Process.Kill() // It may have ended already.
	_ = e.process.Wait()
}
