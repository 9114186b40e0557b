package server

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/protocol"
)

const guide = "skills/demo/references/guide.md"

// The emoji takes two UTF-16 units, so every range after it tests the conversion.
var guideArchive = demoArchive("🙂 Read references/guide.md, or [part](references/guide.md#part).\n\n## Usage\nUse it.\n") +
	"-- " + guide + " --\n# Guide\n\n## Part\n"

// able gives the client capabilities, in the protocol's JSON.
func able(t *testing.T, capabilities string) func(*protocol.InitializeParams) {
	return func(params *protocol.InitializeParams) {
		require.NoError(t, protocol.Unmarshal([]byte(capabilities), &params.Capabilities))
	}
}

// ask sends a request about a file, at the first needle in it, and returns the answer's JSON with
// the workspace's URI as "~". More holds further parameters.
func (e *editor) ask(method, rel, needle string, more map[string]any) (string, error) {
	e.t.Helper()
	params := map[string]any{"textDocument": e.at(rel, needle).TextDocument, "position": e.at(rel, needle).Position, "range": e.rangeOf(rel, needle)}
	maps.Copy(params, more)
	var answer json.RawMessage
	_, err := e.conn.Call(e.t.Context(), method, params, &answer)
	return strings.ReplaceAll(string(answer), e.uri("").String(), "~"), err
}

func (e *editor) mustAsk(method, rel, needle string, more map[string]any) string {
	e.t.Helper()
	answer, err := e.ask(method, rel, needle, more)
	require.NoError(e.t, err)
	return answer
}

// rangeJSON is the range of the first needle in a file.
func (e *editor) rangeJSON(rel, needle string) string { return string(encode(e.rangeOf(rel, needle))) }

func TestHoverFollowsBuffersAndTheClientsFormat(t *testing.T) {
	e := startEditor(t, guideArchive, able(t, `{"textDocument": {"hover": {"contentFormat": ["markdown", "plaintext"]}}}`))
	e.open(demo)
	answer := e.mustAsk("textDocument/hover", demo, "guide.md", nil)
	assert.Contains(t, answer, `"kind":"markdown","value":"**`+"`references/guide.md`** · 3 lines")
	assert.Contains(t, answer, e.rangeJSON(demo, "references/guide.md"))

	e.openWith(guide, "Unsaved.\n")
	assert.Regexp(t, `1 line.*Unsaved\.`, e.mustAsk("textDocument/hover", demo, "guide.md", nil))
	assert.NotContains(t, e.mustAsk("textDocument/hover", demo, "Use it", nil), "contents")

	bare := startEditor(t, guideArchive)
	assert.Contains(t, bare.mustAsk("textDocument/hover", demo, "guide.md", nil), `"kind":"plaintext","value":"references/guide.md · 3 lines`)
}

func TestDefinitionAndDocumentLinks(t *testing.T) {
	bare := startEditor(t, guideArchive)
	assert.JSONEq(t, `[{"uri": "~/`+guide+`", "range": `+bare.rangeJSON(guide, "Part")+`}]`, bare.mustAsk("textDocument/definition", demo, "#part", nil))
	assert.JSONEq(t, `[
		{"range": `+bare.rangeJSON(demo, "references/guide.md")+`, "target": "~/`+guide+`"},
		{"range": `+bare.rangeJSON(demo, "references/guide.md#part")+`, "target": "~/`+guide+`#L3"}
	]`, bare.mustAsk("textDocument/documentLink", demo, "", nil))

	e := startEditor(t, guideArchive, able(t, `{"textDocument": {"definition": {"linkSupport": true}, "documentLink": {"tooltipSupport": true}}}`))
	assert.Contains(t, e.mustAsk("textDocument/definition", demo, "#part", nil), `"originSelectionRange":`+e.rangeJSON(demo, "references/guide.md#part"))
	assert.Contains(t, e.mustAsk("textDocument/documentLink", demo, "", nil), "Go to line 3")
}

