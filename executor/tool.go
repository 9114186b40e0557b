package executor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// ErrTransient is what a read-only [Tool] returns, wrapped or not, to be tried again.
var ErrTransient = errors.New("a transient failure")

// Tool is a tool that a Go caller adds.
type Tool struct {
	Name string
	// Description tells the planner what the tool does.
	Description string
	// Schema is the JSON Schema of the arguments. If it is empty, any will do.
	Schema json.RawMessage
	// ReadOnly promises that there are no side effects, so that the tool needs no approval and may be retried.
	ReadOnly bool
	// Run gets arguments that fit the schema, with numbers as [json.Number]. It must return when ctx ends.
	Run func(ctx context.Context, args map[string]any) (output string, err error)
}

const (
	toolRead        = "read"
	toolList        = "list"
	toolSearch      = "search"
	toolLoadContext = "load_context"
	toolFinalAnswer = "final_answer"
	toolWrite       = "write"
	toolEdit        = "edit"
	toolShell       = "shell"
)

// DefaultTools names the built-in tools that have no side effects. The others are write, edit and shell.
func DefaultTools() []string {
	return []string{toolRead, toolList, toolSearch, toolLoadContext, toolFinalAnswer}
}

// tool is a Tool as the loop sees it.
type tool struct {
	Tool
	// prepare works out a side effect without causing it. If it is nil, the effect is Run.
	prepare func(args map[string]any) (effect, error)
	// changesFiles marks a tool whose failure leaves the files in a state that the plan did not foresee.
	changesFiles bool
	schema       *schema
}

// effect is a call that is ready to be shown, and then made.
type effect struct {
	question, detail string
	do               func(context.Context) (Observation, error)
}

func (t *tool) effectOf(args map[string]any) (effect, error) {
	if t.prepare != nil {
		return t.prepare(args)
	}
	return effect{"Allow " + t.Name + " with these arguments?", toJSON(args), func(ctx context.Context) (Observation, error) {
		output, err := t.Run(ctx, copyArgs(args))
		return Observation{Output: output}, err
	}}, nil
}

func (r *run) builtinTools() []*tool {
	return []*tool{
		r.readTool(), r.listTool(), r.searchTool(), r.loadContextTool(), r.finalAnswerTool(),
		r.writeTool(), r.editTool(), r.shellTool(),
	}
}

// toolbox holds the tools that exist, and those of them that the user allows.
type toolbox struct {
	all, allowed []*tool
}

func newToolbox(builtin []*tool, own []Tool, allowed, denied []string) (box toolbox, err error) {
	box.all = builtin
	for _, t := range own {
		if names := splitNames([]string{t.Name}); t.Run == nil || len(names) != 1 || names[0] != t.Name || box.named(t.Name) != nil {
			return box, fmt.Errorf("the tool %q needs a Run function and a one-word name of its own", t.Name)
		}
		box.all = append(box.all, &tool{Tool: t})
	}
	allowed, denied = splitNames(allowed), splitNames(denied)
	for _, name := range slices.Concat(allowed, denied) {
		if box.named(name) == nil {
			return box, fmt.Errorf("there is no tool %q to allow or deny: the tools are %s", name, namesOf(box.all))
		}
	}
	for _, t := range box.all {
		if !slices.Contains(allowed, t.Name) || slices.Contains(denied, t.Name) {
			continue
		}
		if t.schema, err = compileSchema(t.Schema); err != nil {
			return box, fmt.Errorf("the schema of the tool %q is not valid: %w", t.Name, err)
		}
		box.allowed = append(box.allowed, t)
	}
	return box, nil
}

// find returns a tool only if it is allowed.
func (b toolbox) find(name string) (*tool, error) {
	t := b.named(name)
	switch {
	case t == nil:
		return nil, faultf(kindNotAllowed, fmt.Sprintf("The tools are %s; allow one with --allow or the skillpls.allowedTools setting.", namesOf(b.all)),
			"the tool %q is not allowed, and does not exist", oneLine(name))
	case !slices.Contains(b.allowed, t):
		return nil, faultf(kindNotAllowed, fmt.Sprintf("Allow it with --allow %s (and no --deny), or add it to the skillpls.allowedTools setting.", name),
			"the tool %q is not allowed", name)
	}
	return t, nil
}

func (b toolbox) named(name string) *tool {
	if i := slices.IndexFunc(b.all, func(t *tool) bool { return t.Name == name }); i >= 0 {
		return b.all[i]
	}
	return nil
}

func splitNames(lists []string) []string {
	return strings.FieldsFunc(strings.Join(lists, ","), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func namesOf(tools []*tool) string {
	names := make([]string, len(tools))
	for i, t := range tools {
		names[i] = t.Name
	}
	return strings.Join(names, ", ")
}
