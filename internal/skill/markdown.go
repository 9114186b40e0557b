package skill

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	mdtext "github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// markdown is CommonMark with tables, less two costs that buy nothing here: emphasis, and reading
// code blocks a line at a time.
var markdown = parser.New(
	parser.WithDefaultParsers(false),
	parser.WithExtensions(extension.NewTableParser()),
	parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized[parser.BlockParser](skippingFence{parser.NewFencedCodeBlockParser()}, 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(parser.NewHTMLBlockParser(), 900),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	),
	parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 100),
		util.Prioritized(parser.NewLinkParser(), 200),
		util.Prioritized(parser.NewAutoLinkParser(), 300),
		util.Prioritized(parser.NewRawHTMLParser(), 400),
	),
	parser.WithParagraphTransformers(util.Prioritized(parser.LinkReferenceParagraphTransformer, 100)),
)

// commonMark is for the few headings whose text depends on emphasis.
var commonMark = parser.New()

// skippingFence takes all the lines that cannot close a top-level code block as one segment.
type skippingFence struct{ parser.BlockParser }

func (p skippingFence) Continue(node ast.Node, reader mdtext.Reader, pc parser.Context) parser.State {
	block, isCode := node.(*ast.CodeBlock)
	if !isCode || node.Parent().Kind() != ast.KindDocument {
		return p.BlockParser.Continue(node, reader, pc)
	}
	source := reader.Source()
	number, line := reader.Position()
	rest := source[line.Start:]
	if i := bytes.Index(rest, source[node.Pos():node.Pos()+len("```")]); i >= 0 {
		rest = rest[:i]
	}
	rest = rest[:bytes.LastIndexByte(rest, '\n')+1]
	if len(rest) == 0 {
		return p.BlockParser.Continue(node, reader, pc)
	}
	end := line.Start + len(rest)
	block.Value.AppendSegment(mdtext.NewSegment(line.Start, end))
	reader.SetPosition(number+bytes.Count(rest, []byte("\n"))-1, mdtext.NewSegment(end-1, end))
	return parser.Continue | parser.NoChildren
}
