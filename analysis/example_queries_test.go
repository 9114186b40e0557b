package analysis_test

import (
	"context"
	"fmt"
	"log"
	"path/filepath"

	"skillpls/analysis"
)

func ExampleSnapshot_Rename() {
	// Buffers stand in for files, so this skill needs none on disk.
	dir, err := filepath.Abs("notes")
	if err != nil {
		log.Fatal(err)
	}
	main := filepath.Join(dir, "SKILL.md")
	workspace := analysis.NewWorkspace(nil)
	workspace.SetBuffer(main, "Read dates.md, or [its end](./dates.md#end).\n", 1)
	workspace.SetBuffer(filepath.Join(dir, "dates.md"), "# End\n", 1)

	change, err := workspace.Snapshot().Rename(context.Background(), main, len("Read "), "references/dates.md")
	if err != nil {
		log.Fatal(err)
	}
	for _, edit := range change.Edits {
		fmt.Println(edit.Start, edit.End, edit.Text)
	}
	// Output:
	// 5 13 references/dates.md
	// 28 38 ./references/dates.md
}
