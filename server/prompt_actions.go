package server

import (
	"strings"

	"go.lsp.dev/protocol"
)

// promptKind is not under "source", whose actions an editor can be set to run on each save.
const promptKind protocol.CodeActionKind = "skillpls.prompt"

// promptActions offers the commands that take the selection as their prompt, so that they need no plugin.
func (*server) promptActions(r *request, params *protocol.CodeActionParams) []protocol.CodeAction {
	start, end := r.span(params.Range)
	selection := strings.TrimSpace(r.mapper(r.path).text[start:end])
	if len([]rune(selection)) < 2 { // Some editors report the cursor as a selection of one character.
		return nil
	}
	argument := encode(map[string]any{"uri": params.TextDocument.URI, "range": params.Range, "show": true})
	action := func(title, command string) protocol.CodeAction {
		return protocol.CodeAction{Title: title, Command: protocol.Command{Title: title, Command: command, Arguments: []protocol.LSPAny{argument}}}
	}
	actions := []protocol.CodeAction{action("Load Context for Selection", "skillpls.loadContext")}
	if !r.settings.Restricted {
		actions = append(actions, action("Run Prompt", "skillpls.runPrompt"))
	}
	return actions
}
