// The samples command: for every kind, its zero value and seeded random objects, in every format.

package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime"
)

type sample struct {
	Name       string `json:"name"`
	APIVersion string `json:"api_version"`
	Kind       string `json:"kind"`
	encodings
	// Each format loses something (JSON turns a pointer to the zero time into nil, YAML reorders
	// raw fragments). Where that shows, this holds what Go writes after reading the named format,
	// or null if Go cannot read its own output.
	After map[string]*encodings `json:"after,omitempty"`
}

func printSamples(args []string) error {
	flags := flag.NewFlagSet("samples", flag.ExitOnError)
	seed := flags.Uint64("seed", 1, "the random seed")
	count := flags.Int("count", 20, "random objects for each kind, besides its zero value")
	if err := flags.Parse(args); err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	lines := json.NewEncoder(out)
	for _, kind := range kinds() {
		// A stream for each kind, so that a new kind leaves the others' samples as they were.
		stream := fnv.New64a()
		stream.Write([]byte(kind.gvk.String()))
		random := rand.New(rand.NewPCG(*seed, stream.Sum64()))
		for index := range *count + 1 {
			value := reflect.New(kind.typ)
			if index > 0 {
				newFiller(random).fields(value.Elem(), 0)
			}
			next, err := newSample(kind, index, value.Interface().(runtime.Object))
			if err != nil {
				return fmt.Errorf("%s: %w", next.Name, err)
			}
			if err := lines.Encode(next); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

func newSample(kind kind, index int, object runtime.Object) (made sample, err error) {
	made.APIVersion, made.Kind = kind.gvk.ToAPIVersionAndKind()
	made.Name = fmt.Sprintf("%s/%s#%d", made.APIVersion, made.Kind, index)
	made.After = map[string]*encodings{}
	object.GetObjectKind().SetGroupVersionKind(kind.gvk)
	normalizeEmpty(object)
	if made.encodings, err = encode(object); err != nil {
		return made, err
	}
	for _, source := range []struct {
		name   string
		format runtime.Serializer
		data   []byte
	}{
		{"json", jsonFormat, []byte(made.JSON)},
		{"yaml", yamlFormat, []byte(made.YAML)},
		{"protobuf", protobufFormat, made.Protobuf},
		{"cbor", cborFormat, made.CBOR},
	} {
		if len(source.data) == 0 {
			continue
		}
		read, _, err := source.format.Decode(source.data, nil, reflect.New(kind.typ).Interface().(runtime.Object))
		if err != nil {
			made.After[source.name] = nil
			continue
		}
		read.GetObjectKind().SetGroupVersionKind(kind.gvk)
		normalizeEmpty(read)
		after, err := encode(read)
		if err != nil {
			return made, err
		}
		if !reflect.DeepEqual(after, made.encodings) {
			made.After[source.name] = &after
		}
	}
	return made, nil
}
