package server_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"strings"

	"skillpls/server"
)

// A program that embeds the server would pass os.Stdin and os.Stdout.
func ExampleServe() {
	const request = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}`
	in := strings.NewReader(fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(request), request))
	var out strings.Builder
	if err := server.Serve(context.Background(), io.NopCloser(in), &out); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(out.String(), `"name":"skillpls"`))
	// Output: true
}
