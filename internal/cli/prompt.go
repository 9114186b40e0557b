package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"skillpls/internal/plain"
	"skillpls/internal/text"
)

const maxPromptSize = 4 << 20

// readPrompt returns the arguments as one text, or standard input if the only one is "-".
func readPrompt(cmd *cobra.Command, args []string) (string, error) {
	if len(args) != 1 || args[0] != "-" {
		return strings.Join(args, " "), nil
	}
	var input []byte
	done := make(chan error, 1)
	go func() { // A read cannot be interrupted, but the wait for it can.
		var err error
		input, err = io.ReadAll(io.LimitReader(cmd.InOrStdin(), maxPromptSize+1))
		done <- err
	}()
	select {
	case <-cmd.Context().Done():
		return "", errFailed
	case err := <-done:
		if err != nil {
			return "", fmt.Errorf("reading the prompt: %w", err)
		}
	}
	if len(input) > maxPromptSize {
		return "", fmt.Errorf("the prompt is larger than the limit of %s", plain.Size(maxPromptSize))
	}
	// Windows PowerShell writes UTF-16. A pasted log may hold a stray zero byte, and is still text.
	if content := text.Decode(string(input)); content.Encoding != text.Binary {
		return content.Text, nil
	}
	return string(input), nil
}
