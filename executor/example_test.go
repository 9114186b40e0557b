package executor_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"strings"

	"skillpls/executor"
)

// A plan runs with no model. Here it calls a tool of the caller's own.
func ExampleRun() {
	shout := executor.Tool{
		Name:        "shout",
		Description: "Return the text in capitals.",
		Schema:      json.RawMessage(`{"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}`),
		ReadOnly:    true,
		Run: func(_ context.Context, args map[string]any) (string, error) {
			return strings.ToUpper(args["text"].(string)), nil
		},
	}
	plan, err := executor.ParsePlan(`
		{"tool": "shout", "args": {"text": "hello"}}
		{"tool": "final_answer", "args": {"input": "Shouted."}}`)
	if err != nil {
		log.Fatal(err)
	}
	result, err := executor.Run(context.Background(), executor.Request{
		Plan:    plan,
		Tools:   []executor.Tool{shout},
		Allowed: append(executor.DefaultTools(), "shout"),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Steps[0].Observation.Output, result.Answer)
	// Output: done HELLO Shouted.
}
