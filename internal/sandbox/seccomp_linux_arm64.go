//go:build !portable

package sandbox

var legacyModeCalls, legacyAttributeCalls, legacyOpenCalls, legacyMakeCalls, legacyForkCalls []uint32

var narrowCalls []narrowCall
