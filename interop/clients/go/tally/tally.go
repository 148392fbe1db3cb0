// Package tally proves what a contender has read.
package tally

import "hash/fnv"

// Namespace holds the pods and the widgets.
const Namespace = "bench"

// A Tally is a count of objects and a checksum that does not depend on their order.
type Tally struct {
	Count    int
	Checksum uint32
}

// Add counts an object. The detail is a pod's status.podIP or a widget's status.stamp.
func (t *Tally) Add(name, detail string) {
	hash := fnv.New32a()
	hash.Write([]byte(name))
	hash.Write([]byte(detail))
	t.Count++
	t.Checksum += hash.Sum32()
}
