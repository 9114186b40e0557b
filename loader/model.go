package loader

import (
	"context"
	"encoding/json"
	"os"
	"time"

	"skillpls/internal/llm"
)

// Model is a chat model. Implement it to use one that has no OpenAI-compatible server.
type Model interface {
	// Complete returns the reply to prompt. If schema is not nil, it is the JSON Schema that the reply
	// should fit. Callers deal with think tags, fences and malformed replies.
	Complete(ctx context.Context, system, prompt string, schema json.RawMessage) (string, error)
}

// ErrContextOverflow is what a Model returns, wrapped or not, to be asked again with a shorter prompt.
var ErrContextOverflow = llm.ErrOverflow

// ModelConfig names a model on an OpenAI-compatible server. Empty fields come from the environment.
type ModelConfig struct {
	Name    string        // else SKILLPLS_MODEL
	BaseURL string        // else SKILLPLS_BASE_URL, else OPENAI_BASE_URL, else OpenAI's
	APIKey  string        // else SKILLPLS_API_KEY, else OPENAI_API_KEY if the server is OpenAI's or OPENAI_BASE_URL
	Timeout time.Duration // for one reply; else SKILLPLS_TIMEOUT, else two minutes
}

// NewModel returns a client for the model, or nil if neither config nor the environment names one.
// It contacts nobody.
func NewModel(config ModelConfig) (Model, error) {
	resolved, err := llm.Config(config).WithEnvironment(os.Getenv)
	if err != nil || resolved.Name == "" {
		return nil, err
	}
	client, err := llm.New(resolved)
	if err != nil {
		return nil, err
	}
	return client, nil
}
