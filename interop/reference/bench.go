// The operations behind interop/bench: set up one piece of work, then time it on request.

package main

import (
	"bytes"
	"fmt"
	goruntime "runtime"
	"syscall"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/cbor"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
)

func init() {
	register("bench_prepare", prepareBench)
	register("bench_time", timeBench)
	register("bench_heap", weighBench)
}

// prepared does the current work once, and returns what it made.
var prepared func() ([]any, error)

type benchRequest struct {
	// "decode", "encode", "clone", "unstructured", "metadata", "strategic-patch" or "apply".
	Work   string `json:"work"`
	Format string `json:"format"`
	// One pass covers all of these.
	Inputs [][]byte `json:"inputs"`
	Passes int      `json:"passes"`
}

type benchResult struct {
	// CPU nanoseconds or bytes, for one pass.
	Cost float64 `json:"cost"`
}

func prepareBench(request benchRequest) (benchResult, error) {
	goruntime.GOMAXPROCS(1)
	format := map[string]runtime.Serializer{
		"json": jsonFormat, "yaml": yamlFormat, "protobuf": protobufFormat, "cbor": cbor.NewSerializer(scheme, scheme),
	}[request.Format]
	if format == nil {
		return benchResult{}, fmt.Errorf("bad request: no format is named %q", request.Format)
	}
	if request.Work == "strategic-patch" {
		return benchResult{}, prepareStrategicPatch(request.Inputs)
	}
	if request.Work == "apply" {
		return benchResult{}, prepareApply(request.Inputs)
	}
	steps := make([]func() (any, error), len(request.Inputs))
	for index, input := range request.Inputs {
		var err error
		if steps[index], err = benchStep(request.Work, format, input); err != nil {
			return benchResult{}, err
		}
	}
	prepared = func() (made []any, err error) {
		made = make([]any, len(steps))
		for index, step := range steps {
			if made[index], err = step(); err != nil {
				break
			}
		}
		return made, err
	}
	goruntime.GC()
	return benchResult{}, nil
}

// prepareStrategicPatch takes a pod, a patch, and the result that the caller got, which must be Go's.
func prepareStrategicPatch(inputs [][]byte) error {
	if len(inputs) != 3 {
		return fmt.Errorf("bad request: expected a pod, a patch and their result")
	}
	patch := func() ([]byte, error) { return strategicpatch.StrategicMergePatch(inputs[0], inputs[1], corev1.Pod{}) }
	if result, err := patch(); err != nil || !bytes.Equal(result, inputs[2]) {
		return fmt.Errorf("the results differ: %s (%v)", result, err)
	}
	prepared = func() ([]any, error) {
		result, err := patch()
		return []any{result}, err
	}
	goruntime.GC()
	return nil
}

func benchStep(work string, format runtime.Serializer, input []byte) (func() (any, error), error) {
	switch work {
	case "decode":
		return func() (any, error) { return runtime.Decode(format, input) }, nil
	case "unstructured":
		return func() (any, error) { return runtime.Decode(unstructured.UnstructuredJSONScheme, input) }, nil
	case "metadata":
		return func() (any, error) {
			partial := &metav1.PartialObjectMetadata{}
			return partial, utiljson.Unmarshal(input, partial)
		}, nil
	}
	object, err := runtime.Decode(format, input)
	switch work {
	case "clone":
		return func() (any, error) { return object.DeepCopyObject(), nil }, err
	case "encode":
		var out bytes.Buffer
		// As in kube-apiserver, protobuf reuses its scratch memory too.
		encoder := runtime.Encoder(format)
		if reusing, ok := format.(runtime.EncoderWithAllocator); ok {
			encoder = runtime.NewEncoderWithAllocator(reusing, &runtime.Allocator{})
		}
		return func() (any, error) {
			out.Reset()
			return nil, encoder.Encode(object, &out)
		}, err
	}
	return nil, fmt.Errorf("bad request: no work is named %q", work)
}

func cpuNanoseconds() (int64, error) {
	var usage syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return usage.Utime.Nano() + usage.Stime.Nano(), err
}

// timeBench counts the whole process, and so the garbage collector too.
func timeBench(request benchRequest) (benchResult, error) {
	start, err := cpuNanoseconds()
	for pass := 0; pass < request.Passes && err == nil; pass++ {
		_, err = prepared()
	}
	if err != nil {
		return benchResult{}, err
	}
	end, err := cpuNanoseconds()
	return benchResult{float64(end-start) / float64(request.Passes)}, err
}

func liveBytes() float64 {
	// The second collection empties the pools.
	goruntime.GC()
	goruntime.GC()
	var stats goruntime.MemStats
	goruntime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func weighBench(request benchRequest) (result benchResult, err error) {
	kept := make([][]any, request.Passes)
	before := liveBytes()
	for pass := 0; pass < request.Passes && err == nil; pass++ {
		kept[pass], err = prepared()
	}
	result.Cost = (liveBytes() - before) / float64(request.Passes)
	goruntime.KeepAlive(kept)
	return result, err
}
