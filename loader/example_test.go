package loader_test

import (
	"context"
	"fmt"
	"log"

	"skillpls/loader"
)

func Example() {
	request := loader.Parse("Which template does the release note use?\noptions:\nfilter: templates/*")
	result, err := loader.New("testdata/release-notes").Load(context.Background(), request)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(result)
	// Output:
	// @spec_note_md assign "templates/note.md"
	// @spec_note_mdContent assign
	// --begin-d720c967632d--
	// # Release VERSION
	// --end-d720c967632d--
}

func ExampleLoader_LoadSkill() {
	skill, err := loader.New(".").LoadSkill("testdata/release-notes", nil)
	if err != nil {
		log.Fatal(err)
	}
	skill.MarkLoaded("templates/note.md")
	for _, file := range skill.Files {
		fmt.Printf("%s: %s (loaded: %t)\n", file.Name, file.Description, file.Loaded)
	}
	// Output:
	// templates/note.md: the layout (loaded: true)
}
