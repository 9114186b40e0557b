// Package tokens estimates what text costs a model, without a vocabulary.
package tokens

// Estimate returns about how many tokens s takes.
func Estimate(s string) int {
	return (len(s) + 3) / 4
}
