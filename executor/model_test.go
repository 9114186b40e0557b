//go:build model

package executor

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"skillpls/loader"
)

// These tests check that a real server takes the schemas and that its replies are usable, not that they are wise.

func realModel(t *testing.T) loader.Model {
	t.Helper()
	model, err := loader.NewModel(loader.ModelConfig{})
	require.NoError(t, err)
	require.NotNil(t, model, "run these with `make test-model`")
	t.Cleanup(http.DefaultClient.CloseIdleConnections)
	return model
}

func TestRealModelPlansAndRuns(t *testing.T) {
	dir := folderWith(t, files{"otter.txt": "An otter eats clams.\n", "beaver.txt": "A beaver eats bark.\n"})
	result := runPlan(t, Request{Dir: dir, Prompt: "What does an otter eat?", Model: realModel(t), Allowed: []string{toolRead, toolList, toolFinalAnswer}}, "")
	t.Log(result.Markdown())
	require.Empty(t, result.Error)
	assert.NotEmpty(t, result.Steps)
}

func TestRealModelFillsFromAHistoryThatOverflows(t *testing.T) {
	dir := folderWith(t, files{"otter.txt": strings.Repeat("An otter eats clams.\n", 3000)})
	result := runPlan(t, Request{Dir: dir, Prompt: "What does an otter eat? Answer in one word.", Model: realModel(t), MaxTokens: 6000},
		`{"tool": "read", "args": {"path": "otter.txt"}} {"tool": "final_answer"}`)
	t.Log(result.Answer)
	assert.Equal(t, []string{"the history was trimmed to fit the model"}, result.Warnings)
	assert.Equal(t, StatusDone, result.Status)
}
