package load

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	// garbage is how much may pile up between collections. Go's default would collect a small heap
	// dozens of times, and let a large one double.
	garbage = 128 << 20
	// leastPercent keeps the collector's share of the time bounded, however large the heap.
	leastPercent = 50
	// leastHeap is what the runtime applies the percentage to while the heap is smaller.
	leastHeap = 4 << 20
)

var paceCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		setGCPercent(struct{}{})
	}
})

// setGCPercent runs again after each collection.
func setGCPercent(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(int(100*garbage/max(live[0].Value.Uint64(), leastHeap)), leastPercent))
	runtime.AddCleanup(new(*byte), setGCPercent, struct{}{})
}
