package server

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"go.lsp.dev/uri"

	"skillpls/loader"
)

// loadedContext is the JSON of `skillpls load`, with text to display for the whole and for each file.
type loadedContext struct {
	*loader.Result
	Files []loadedFile `json:"files"`
	Text  string       `json:"text"`
}

type loadedFile struct {
	loader.File
	Text string `json:"text"`
}

func (s *server) loadContext(ctx context.Context, c *command) (any, error) {
	request := loader.Parse(c.prompt)
	render, err := c.loadOptions(&request.Options)
	if err != nil {
		return nil, err
	}
	switch {
	case request.Prompt == "":
		return nil, invalidParams(loader.ErrNoPrompt.Error())
	case c.dir == "":
		return nil, invalidParams("open a folder, or save this file in one, to load context from it")
	}
	if request.Model, err = c.model(); err != nil {
		return nil, err
	}
	if request.Buffers, err = c.unsavedTexts(); err != nil {
		return nil, err
	}
	request.Progress = c.progress.report
	if c.path != "" && strings.Contains(cmp.Or(request.Buffers[c.path], c.mapper(c.path).text), request.Prompt) {
		request.Origin = c.path
	}
	result, err := s.loaderOf(c.dir).Load(ctx, request)
	if err != nil {
		return nil, err
	}
	files := make([]loadedFile, len(result.Files))
	for i, file := range result.Files {
		files[i] = loadedFile{file, file.Markdown()}
	}
	return loadedContext{result, files, render(result)}, nil
}

// loadOptions applies the command's own options over the prompt's, and returns how to write the result's text.
func (c *command) loadOptions(options *loader.Options) (func(*loader.Result) string, error) {
	var given map[string]json.RawMessage
	if err := c.options(&given); err != nil {
		return nil, err
	}
	for _, key := range []string{"dir", "maxDepth", "filter", "exclude", "include", "maxFiles", "maxFileSize", "maxTokens"} {
		for _, value := range optionValues(given[key]) {
			if err := options.Set(key, value); err != nil {
				return nil, invalidParams(err.Error())
			}
		}
	}
	switch strings.Join(optionValues(given["format"]), ",") {
	case "", "markdown", "json": // The result is JSON in any case.
		return (*loader.Result).Markdown, nil
	case "assign":
		return (*loader.Result).String, nil
	}
	return nil, invalidParams("format must be markdown, assign or json")
}

// optionValues spells a string, a number or a list of strings as a prompt would.
func optionValues(raw json.RawMessage) (values []string) {
	var value string
	switch {
	case raw == nil || json.Unmarshal(raw, &values) == nil:
		return values
	case json.Unmarshal(raw, &value) == nil:
		return []string{value}
	}
	return []string{string(raw)}
}

func (s *server) loadSkill(_ context.Context, c *command) (any, error) {
	if c.path == "" {
		return nil, invalidParams("uri must name a file in a skill")
	}
	skill, err := s.loaderOf(c.dir).LoadSkill(c.path, c.buffers())
	if err != nil {
		return nil, err
	}
	return struct {
		*loader.Skill
		Text string `json:"text"`
	}{skill, skill.Markdown()}, nil
}

// loaderOf returns the folder's loader, which keeps its index from one command to the next.
func (s *server) loaderOf(dir string) *loader.Loader {
	kept, _ := s.loaders.LoadOrStore(dir, loader.New(dir))
	return kept.(*loader.Loader)
}

// model returns nil if the user names none, or if nothing may be sent.
func (r *request) model() (model loader.Model, err error) {
	if set := r.settings; !set.Restricted {
		model, err = loader.NewModel(loader.ModelConfig{Name: set.Model, BaseURL: set.BaseURL, APIKey: set.APIKey})
	}
	return model, err
}

// unsavedTexts adds to the open files those that the client sent as "buffers", for it opens only Markdown here.
func (c *command) unsavedTexts() (map[string]string, error) {
	var given struct {
		Buffers map[uri.URI]string `json:"buffers"`
	}
	err := c.options(&given)
	texts := c.buffers()
	for file, content := range given.Buffers {
		if path := pathOf(file); path != "" {
			texts[path] = content
		}
	}
	return texts, err
}

// buffers returns the text of the open files, by path.
func (r *request) buffers() map[string]string {
	texts := map[string]string{}
	for _, doc := range r.open {
		if doc.path != "" {
			texts[doc.path] = doc.text
		}
	}
	return texts
}