func TestReferencesToAHeading(t *testing.T) {
	e := startEditor(t, guideArchive)
	ask := func(declaration bool) string {
		return e.mustAsk("textDocument/references", guide, "Part", map[string]any{"context": map[string]bool{"includeDeclaration": declaration}})
	}
	link := `{"uri": "~/` + demo + `", "range": ` + e.rangeJSON(demo, "references/guide.md#part") + `}`
	assert.JSONEq(t, "["+link+"]", ask(false))
	assert.JSONEq(t, `[{"uri": "~/`+guide+`", "range": `+e.rangeJSON(guide, "Part")+`}, `+link+"]", ask(true))
}

func TestCompletionUsesSnippetsOnlyWhereKnown(t *testing.T) {
	for capabilities, want := range map[string]string{
		`{}`: `"newText":"shell: "`,
		`{"textDocument": {"completion": {"completionItem": {"snippetSupport": true}}}}`: `"newText":"shell: ${1|bash,powershell|}"`,
	} {
		e := startEditor(t, guideArchive, able(t, capabilities))
		e.openWith(demo, "---\nshe\n---\n🙂 See references/gu.")
		assert.Contains(t, e.mustAsk("textDocument/completion", demo, "\n---", nil), want)
		assert.Contains(t, e.mustAsk("textDocument/completion", demo, ".", nil), `{"range":`+e.rangeJSON(demo, "gu")+`,"newText":"guide.md"}`)
	}
}

func TestHintsAndLensesAreRefreshed(t *testing.T) {
	e := startEditor(t, guideArchive, able(t, `{"workspace": {"inlayHint": {"refreshSupport": true}, "codeLens": {"refreshSupport": true}}}`))
	assert.Regexp(t, `^\[{"position":{"line":4,"character":27},"label":"3 lines · ~\d+ tokens","paddingLeft":true}]$`,
		e.mustAsk("textDocument/inlayHint", demo, "Read references/guide.md, or", nil))
	assert.Regexp(t, `tokens up front · ~\d+ on demand","command":"skillpls.loadSkill".*"Try this skill","command":"skillpls.runPrompt"`,
		e.mustAsk("textDocument/codeLens", demo, "", nil))
	assert.Equal(t, "[]", e.mustAsk("textDocument/codeLens", guide, "", nil))

	e.write(guide, "Shorter.\n")
	require.NoError(t, e.server.DidSave(t.Context(), &protocol.DidSaveTextDocumentParams{TextDocument: e.at(guide, "").TextDocument}))
	require.Eventually(t, func() bool {
		return len(e.received("workspace/inlayHint/refresh")) > 0 && len(e.received("workspace/codeLens/refresh")) > 0
	}, patience, patience/1000)
}

func TestTheLensAgreesWithItsCommand(t *testing.T) {
	e := startEditor(t, guideArchive)
	lenses, err := e.server.CodeLens(t.Context(), &protocol.CodeLensParams{TextDocument: e.at(demo, "").TextDocument})
	require.NoError(t, err)
	var shown struct {
		Tokens   json.Number `json:"tokens"`
		OnDemand json.Number `json:"on_demand_tokens"`
	}
	require.NoError(t, e.execute(lenses[0].Command.Command, map[string]any{"uri": e.uri(demo)}, &shown))
	assert.Equal(t, "~"+shown.Tokens.String()+" tokens up front · ~"+shown.OnDemand.String()+" on demand", lenses[0].Command.Title)
}

func TestSymbolsAreNestedOrFlat(t *testing.T) {
	e := startEditor(t, guideArchive, able(t, `{"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}}`))
	assert.Regexp(t, `"name":"Guide".*"children":\[{"name":"Part"`, e.mustAsk("textDocument/documentSymbol", guide, "", nil))

	bare := startEditor(t, guideArchive)
	assert.Regexp(t, `"name":"Part","kind":15,"containerName":"Guide"`, bare.mustAsk("textDocument/documentSymbol", guide, "", nil))
	assert.JSONEq(t, `[{"name": "demo", "kind": 2, "containerName": "skills/demo", "location": {"uri": "~/`+demo+`", "range": `+bare.rangeJSON(demo, "demo")+`}}]`,
		bare.mustAsk("workspace/symbol", demo, "", map[string]any{"query": "dem"}))
}
