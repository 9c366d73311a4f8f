package sandbox

import (
	"bytes"
	"os"
	"path"
	"runtime"
	"strconv"
	"strings"
)

// DefaultJobs is how many commands fit at once in this machine's or container's cores and memory.
func DefaultJobs(memoryPerJob int64) int {
	return jobsWithin(func(name string) []byte {
		data, _ := os.ReadFile(name) // a missing file sets no limit
		return data
	}, runtime.NumCPU(), memoryPerJob)
}

func jobsWithin(read func(name string) []byte, cores int, memoryPerJob int64) int {
	number := func(name string, field int) int64 {
		fields := bytes.Fields(read(name))
		if field >= len(fields) {
			return 0
		}
		n, _ := strconv.ParseInt(string(fields[field]), 10, 64) // "max" sets no limit
		return n
	}
	jobs := int64(cores)
	fit := func(have, each int64) {
		if have > 0 && each > 0 {
			jobs = min(jobs, have/each)
		}
	}
	const ownMemory = 64 << 20
	memoryPerJob += memoryPerJob / 4 // for the overshoot before a kill, and for output
	fitMemory := func(have int64) {
		if have > 0 {
			fit(max(have-ownMemory, 1), memoryPerJob)
		}
	}
	fitMemory(number("/proc/meminfo", 7) << 10) // MemAvailable
	for line := range strings.Lines(string(read("/proc/self/cgroup"))) {
		parts := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(parts) < 3 || !strings.HasPrefix(parts[2], "/") {
			continue
		}
		for group := parts[2]; ; group = path.Dir(group) {
			dir := path.Join("/sys/fs/cgroup", parts[1], group)
			switch parts[1] {
			case "":
				fit(number(dir+"/cpu.max", 0), number(dir+"/cpu.max", 1))
				fitMemory(number(dir+"/memory.max", 0))
			case "cpu", "cpu,cpuacct":
				fit(number(dir+"/cpu.cfs_quota_us", 0), number(dir+"/cpu.cfs_period_us", 0))
			case "memory":
				fitMemory(number(dir+"/memory.limit_in_bytes", 0))
			}
			if group == "/" {
				break
			}
		}
	}
	return int(max(jobs, 1))
}
