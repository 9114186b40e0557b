package analysis_test

import (
	"context"
	"fmt"
	"log"
	"path/filepath"

	"skillpls/analysis"
)

func ExampleCheck() {
	report, err := analysis.Check(context.Background(), []string{"testdata/greet"})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Findings {
		fmt.Println(filepath.Base(f.Path), f.Line, f.Column, f.Rule, f.Target)
	}
	// Output: SKILL.md 6 19 missing-file phrases.md
}

func ExampleWorkspace() {
	path, err := filepath.Abs("testdata/greet/SKILL.md")
	if err != nil {
		log.Fatal(err)
	}
	workspace := analysis.NewWorkspace(nil)
	workspace.SetBuffer(path, "---\nname: greet\n---\n", 1)
	for done := false; !done; {
		update := workspace.Refresh()
		for _, file := range update.Files {
			for _, f := range file.Findings {
				fmt.Println(f.Severity, f.Rule)
			}
		}
		done = update.Done
	}
	// Output: error description-missing
}
