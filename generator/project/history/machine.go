package history

import (
	"os"
	"runtime"
	"strings"

	"benchbook/generator/unit"
)

// ThisMachine describes the hardware, so that runners of one kind share a history and no host is named.
func ThisMachine() string {
	label := unit.Plural(runtime.NumCPU(), "CPU") + ", " + runtime.GOOS + "/" + runtime.GOARCH
	return strings.TrimPrefix(strings.Join(strings.Fields(processor()), " ")+", "+label, ", ")
}

func processor() string {
	switch runtime.GOOS {
	case "darwin":
		return ask("/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string")
	case "windows":
		return os.Getenv("PROCESSOR_IDENTIFIER")
	}
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		// ARM processors give a part number in place of a name.
		key, value, _ := strings.Cut(line, ":")
		key = strings.TrimSpace(key)
		if key == "model name" || key == "CPU part" {
			return value
		}
	}
	return ""
}
