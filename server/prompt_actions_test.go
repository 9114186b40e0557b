package server

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/protocol"

	"skillpls/internal/llm/llmtest"
)

func (e *editor) promptCommands(rel, selection string) (offered []protocol.Command) {
	e.t.Helper()
	params := &protocol.CodeActionParams{TextDocument: protocol.TextDocumentIdentifier{URI: e.uri(rel)}, Range: e.rangeOf(rel, selection)}
	params.Context.Only = []protocol.CodeActionKind{promptKind}
	_, err := e.conn.Call(e.t.Context(), protocol.MethodTextDocumentCodeAction, params, &offered)
	require.NoError(e.t, err)
	return offered
}

func TestSelectionOffersCommandsThatShowTheirResult(t *testing.T) {
	t.Setenv("SKILLPLS_MODEL", "")
	e := startEditor(t, shopArchive)
	e.open("notes.md")
	assert.Empty(t, e.promptCommands("notes.md", ""))
	assert.Empty(t, e.promptCommands("notes.md", "W"))

	offered := e.promptCommands("notes.md", "invoice rounded")
	require.Len(t, offered, 2)
	assert.Equal(t, "skillpls.runPrompt", offered[1].Command)
	answer, err := e.server.ExecuteCommand(t.Context(), &protocol.ExecuteCommandParams{Command: offered[0].Command, Arguments: offered[0].Arguments})
	require.NoError(t, err)
	assert.Contains(t, string(answer), "roundInvoice")
	e.await(protocol.MethodWindowShowDocument, "loadContext")
}

func TestRestrictedSelectionOffersNoRun(t *testing.T) {
	settings, _ := withModel(t, true, llmtest.Hang)
	offered := startEditor(t, shopArchive, settings).promptCommands("notes.md", "invoice")
	require.Len(t, offered, 1)
	assert.Equal(t, "skillpls.loadContext", offered[0].Command)
}
