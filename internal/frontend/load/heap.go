package load

import (
	"os"
	"sync"
)

// ballast is never touched, so it takes no memory, but it counts as live: the collector waits for
// this much more garbage. That spares a small heap dozens of cycles, and costs a large one little.
var ballast []byte

var reserveHeap = sync.OnceFunc(func() {
	if ballast == nil && os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		ballast = make([]byte, 160<<20)
	}
})
