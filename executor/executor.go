// Package executor runs a plan of tool calls in one pass, and makes one from a prompt if there is a model.
//
// The caller alone decides which tools are allowed and which side effects are approved: a plan, a skill
// and a model have no say. The same plan and files, with no model, give the same [Result].
package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"skillpls/internal/llm"
	"skillpls/loader"
)

const (
	defaultMaxSteps     = 20
	defaultMaxTokens    = 16_000
	defaultShellTimeout = 2 * time.Minute
	maxSkillPlans       = 5
)

// ErrNoModel means that a prompt came with neither a plan nor a model to make one.
var ErrNoModel = errors.New("there is no model to plan with: give a plan (--plan FILE), or name a model in SKILLPLS_MODEL or the skillpls.model setting,\n" +
	"with SKILLPLS_BASE_URL for a local server (such as http://localhost:11434/v1), or SKILLPLS_API_KEY for OpenAI")

// Request says what to run, and what the run may do.
type Request struct {
	// Prompt is what the user asks for. If it is itself a plan, it runs as one.
	Prompt string
	// Plan, if not nil, runs in place of one that the model makes.
	Plan *Plan
	// DryRun returns the plan and runs none of it.
	DryRun bool

	// Dir is the workspace: the working directory if empty.
	Dir string
	// Skill, if not empty, is the folder of a skill to try.
	Skill string

	// Allowed names the tools that may run, each string one or more apart by line ends or commas.
	// If it is empty, nothing may. See [DefaultTools].
	Allowed []string
	// Denied takes tools away from Allowed.
	Denied []string
	// Tools are the caller's own. Like the others, they run only if allowed.
	Tools []Tool
	// Approve is asked before each side effect. If it is nil, all are refused.
	Approve func(context.Context, Approval) bool
	// ShellTimeout limits one command: two minutes if zero.
	ShellTimeout time.Duration

	// Model may be nil if there is a plan.
	Model loader.Model
	// MaxSteps limits a plan that the model makes: 20 if zero.
	MaxSteps int
	// MaxTokens limits the history and the files in one call to the model: 16,000 if zero.
	MaxTokens int

	// Loader, if not nil, is one for Dir whose index is worth reusing.
	Loader *loader.Loader
	// Editor, if not nil, supplies unsaved text and receives the edits.
	Editor Editor
	// Progress, if not nil, is told of each step as it starts, in one line that is safe to print.
	Progress func(message string)
}

// Approval is a side effect that is about to happen. Its text is safe to print on a terminal.
type Approval struct {
	Action Action
	// Question is one line that starts with "Allow".
	Question string
	// Detail is the whole command, diff or arguments.
	Detail string
}

// run is the state of one call to Run.
type run struct {
	Request
	tools  toolbox
	files  *workspace
	trial  *trial // nil unless a skill is being tried
	result Result

	outline   string // of the plan being run
	blockedBy int    // the step after which side effects are skipped, or 0
	answered  bool
}

// Run carries out a request. An error means that the request is wrong and nothing ran. All else, from a
// failed step to the end of ctx, is told in the result, with the steps so far.
func Run(ctx context.Context, request Request) (*Result, error) {
	r, err := newRun(request)
	if err != nil {
		return nil, err
	}
	err = r.perform(ctx)
	r.finish(ctx, err)
	return &r.result, nil
}

func newRun(request Request) (r *run, err error) {
	r = &run{Request: request, result: Result{Steps: []Step{}}}
	if r.MaxSteps < 0 || r.MaxTokens < 0 || r.ShellTimeout < 0 {
		return nil, errors.New("the limits on steps, tokens and time cannot be negative")
	}
	r.MaxSteps, r.MaxTokens = cmp.Or(r.MaxSteps, defaultMaxSteps), cmp.Or(r.MaxTokens, defaultMaxTokens)
	r.ShellTimeout = cmp.Or(r.ShellTimeout, defaultShellTimeout)
	if r.tools, err = newToolbox(r.builtinTools(), r.Tools, r.Allowed, r.Denied); err != nil {
		return nil, err
	}
	if r.Plan == nil && isPlan(r.Prompt) {
		if r.Plan, err = ParsePlan(r.Prompt); err != nil {
			return nil, fmt.Errorf("the plan is not valid: %w", err)
		}
		r.Prompt = ""
	}
	switch {
	case r.Plan != nil:
		r.Prompt = cmp.Or(r.Prompt, r.Plan.Prompt)
	case strings.TrimSpace(r.Prompt) == "":
		return nil, errors.New("there is nothing to run: give a prompt or a plan")
	case r.Model == nil:
		return nil, ErrNoModel
	case len(r.tools.allowed) == 0:
		return nil, errors.New("there is nothing to plan with, because no tool is allowed")
	}

	if r.files, err = newWorkspace(r.Dir, r.Editor); err != nil {
		return nil, err
	}
	if r.Loader == nil {
		r.Loader = loader.New(r.files.dir)
	}
	if r.Skill != "" {
		skill, err := r.Loader.LoadSkill(r.Skill, r.files.unsaved())
		if err != nil {
			return nil, err
		}
		r.trial, r.files.skill = newTrial(skill), skill.Dir
	}
	return r, nil
}

// perform runs the plan that was given, or plans and runs. Only a skill gets further plans.
func (r *run) perform(ctx context.Context) (err error) {
	r.result.Prompt = r.Prompt
	for round := 1; ; round++ {
		plan := r.Plan
		if plan == nil {
			if plan, err = r.makePlan(ctx, round); err != nil {
				return fmt.Errorf("no plan could be made: %w", err)
			}
		}
		r.outline, r.result.Outline = plan.Outline, cmp.Or(r.result.Outline, plan.Outline)
		if r.DryRun {
			r.preview(plan)
			return nil
		}
		if err := r.runEntries(ctx, plan.Entries); err != nil || r.answered {
			return err
		}
		if r.Plan != nil || r.trial == nil || len(plan.Entries) == 0 {
			break
		}
		if round == maxSkillPlans {
			r.warn("%d plans ended without an answer, so no more were made", round)
			break
		}
	}
	r.sumUp(ctx)
	return nil
}

func (r *run) preview(plan *Plan) {
	r.result.Plan = plan.Entries
	for i, entry := range plan.Entries {
		if _, err := r.tools.find(entry.Tool); err != nil {
			r.warn("step %d would end the run: %v. %s", i+1, err, explain(err).Hint)
		}
	}
}

func (r *run) finish(ctx context.Context, err error) {
	result := &r.result
	if ctx.Err() != nil && !r.answered {
		result.Cancelled, err = true, errCancelled
	}
	if err != nil {
		result.Error = r.redact(err.Error())
	}
	result.Status = StatusDone
	if err != nil || result.failedSteps() > 0 {
		result.Status = StatusFailed
	}
	if r.trial != nil {
		result.Skill = r.trial.report(r.files.show(r.files.skill))
	}
}

func (r *run) progress(format string, args ...any) {
	if r.Progress != nil {
		r.Progress(oneLine(fmt.Sprintf(format, args...)))
	}
}

func (r *run) warn(format string, args ...any) {
	if warning := r.redact(fmt.Sprintf(format, args...)); !slices.Contains(r.result.Warnings, warning) {
		r.result.Warnings = append(r.result.Warnings, warning)
	}
}

// redact hides the model's key.
func (r *run) redact(s string) string {
	return llm.Redact(r.Model, s)
}
