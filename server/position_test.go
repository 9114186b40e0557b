package server

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"go.lsp.dev/protocol"
)

func TestMapperConvertsBothWaysInAnyOrder(t *testing.T) {
	const content = "a😀é\r\nb\rc\n"
	offsets := []int{0, 1, 5, 7, 9, 10, 11, 12, 13}
	lines := []uint32{0, 0, 0, 0, 1, 1, 2, 2, 3}
	random := rand.New(rand.NewPCG(1, 0))
	for kind, characters := range map[protocol.PositionEncodingKind][]uint32{
		protocol.PositionEncodingKindUTF16: {0, 1, 3, 4, 0, 1, 0, 1, 0},
		protocol.PositionEncodingKindUTF8:  {0, 1, 5, 7, 0, 1, 0, 1, 0},
	} {
		m := newMapper(content, encoding(kind))
		for range 100 {
			i := random.IntN(len(offsets))
			position := protocol.Position{Line: lines[i], Character: characters[i]}
			assert.Equal(t, position, m.position(offsets[i]))
			assert.Equal(t, offsets[i], m.offset(position))
		}
		assert.Equal(t, 1, m.offset(protocol.Position{Character: 2}), "inside a character")
		assert.Equal(t, 7, m.offset(protocol.Position{Character: 99}), "past the line")
		assert.Equal(t, len(content), m.offset(protocol.Position{Line: 99}), "past the text")
	}
}
