//go:build !portable

package sandbox

var legacyAttributeCalls, legacyOpenCalls []uint32
