// Kubernetes' serializers, and one object as each of them writes it.

package main

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/cbor"
	kjson "k8s.io/apimachinery/pkg/runtime/serializer/json"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
)

var (
	jsonFormat       = textFormat(kjson.SerializerOptions{})
	strictJSONFormat = textFormat(kjson.SerializerOptions{Strict: true})
	prettyFormat     = textFormat(kjson.SerializerOptions{Pretty: true})
	yamlFormat       = textFormat(kjson.SerializerOptions{Yaml: true})
	protobufFormat   = protobuf.NewSerializer(scheme, scheme)
	cborFormat       = cbor.NewSerializer(scheme, scheme)
	strictCBORFormat = cbor.NewSerializer(scheme, scheme, cbor.Strict(true))
)

func textFormat(options kjson.SerializerOptions) runtime.Serializer {
	return kjson.NewSerializerWithOptions(kjson.DefaultMetaFactory, scheme, scheme, options)
}

// encodings leaves out a format that cannot hold the object: protobuf for Table and
// unstructured objects, YAML for a few control characters, CBOR for a number past float64.
type encodings struct {
	JSON     string `json:"json"`
	Pretty   string `json:"pretty,omitempty"`
	YAML     string `json:"yaml,omitempty"`
	Protobuf []byte `json:"protobuf,omitempty"`
	CBOR     []byte `json:"cbor,omitempty"`
}

// encode fills in everything but Pretty.
func encode(object runtime.Object) (encodings, error) {
	compact, err := runtime.Encode(jsonFormat, object)
	if err != nil {
		return encodings{}, err
	}
	all := encodings{JSON: string(compact)}
	if yaml, err := runtime.Encode(yamlFormat, object); err == nil {
		all.YAML = string(yaml)
	}
	if binary, err := runtime.Encode(cborFormat, object); err == nil {
		all.CBOR = binary
	}
	all.Protobuf, err = runtime.Encode(protobufFormat, object)
	if err != nil && !protobuf.IsNotMarshalable(err) {
		return encodings{}, err
	}
	return all, nil
}
