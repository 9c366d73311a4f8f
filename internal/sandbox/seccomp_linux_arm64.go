//go:build !portable

package sandbox

var legacyAttributeCalls, legacyOpenCalls, legacyForkCalls []uint32
