package executor

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"skillpls/internal/confine"
	"skillpls/internal/plain"
	"skillpls/internal/text"
	"skillpls/loader"
)

const maxReadOutput = 256 << 10

// readable is the policy for a path to read. Like the context loader, a model's plan keeps to .gitignore.
func (r *run) readable() confine.Policy {
	return confine.Policy{Ignored: r.Plan != nil}
}

func (r *run) readTool() *tool {
	return &tool{Tool: Tool{
		Name: toolRead, Description: "Return a file's text, or its lines from start_line to end_line, counted from 1.",
		Schema:   objectSchema(`"path":{"type":"string","minLength":1},"start_line":{"type":"integer","minimum":1},"end_line":{"type":"integer","minimum":1}`, "path"),
		ReadOnly: true, Run: r.read,
	}}
}

func (r *run) read(_ context.Context, args map[string]any) (string, error) {
	name := stringArg(args, "path")
	p, err := r.files.locate(name, r.readable())
	if err != nil {
		return "", err
	}
	defer p.Close()
	file, err := p.Read(p.rel, r.readable())
	if err != nil {
		return "", about(name, err)
	}
	output, err := selectLines(file.Text, cmp.Or(intArg(args, "start_line"), 1), intArg(args, "end_line"))
	if err == nil {
		r.trial.noteRead(p.real(), output)
	}
	return output, err
}

// selectLines returns the lines from first to last, or to the end if last is 0.
func selectLines(content string, first, last int) (string, error) {
	count := text.CountLines(content)
	if first > max(count, 1) || last != 0 && last < first {
		return "", faultf(kindInvalid, "Give a start_line inside the file, and an end_line that is not before it.",
			"there are no such lines: the file has %s", plain.Count(count, "line"))
	}
	var out strings.Builder
	number := 0
	for line := range strings.Lines(content) {
		switch number++; {
		case number < first || last != 0 && number > last:
		case number > first && out.Len()+len(line) > maxReadOutput:
			return out.String() + fmt.Sprintf("[… trimmed: read on with start_line %d, of %d …]\n", number, count), nil
		default:
			out.WriteString(clip(line, maxReadOutput))
		}
	}
	return out.String(), nil
}

func (r *run) loadContextTool() *tool {
	return &tool{Tool: Tool{
		Name: toolLoadContext, Description: "Find and return the files that a prompt needs.",
		Schema:   objectSchema(`"prompt":{"type":"string","minLength":1}`, "prompt"),
		ReadOnly: true, Run: r.loadContextStep,
	}}
}

// loadContextStep does not let a model's options open what .gitignore leaves out, as a user's may.
func (r *run) loadContextStep(ctx context.Context, args map[string]any) (string, error) {
	request := loader.Parse(stringArg(args, "prompt"))
	request.Model = r.Model
	if options := &request.Options; !r.readable().Ignored {
		request.Prompt, options.Include = strings.Join(append(options.Include, request.Prompt), "\n"), nil
		dir, err := confine.Open(r.files.dir, nil)
		if err != nil {
			return "", err
		}
		defer dir.Close()
		if _, err := dir.Resolve(options.Dir, r.readable()); err != nil {
			return "", about(options.Dir, err)
		}
	}
	return r.loadContext(ctx, request, r.MaxTokens)
}

// loadContext returns the context loader's result, within a budget in tokens.
func (r *run) loadContext(ctx context.Context, request loader.Request, budget int) (string, error) {
	request.Buffers = r.files.unsaved()
	request.Options.MaxTokens = min(cmp.Or(request.Options.MaxTokens, budget), budget)
	result, err := r.Loader.Load(ctx, request)
	if err != nil {
		return "", err
	}
	return result.Markdown(), nil
}

func (r *run) finalAnswerTool() *tool {
	return &tool{Tool: Tool{
		Name: toolFinalAnswer, Description: "Give the user the answer, as input, and end the run.",
		Schema:   objectSchema(`"input":{"type":"string"}`, "input"),
		ReadOnly: true,
		Run: func(_ context.Context, args map[string]any) (string, error) {
			r.result.Answer, r.answered = r.redact(stringArg(args, "input")), true
			return r.result.Answer, nil
		},
	}}
}
