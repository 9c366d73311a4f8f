package sandbox

import (
	"bytes"
	"math"
	"os"
	"path"
	"runtime"
	"strconv"
	"strings"
)

// DefaultJobs is how many commands fit at once in this machine's or container's cores and memory.
func DefaultJobs(memoryPerJob int64) int {
	return jobsWithin(readIfAny, runtime.NumCPU(), memoryPerJob)
}

func readIfAny(name string) []byte {
	data, _ := os.ReadFile(name) // a missing file sets no limit
	return data
}

func jobsWithin(read func(name string) []byte, cores int, memoryPerJob int64) int {
	jobs, memory := hostRoom(read, int64(cores))
	if memoryPerJob > 0 {
		jobs = min(jobs, memory/withMargin(memoryPerJob))
	}
	return int(max(jobs, 1))
}

// withMargin allows for the overshoot before a kill, and for output.
func withMargin(memory int64) int64 { return memory + memory/4 }

// spareMemory is what idle servers may hold: what the jobs' own limits leave, up to 256 MiB for each job.
func spareMemory(read func(name string) []byte, jobs int, memoryPerJob int64) int64 {
	_, memory := hostRoom(read, 1)
	return min(max(memory-int64(jobs)*memoryPerJob, int64(jobs)*memoryPerJob/4), int64(jobs)*256<<20)
}

// hostRoom returns the cores and the memory that programs can have.
func hostRoom(read func(name string) []byte, cores int64) (jobs, memory int64) {
	number := func(name string, field int) int64 {
		fields := bytes.Fields(read(name))
		if field >= len(fields) {
			return 0
		}
		n, _ := strconv.ParseInt(string(fields[field]), 10, 64) // "max" sets no limit
		return n
	}
	jobs, memory = cores, math.MaxInt64
	fit := func(have, each int64) {
		if have > 0 && each > 0 {
			jobs = min(jobs, have/each)
		}
	}
	const ownMemory = 64 << 20
	fitMemory := func(have int64) {
		if have > 0 {
			memory = min(memory, max(have-ownMemory, 1))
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
	return jobs, memory
}
