// Package rounding rounds points, in the one way that every score and grade shares.
package rounding

import "math"

// To rounds half up. The nudge removes the noise of binary fractions.
func To(places int, points float64) float64 {
	scale := math.Pow10(places)
	return math.Round(points*scale*(1+1e-14)) / scale
}

// Score rounds to two places, but never up to full marks: 0.996 of 1 is 0.99.
func Score(earned, most float64) float64 {
	if ReachesFull(earned, most) {
		return max(0, To(2, To(2, most)-0.01))
	}
	return To(2, earned)
}

// ReachesFull reports whether less than full marks would look like them at two places.
func ReachesFull(earned, most float64) bool {
	const noise = 1e-12 // of adding binary fractions, as a share
	return earned < most*(1-noise) && To(2, earned) >= To(2, most)
}
